"""A camper's turn, moves and items."""
