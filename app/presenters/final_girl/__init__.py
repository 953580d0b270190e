"""What Final Girl's screen says and offers."""

from app.presenters.final_girl.below_map import dock

__all__ = ["dock"]
