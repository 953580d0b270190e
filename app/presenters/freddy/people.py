"""What each person is called. The rules know only characters: "Mailman"."""

from collections.abc import Mapping

from app.engine.freddy.characters import Character
from app.engine.narration import full_name


def full_names(names: Mapping[str, str], cast: Mapping[str, Character]) -> dict[str, str]:
    """By character: "Mailman (Ann)"."""
    return {character.name: full_name(names[seat], character.name) for seat, character in cast.items()}
