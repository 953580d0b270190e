"""Reaching a server: through a proxy, on a local network, in a container, and on other systems."""

import asyncio
import os
import socket
import subprocess
import sys
from contextlib import suppress

import httpx
import ifaddr
import pytest
from starlette.requests import HTTPConnection
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.settings import Settings
from app.web.requests.addresses import Addresses, addresses_for
from app.web.requests.local_network import local_addresses
from app.web.server import workers
from app.web.server.process import configure, listen
from tests import programs
from tests.client import Table
from tests.postgres import free_port
from tests.processes import ROOT
from tests.serving import eventually
from tests.terminal import friday, refusal


@pytest.mark.parametrize("said", [{"X-Forwarded-Proto": "https"}, {"Forwarded": "for=192.0.2.1;proto=https"}])
def test_links_say_https_behind_a_proxy_that_we_were_not_told_about(server, said):
    table = Table(server, start=False)
    headers = {"Host": "camp.example", "Cookie": f"friday_token={table.host.token}"}
    for path in (f"/t/{table.id}", f"/api/tables/{table.id}/links"):
        assert (
            f"https://camp.example/join/{table.invite}" in server.http.get(path, headers=headers | said).text
        )
        assert f"http://camp.example/join/{table.invite}" in server.http.get(path, headers=headers).text
    codes = {server.http.get(f"/t/{table.id}/qr/invite", headers=h).text for h in (headers, headers | said)}
    assert len(codes) == 2


def test_caddy_serves_with_our_file_and_logs_no_link(server, tmp_path):
    table, port = Table(server, start=False), free_port()
    # Only so that it stays on loopback, with a certificate of its own that it does not install.
    own = "{\nadmin off\nlocal_certs\nskip_install_trust\nauto_https disable_redirects\n"
    text = (ROOT / "deploy" / "Caddyfile").read_text().replace("{\n", own, 1)
    text = text.replace(
        "\treverse_proxy", f"\tbind 127.0.0.1\nreverse_proxy /watch/* 127.0.0.1:{free_port()}\nreverse_proxy"
    )
    (tmp_path / "Caddyfile").write_text(text)
    variables = {"FRIDAY_DOMAIN": f"127.0.0.1:{port}", "FRIDAY_UPSTREAM": f"127.0.0.1:{server.port}"}
    with (
        (tmp_path / "log").open("w") as log,
        httpx.Client(base_url=f"https://127.0.0.1:{port}", verify=False, trust_env=False) as browser,
        subprocess.Popen(
            [programs.caddy(), "run"], cwd=tmp_path, env=variables | {"HOME": str(tmp_path)}, stderr=log
        ) as caddy,
    ):

        def page():
            assert caddy.poll() is None, (tmp_path / "log").read_text()
            with suppress(httpx.TransportError):
                return browser.get(f"/t/{table.id}", headers={"Cookie": f"friday_token={table.host.token}"})

        try:
            assert f"https://127.0.0.1:{port}/join/{table.invite}" in eventually(page).text
            assert browser.get(f"/watch/{table.watch}").status_code == 502
            eventually(lambda: '"status":502' in (tmp_path / "log").read_text())
        finally:
            caddy.kill()
    assert table.watch not in (tmp_path / "log").read_text()


def have_adapters(monkeypatch, addresses):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize("real", ["192.168.178.20", "10.0.0.7", "172.20.10.3"])
@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.16.5"),
        ("bridge100", "192.168.64.1"),
        ("tailscale0", "100.101.102.103"),
        ("Ethernet 3", "100.101.102.103"),
        ("wg0", "10.0.0.2"),
        ("docker0", "172.17.0.1"),
    ],
)
def test_the_real_network_comes_before_a_virtual_one(monkeypatch, real, name, address):
    have_adapters(monkeypatch, {"lo": "127.0.0.1", name: address, "en0": real, "en1": "169.254.3.4"})
    assert local_addresses() == [real, address]


def test_sharing_prints_the_other_addresses_but_not_a_containers(monkeypatch, tmp_path):
    have_adapters(monkeypatch, {"tailscale0": "100.101.102.103", "eth0": "172.29.13.130"})
    monkeypatch.setattr("app.web.server.process.listen", lambda *_: listen("127.0.0.1", 0))
    monkeypatch.setattr("app.web.server.process.run", lambda *_: None)
    command = ("serve", "--host", "0.0.0.0", "--database-url", f"sqlite:///{tmp_path}/db")
    said = friday(*command).stdout
    assert "Friends can open http://172.29.13.130:" in said
    assert "http://100.101.102.103:" in said
    assert "172.29" not in friday(*command, FRIDAY_IN_CONTAINER="1").stdout


def test_links_never_carry_a_containers_own_address(monkeypatch):
    def addresses(arrived_at, host=b"127.0.0.1:8000"):
        scope = {"type": "http", "scheme": "http", "server": (arrived_at, 8000), "headers": [(b"host", host)]}
        return addresses_for(HTTPConnection(scope), Settings(host="::", public_url=""))

    have_adapters(monkeypatch, {"eth0": "172.29.13.130"})
    assert addresses("172.29.13.130") == Addresses("http://127.0.0.1:8000", loopback=True)
    assert addresses("::ffff:127.0.0.1") == Addresses("http://172.29.13.130:8000", loopback=False)
    assert not addresses("127.0.0.1", b"camp-1.trycloudflare.com").lasting


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_every_ipv6_address_takes_in_ipv4_and_its_proxies():
    with listen("::", 0) as listener, socket.create_connection(("127.0.0.1", listener.getsockname()[1])):
        connection, (peer, *_) = listener.accept()
        connection.close()
    trusted = configure(Settings(host="::", trusted_proxies="127.0.0.1")).forwarded_allow_ips
    assert peer in ProxyHeadersMiddleware(None, trusted).trusted_hosts


def test_windows_gets_a_loop_that_psycopg_takes_and_no_workers(monkeypatch, postgres):
    settings = Settings()
    settings.database_url = postgres.url()
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        config = configure(settings)
    assert config.get_loop_factory() is asyncio.SelectorEventLoop
    monkeypatch.delattr(socket, "send_fds")
    assert "Use --workers 1" in refusal("serve", "--port=0", "--workers=2", DATABASE_URL=postgres.url())


def test_a_connection_stays_open_in_the_parent_until_its_worker_has_it(monkeypatch):
    """macOS may discard a socket that only a message holds."""
    monkeypatch.setattr(workers._Worker, "_start", lambda _: None)
    near, far = socket.socketpair()
    with listen("127.0.0.1", 0) as listener, near, far:
        dispatcher = workers.Dispatcher(listener, 1, None)
        [worker] = dispatcher._workers
        with worker.outbox, worker._inbox, dispatcher._selector:
            far.sendall(b"GET / HTTP/1.1\r\n")
            dispatcher._route(near)
            order, [descriptor], _, _ = socket.recv_fds(worker._inbox, 100, 1)
            os.close(descriptor)
            assert near.fileno() != -1
            worker._inbox.send(workers._REPLY.pack(workers._ORDER.unpack(order)[1], b""))
            dispatcher._read_replies(worker.outbox)
            assert near.fileno() == -1


def test_make_recovers_from_a_python_without_its_venv_package(tmp_path):
    def make(*flags, **variables):
        command = ["make", "-C", ROOT, f"VENV={venv}", f"PYTHON={sys.executable}", *flags]
        return subprocess.run(
            command, env={"PATH": os.environ["PATH"]} | variables, capture_output=True, text=True
        )

    # What Debian's Python leaves behind.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv := tmp_path / "venv"], check=True)
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    failed = make(f"{venv}/bin/pip", PYTHONPATH=str(tmp_path))
    assert failed.returncode
    assert "apt-get install python" in failed.stdout
    planned = make("--dry-run", "invite").stdout
    assert (
        planned.index(f"-m venv {venv}") < planned.index("pip install") < planned.index("--tunnel cloudflare")
    )
