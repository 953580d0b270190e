"""Stand-ins on loopback for a push service and a chat channel. No test contacts a real one."""

import json
import os
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(raw):
    return urlsafe_b64encode(raw).rstrip(b"=").decode()


def decoded(text):
    return urlsafe_b64decode(text + "==")


@dataclass
class Arrival:
    path: str
    headers: dict
    body: bytes
    at: float = field(default_factory=time.time)


class Receiver:
    """Keeps every request. `answers[path]` lists (status, headers, body) to give before the usual 201."""

    def __init__(self):
        self.arrivals, self.answers = [], {}
        self.answering = threading.Event()
        self.answering.set()
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                status, headers, reply = (receiver.answers.get(self.path) or [(201, {}, b"")]).pop(0)
                sent = {name.lower(): value for name, value in self.headers.items()}
                receiver.arrivals.append(Arrival(self.path, sent, body))
                receiver.answering.wait(30)
                self.send_response(status)
                for name, value in (headers | {"content-length": str(len(reply))}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(reply)

            do_GET = do_POST

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"

    def at(self, path):
        return [arrival for arrival in self.arrivals if arrival.path == path]

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.answering.set()
        self._server.shutdown()
        self._server.server_close()


class Phone:
    """A browser's end of a subscription. It decrypts by RFC 8291, without the server's library."""

    def __init__(self, receiver):
        self._receiver, self._auth = receiver, os.urandom(16)
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._public = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.path = f"/push/{os.urandom(6).hex()}"
        keys = {"p256dh": encoded(self._public), "auth": encoded(self._auth)}
        self.subscription = {"endpoint": receiver.url + self.path, "expirationTime": None, "keys": keys}

    def of(self, person):
        person.do("PUT", "push", self.subscription)
        return self

    @property
    def arrivals(self):
        return self._receiver.at(self.path)

    @property
    def messages(self):
        return [self.read(arrival.body) for arrival in self.arrivals]

    @property
    def titles(self):
        return [message["title"].partition(" · ")[0] for message in self.messages]

    def read(self, body):
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        their_key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), sender)
        context = b"WebPush: info\0" + self._public + sender
        secret = HKDF(SHA256(), 32, self._auth, context).derive(self._key.exchange(ec.ECDH(), their_key))
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))
