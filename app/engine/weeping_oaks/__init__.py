"""Weeping Oaks: name Bella's three hidden artifacts before the house takes your mind."""

from app.engine.weeping_oaks.game import WeepingOaks

GAME = WeepingOaks()
