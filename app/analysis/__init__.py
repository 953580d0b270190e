"""A finished game in, how it swung and the moves that turned it out. One package a game that has any."""
