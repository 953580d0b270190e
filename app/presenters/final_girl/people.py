"""What the player is called. The rules know only her character: "Mrs. Claus"."""

from collections.abc import Mapping

from app.engine.final_girl.game import Components
from app.engine.final_girl.scene import SEAT
from app.engine.narration import full_name


def full_names(names: Mapping[str, str], components: Components) -> dict[str, str]:
    """By character: "Mrs. Claus (Ann)"."""
    return {components.girl.name: full_name(names[SEAT], components.girl.name)}
