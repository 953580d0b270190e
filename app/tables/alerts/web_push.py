"""Web Push: a message that only one browser can read (RFC 8291), signed as this server's (RFC 8292)."""

import json
import time
from functools import lru_cache
from typing import NamedTuple

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02, b64urldecode, b64urlencode

from app.store.store import Store
from app.tables.alerts.posting import Post
from app.tables.alerts.wording import Notice
from app.tables.model.table import Subscription

# Services refuse a signature that lasts over a day, and Apple one that is renewed more than hourly.
SIGNATURE_PERIOD = 6 * 3600  # seconds
BODY_LENGTH = 600  # characters, which keeps a message under the 4,096 bytes that every service takes
NO_CONTACT = "mailto:friday-night@example.com"  # services want a contact, and Apple refuses a local one


class Push(NamedTuple):
    table: str
    tag: str  # a later push with this tag replaces it, at the service and on the device
    id: str  # a repeat has the same, and so makes no second sound
    notice: Notice
    life: float  # seconds for which the service keeps it
    silent: bool = False


class ServerKey:
    def __init__(self, pem: str) -> None:
        self._vapid = Vapid02(Vapid02.from_pem(pem.encode()).private_key, conf={"no-strict": True})
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public: str = b64urlencode(point)
        self._sign = lru_cache(maxsize=256)(self._authorization)

    @classmethod
    async def shared(cls, store: Store) -> "ServerKey":
        """The key of every server on this database. The first to need it makes it."""
        proposed = Vapid02(ec.generate_private_key(ec.SECP256R1())).private_pem().decode()
        return cls(await store.server_key("vapid", proposed))

    def post(self, to: Subscription, push: Push, base: str) -> Post:
        message = {"table": push.table, "tag": push.tag, "id": push.id, "silent": push.silent}
        message |= {"title": push.notice.title, "body": push.notice.body[:BODY_LENGTH]}
        body = http_ece.encrypt(
            json.dumps(message, ensure_ascii=False).encode(),
            private_key=ec.generate_private_key(ec.SECP256R1()),
            dh=b64urldecode(to.p256dh.encode()),
            auth_secret=b64urldecode(to.auth.encode()),
            version="aes128gcm",
        )
        service = httpx.URL(to.endpoint)
        public = base.startswith("https://") and "." in base
        contact = "/".join(base.split("/")[:3]) if public else NO_CONTACT
        # By the real time, since it is the service that checks it.
        expires = (int(time.time()) // SIGNATURE_PERIOD + 2) * SIGNATURE_PERIOD
        headers = {
            "authorization": self._sign(f"{service.scheme}://{service.netloc.decode()}", contact, expires),
            "content-encoding": "aes128gcm",
            "content-type": "application/octet-stream",
            "ttl": str(max(1, int(push.life))),
            "urgency": "high",
            "topic": b64urlencode(push.tag.encode()[:24]),  # Apple refuses one that does not decode
        }
        return Post(
            to.endpoint, headers, body, gone=(404, 410), busy=(406, 408, 429)
        )  # 406 is Microsoft's 429

    def _authorization(self, audience: str, contact: str, expires: int) -> str:
        return str(self._vapid.sign({"aud": audience, "sub": contact, "exp": expires})["Authorization"])


def can_encrypt_for(subscription: Subscription) -> bool:
    try:
        point = b64urldecode(subscription.p256dh.encode())
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        return len(point) == 65 and len(b64urldecode(subscription.auth.encode())) == 16
    except ValueError:
        return False
