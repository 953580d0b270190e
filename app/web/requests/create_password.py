"""The operator's password for making tables, and the cookie of a browser that has given it."""

import hmac
import unicodedata
from hashlib import sha256

from fastapi import Request

from app.settings import Settings, as_meant
from app.store.database import DatabaseAway
from app.tables import limits
from app.tables.refusal import Forbidden
from app.tables.runtime.runtime import Runtime

COOKIE = "friday_maker"

_HOW_TO_SEND = 'Send it in the JSON body, as "password".'


class PasswordRefused(Forbidden):
    pass


def _digest(password: str) -> bytes:
    """Keyboards compose accents in different ways, and pasting adds spaces. Digests are all as long."""
    return sha256(unicodedata.normalize("NFKC", as_meant(password)).encode(errors="replace")).digest()


class CreatePassword:
    """With no password set, it lets everybody make tables."""

    def __init__(self, settings: Settings, runtime: Runtime) -> None:
        self._digest = _digest(settings.create_password) if settings.create_password else b""
        self._runtime = runtime
        self._proof = ""

    def check(self, given: str | None, address: str, advice: str = _HOW_TO_SEND) -> None:
        if not self._digest:
            return
        if not (given and given.strip()):
            raise PasswordRefused(
                "password_needed", f"This server needs a password to make a table. {advice}"
            )
        # Past the limit the right one is refused too, or guessing could go on.
        self._runtime.rates.check(limits.WRONG_PASSWORDS, "wrong passwords", address)
        if not hmac.compare_digest(_digest(given), self._digest):
            self._runtime.rates.spend(limits.WRONG_PASSWORDS, "wrong passwords", address)
            raise PasswordRefused("wrong_password", f"That is not the password for making tables. {advice}")

    async def check_form(self, request: Request, given: str, address: str) -> str:
        """What to keep in `COOKIE`, if the browser lacks it."""
        if not self._digest or await self._has_proof(request):
            return ""
        self.check(given, address, "Ask whoever runs the server.")
        return await self._make_proof()

    async def is_asked_of(self, request: Request) -> bool:
        try:
            return bool(self._digest) and not await self._has_proof(request)
        except DatabaseAway:
            return True

    async def _has_proof(self, request: Request) -> bool:
        kept = request.cookies.get(COOKIE, "").encode(errors="replace")
        return bool(kept) and hmac.compare_digest(kept, (await self._make_proof()).encode())

    async def _make_proof(self) -> str:
        """Good on every server of the database until the password changes, and no help in guessing it."""
        if not self._proof:
            key = await self._runtime.store.server_key("create-password", self._runtime.sources.token())
            self._proof = hmac.digest(key.encode(), self._digest, "sha256").hex()
        return self._proof
