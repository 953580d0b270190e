"""The maniac's turn, steps and sightings."""
