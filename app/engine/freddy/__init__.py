"""A Nightmare on Elm Street: The Freddy Game. docs/freddy.md has the rules and our rulings."""

from app.engine.freddy.game import FreddyGame

GAME = FreddyGame()
