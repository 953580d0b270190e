"""Stands in for cloudflared or tailscale: prints what they print, and proxies TLS on loopback.

Its folder holds its certificate. A file there called `fail` makes it fail, and one called `hold` keeps
it from connecting. Each run adds a line to `runs`.
"""

import json
import os
import re
import signal
import socket
import ssl
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

VISITOR = rb"(?im)^x-test-visitor: (\S+)"  # what a real one would see as the peer's address
FORWARDED = rb"(?im)^x-forwarded-for: ([^\r]*)\r\n"


def log(text, level="INF"):
    print(f"2026-03-13T20:00:00Z {level} {text}", file=sys.stderr, flush=True)


def cloudflared(folder, run):
    signal.signal(signal.SIGTERM, lambda *_: log("Initiating graceful shutdown"))  # the real one takes 30 s
    signal.signal(signal.SIGUSR1, lambda *_: log('Register error="Unauthorized: Tunnel not found"', "ERR"))
    log(
        "Terms (https://www.cloudflare.com/website-terms/). See https://developers.cloudflare.com/connect-apps"
    )
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if (folder / "fail").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
    log("|  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
    log(f"|  https://camp-{run}.trycloudflare.com                  |")
    log("Unregistered tunnel connection connIndex=0")
    while (folder / "hold").exists():
        log('Failed to dial a quic connection error="timeout"', "ERR")
        time.sleep(0.1)
    log("Registered tunnel connection connIndex=0 ip=198.51.100.7 protocol=quic")


def tailscale(folder, _run):
    if (folder / "fail").exists():
        print("\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n")
        print("         https://login.tailscale.com/f/funnel?node=n1\n", flush=True)
    else:
        print(f"Available on the internet:\n\nhttps://attic.tail1234.ts.net/\n|-- proxy {sys.argv[-1]}\n")
        print("Press Ctrl+C to exit.", flush=True)


def forward(request, appends):
    head, gap, body = request.partition(b"\r\n\r\n")
    if visitor := re.search(VISITOR, head):
        claimed = re.findall(FORWARDED, head + b"\r\n") if appends else []
        head = re.sub(FORWARDED, b"", head + b"\r\n") + b"X-Forwarded-Proto: https\r\n"
        head += b"X-Forwarded-For: " + b",".join([*claimed, visitor[1]])
    return head + gap + body


def carry(source, sink, change):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(change(data))


def main(name, folder):
    folder = Path(folder)
    target = next(argument for argument in sys.argv if argument.startswith("http://127.0.0.1:"))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "site.pem", folder / "key.pem")
    listener = socket.create_server(("127.0.0.1", 0))
    with (folder / "runs").open("a") as runs:
        run = {"pid": os.getpid(), "port": listener.getsockname()[1], "arguments": sys.argv[1:]}
        print(json.dumps(run), file=runs)
    {"cloudflared": cloudflared, "tailscale": tailscale}[name](
        folder, len((folder / "runs").read_text().splitlines())
    )
    while True:
        near = context.wrap_socket(listener.accept()[0], server_side=True)
        far = socket.create_connection(("127.0.0.1", int(target.rpartition(":")[2])))
        for ends in ((near, far, lambda data: forward(data, name == "cloudflared")), (far, near, bytes)):
            threading.Thread(target=carry, args=ends, daemon=True).start()
