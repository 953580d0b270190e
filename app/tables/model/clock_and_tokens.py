"""The clock, and everything unguessable. Tests pass in their own."""

import secrets
import time
from hashlib import sha256


class Sources:
    def now(self) -> float:
        return time.time()

    def seed(self) -> int:
        return secrets.randbits(128)

    def table_id(self) -> str:
        return secrets.token_hex(6)

    def code(self) -> str:
        """128 random bits, for a link."""
        return secrets.token_urlsafe(16)

    def token(self) -> str:
        """256 random bits."""
        return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """What is stored in place of a secret. Secrets are random, so they need no salt or stretching."""
    return sha256(secret.encode(errors="replace")).hexdigest()
