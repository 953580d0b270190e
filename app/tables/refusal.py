"""Saying no. A refusal changes nothing, and its message rests only on what the asker may know."""

from typing import ClassVar


class Refusal(Exception):
    status: ClassVar[int]

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Unidentified(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class Unknown(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class TooLarge(Refusal):
    status = 413


class Malformed(Refusal):
    status = 422


class TooFast(Refusal):
    status = 429


class Unavailable(Refusal):
    status = 503
