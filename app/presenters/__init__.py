"""What a screen says and offers, decided from a view. One package a game; templates call `present.NAME`."""

from app.presenters import final_girl, freddy, last_friday, weeping_oaks

__all__ = ["final_girl", "freddy", "last_friday", "weeping_oaks"]
