"""How bots play the campers."""
