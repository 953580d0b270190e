"""What stands between a browser and the server in real life: nginx, and a network that fails."""

import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from tests import programs
from tests.serving import eventually

DEPLOY = Path(__file__).parents[2] / "deploy"

_SITE = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log access.log;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{ listen 127.0.0.1:{port} {tls}; include friday.conf; }}
}}
"""


@contextmanager
def nginx(folder, configuration, port, upstream, tls=False):
    """nginx with one of the files in deploy/, changed only in the server's port."""
    text = (DEPLOY / configuration).read_text()
    (folder / "friday.conf").write_text(text.replace("127.0.0.1:8000", f"127.0.0.1:{upstream}"))
    if tls:
        key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
        command = f"openssl req -x509 {key} -subj /CN=127.0.0.1 -out site.pem"
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    secure = "ssl; ssl_certificate site.pem; ssl_certificate_key key.pem" if tls else ""
    (folder / "nginx.conf").write_text(_SITE.format(port=port, tls=secure))
    with subprocess.Popen([programs.nginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            assert process.poll() is None
            yield
        finally:
            process.terminate()


class Network:
    """A relay to the server. When it is cut, neither end is told, and its connections never speak again."""

    def __init__(self, server):
        self.up = True
        self.websockets = "pass"  # or "refuse", or "swallow"
        self._upstream = ("127.0.0.1", server.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._ends, self._silent = [], set()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        for end in (self._listener, *self._ends):
            with end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def cut(self):
        self.up = False
        self._silent.update(self._ends)

    def switch(self):
        """As from Wi-Fi to mobile data: only new connections work."""
        self._silent.update(self._ends)

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.up:
                    near.close()
                    continue
                far = socket.create_connection(self._upstream)
                self._ends += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if self.websockets != "pass" and b"\r\nupgrade: websocket" in data.lower():
                    if self.websockets == "refuse":
                        source.sendall(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
                elif source not in self._silent:
                    sink.sendall(data)
        if source not in self._silent:
            with suppress(OSError):
                sink.shutdown(socket.SHUT_WR)
