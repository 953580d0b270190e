"""Final Girl: The North Pole Nightmare. docs/final-girl.md has the rules, and the rulings R1 to R16."""

from app.engine.final_girl.game import FinalGirl

GAME = FinalGirl()
