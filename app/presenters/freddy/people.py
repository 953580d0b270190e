"""What each person is called. The rules know only characters: "Mailman"."""

import re
from collections.abc import Mapping

from app.engine.freddy.characters import Character
from app.engine.narration import full_name


def full_names(names: Mapping[str, str], cast: Mapping[str, Character]) -> dict[str, str]:
    """By character: "Mailman (Ann)"."""
    return {character.name: full_name(names[seat], character.name) for seat, character in cast.items()}


def with_names(text: str, names: Mapping[str, str], cast: Mapping[str, Character]) -> str:
    """A sentence of the rules', with each character's player named."""
    people = full_names(names, cast)
    return re.sub(rf"\b({'|'.join(people)})\b", lambda character: people[character[1]], text)
