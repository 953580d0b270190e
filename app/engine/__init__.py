"""The rules of every game: no I/O, no clock, no global randomness."""
