"""A position as numbers: counts, steps and turns in the true position, which no one player knows."""
