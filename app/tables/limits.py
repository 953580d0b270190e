"""The stated limits, all well above real use. docs/promises.md lists them for operators."""

from limits import RateLimitItem, parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.tables.refusal import TooFast

BODY_BYTES = 32 * 1024  # of a request, and of a socket frame
HEAD_BYTES = 256 * 1024  # of a request's address and headers, while their end has yet to come
UNREAD_FRAMES = 200  # on one socket
NESTING = 8
NAME_LENGTH = 32
CHAT_LENGTH = 500
MARKS = 40
PLAYERS = 30
NAMED_SPECTATORS = 200
DEVICES = 20  # of one player
CLAIMS = 30  # waiting at one table
CLAIM_LIFE = 3600  # seconds
SLOW_CLAIM_LIFE = 30 * 24 * 3600  # it may have to outlast several turns, each of days
EXITS = 500  # tokens and links whose holders can still be told why they stopped working
PLAYER_SOCKETS = 12  # of one player
SPECTATOR_SOCKETS = 1000  # at one table
ADDRESS_SOCKETS = 1500  # from one address
COSTLY_SHARE = 0.25  # of the time, for one address's costly requests of one kind
COSTLY_BURST = 5  # seconds of such work before that applies
COSTLY_WAITING = 200
ALERT_ADDRESS_LENGTH = 2000  # of a push endpoint or a webhook
NUDGE_GAP = {"live": 60, "slow": 3600}  # seconds between two nudges of one player

NEW_TABLES = parse("60 per 10 minutes")  # by address
ANALYSES = parse("60 per 10 minutes")  # begun, by address
WRONG_PASSWORDS = parse("20 per 10 minutes")  # by address
JOINS = parse("120 per minute")  # by address
IDLE_FRAMES = parse("1200 per minute")  # that are not actions, by socket
MESSAGES = parse("20 per 10 seconds")  # by player, as are the rest
COMMANDS = parse("300 per minute")
TAKE_BACKS = parse("120 per minute")
HINTS = parse("60 per minute")


class Rates:
    """Counts are kept in each process, so several processes allow proportionally more."""

    def __init__(self, *, enforced: bool) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage()) if enforced else None

    def spend(self, rate: RateLimitItem, what: str, *who: object) -> None:
        if self._limiter and not self._limiter.hit(rate, what, *map(str, who)):
            raise too_fast(what)

    def check(self, rate: RateLimitItem, what: str, *who: object) -> None:
        """Refuse as `spend` would, but spend nothing."""
        if self._limiter and not self._limiter.test(rate, what, *map(str, who)):
            raise too_fast(what)


def too_fast(what: str) -> TooFast:
    return TooFast("too_fast", f"Too many {what} in a short time. Wait a little, then try again.")
