"""Routes over several turns, and the plans that follow them. Everything here reads a view."""
