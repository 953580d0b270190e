"""`friday serve --tunnel`, with stand-ins that are alone on PATH, so that no real tunnel can start."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from app.tables import limits
from app.web.server.tunnel_providers import PROVIDERS, install_command
from tests.client import Table
from tests.processes import ROOT, Process
from tests.serving import eventually
from tests.terminal import friday, refusal


class StandIns:
    def __init__(self, folder):
        self.folder, self.database = folder, f"sqlite:///{folder}/friday.sqlite3"
        key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem"
        command = f"openssl req -x509 {key} -subj /CN=127.0.0.1 -out site.pem"
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
        for name in ("cloudflared", "tailscale"):
            (folder / name).write_text(
                f"#!{sys.executable} -S\nimport runpy\n"
                f"runpy.run_path({str(Path(__file__).with_name('stand_in.py'))!r})"
                f"['main']({name!r}, {str(folder)!r})\n"
            )
            (folder / name).chmod(0o755)
        (folder / "runs").touch()
        self.variables = {"PATH": str(folder), "DATABASE_URL": self.database, "FRIDAY_PORT": "0"}

    @property
    def runs(self):
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    def visitor(self, host, address="203.0.113.1"):
        return httpx.Client(
            base_url=f"https://127.0.0.1:{self.runs[-1]['port']}",
            headers={"Host": host, "X-Test-Visitor": address},
            verify=False,
            trust_env=False,
            timeout=60,
        )

    def all_ended(self):
        pids = ",".join(str(run["pid"]) for run in self.runs)
        states = subprocess.run(["ps", "-o", "stat=", "-p", pids], capture_output=True, text=True).stdout
        return all(state.startswith("Z") for state in states.split())


@pytest.fixture
def stand_ins(tmp_path):
    return StandIns(tmp_path)


@pytest.fixture
def tunnels(monkeypatch):
    """The tunnel of each server that would have been run."""
    found = []
    monkeypatch.setattr("app.web.server.process.run", lambda _s, _l, tunnel=None: found.append(tunnel))
    return found


def frame_with(page, text):
    while text not in (frame := page.recv(timeout=30)):
        pass
    return frame


@pytest.mark.parametrize("workers", [1, 2])
def test_links_follow_a_quick_tunnel_that_ends_with_the_server(stand_ins, postgres, workers):
    first, second = "https://camp-1.trycloudflare.com", "https://camp-2.trycloudflare.com"
    hold, flags = stand_ins.folder / "hold", ("--tunnel", "cloudflare", "--workers", str(workers))
    with Process(postgres.new_database(), *flags, PATH=str(stand_ins.folder)) as server:
        table = Table(server.ready(), start=False)
        assert f"Friends can open {first}\n" in server.output
        assert "█" in server.output
        assert re.search("public.*Cloudflare carries", server.output)
        assert f"{first}/join/{table.invite}" in json.dumps(table.host.do("GET", "links"))

        form = {"game": "last-friday", "name": "Ben"}
        with stand_ins.visitor("camp-1.trycloudflare.com") as friend:
            assert "Secure" in friend.post("/", data=form, headers={"Origin": first}).headers["set-cookie"]
        assert "Secure" not in server.http.post("/", data=form).headers["set-cookie"]
        server.http.cookies.clear()

        with table.host.page_socket() as page:
            before = frame_with(page, f"{first}/join/{table.invite}")
            hold.touch()
            # It is killed, or Cloudflare forgets the tunnel.
            os.kill(stand_ins.runs[0]["pid"], signal.SIGKILL if workers == 1 else signal.SIGUSR1)
            frame_with(page, 'id="tunnel-down"')
            eventually(lambda: len(stand_ins.runs) == 2)
            assert second not in server.output
            hold.unlink()
            after = frame_with(page, f"{second}/join/{table.invite}")
        assert "tunnel-down" not in after
        assert len({re.search(r'/qr/invite[^"]*', frame)[0] for frame in (before, after)}) == 2
        eventually(lambda: f"Friends can open {second}\n" in server.output)
        for origin, status in ((first, 403), (second, 303)):
            assert server.http.post("/", data=form, headers={"Origin": origin}).status_code == status

        server.kill(signal.SIGKILL if workers == 1 else signal.SIGINT)
        eventually(stand_ins.all_ended)
    assert len(stand_ins.runs) == 2


def test_rate_limits_count_the_address_that_the_tunnel_saw_and_no_other(stand_ins):
    def make(client, claimed):
        headers = {"X-Forwarded-For": f"192.0.2.{claimed}", "CF-Connecting-IP": f"192.0.2.{claimed}"}
        return client.post("/api/tables", json={"game": "freddy", "name": "Eve"}, headers=headers).status_code

    variables = {"PATH": str(stand_ins.folder), "FRIDAY_NO_RATE_LIMIT": "0", "FRIDAY_TUNNEL": "cloudflare"}
    with Process(stand_ins.database, **variables) as server:
        server.ready()
        host = "camp-1.trycloudflare.com"
        with stand_ins.visitor(host) as one, stand_ins.visitor(host, "203.0.113.2") as other:
            for client in (one, server.http):
                assert [make(client, n) for n in range(limits.NEW_TABLES.amount + 1)][-2:] == [201, 429]
            assert make(other, 1) == 201
    eventually(stand_ins.all_ended)  # its whole process group was killed


@pytest.mark.parametrize(
    ("provider", "address", "lasting"),
    [
        ("cloudflare", "https://camp-1.trycloudflare.com", False),
        ("tailscale", "https://attic.tail1234.ts.net", True),
    ],
)
def test_each_provider_gives_its_address_and_says_if_it_lasts(stand_ins, tunnels, provider, address, lasting):
    said = friday("serve", "--tunnel", provider, "--log-json", **stand_ins.variables).stderr
    assert json.loads(said.splitlines()[0])["message"].endswith(f" and {address}")
    assert (tunnels[0].status.address, tunnels[0].status.lasting) == (address, lasting)
    assert ("--no-autoupdate" in stand_ins.runs[0]["arguments"]) == (provider == "cloudflare")
    eventually(stand_ins.all_ended)


def test_no_tunnel_opens_unless_it_is_asked_for(stand_ins, tunnels):
    assert "make invite" in friday("serve", **stand_ins.variables).stdout
    assert (tunnels, stand_ins.runs) == ([None], [])


def test_a_flag_for_the_address_wins_over_the_variable_that_it_excludes(stand_ins, tunnels):
    elsewhere = "https://camp.example/friday"
    said = friday("serve", "--tunnel", "cloudflare", FRIDAY_PUBLIC_URL=elsewhere, **stand_ins.variables)
    assert "Friends can open https://camp-1.trycloudflare.com\n" in said.stdout
    assert "/friday" not in said.stdout.splitlines()[0]
    said = friday("serve", "--public-url", elsewhere, FRIDAY_TUNNEL="cloudflare", **stand_ins.variables)
    assert f"Friends can open {elsewhere}\n" in said.stdout
    assert (tunnels[1], len(stand_ins.runs)) == (None, 1)


def test_only_make_invite_opens_the_tunnel_that_the_environment_names(tmp_path):
    (tmp_path / "bin").mkdir()
    for name in ("bin/python", "bin/pip", ".runs"):
        (tmp_path / name).write_text('#!/bin/sh\necho "[$FRIDAY_TUNNEL]" "$@"\n')
        (tmp_path / name).chmod(0o755)
    command = ["make", "-s", "-C", ROOT, f"VENV={tmp_path}", "run", "share", "invite"]
    variables = {"PATH": os.environ["PATH"], "FRIDAY_TUNNEL": "tailscale"}
    run, share, invite = subprocess.check_output(command, env=variables, text=True).splitlines()[-3:]
    assert (run, share) == ("[] -m app serve", "[] -m app serve --host 0.0.0.0")
    assert invite.endswith("--tunnel tailscale")


@pytest.mark.parametrize(
    ("provider", "trouble", "reason"),
    [
        ("cloudflare", "fail", "no such host"),
        ("cloudflare", "hold", "no connection in 1 seconds"),
        ("tailscale", "fail", "To enable, visit: https://login.tailscale.com/f/funnel?node=n1"),
    ],
)
def test_a_tunnel_that_cannot_start_gets_one_line(stand_ins, tunnels, monkeypatch, provider, trouble, reason):
    if trouble == "hold":
        monkeypatch.setattr("app.web.server.tunnel.PATIENCE", 1)
    (stand_ins.folder / trouble).touch()
    assert reason in refusal("serve", "--tunnel", provider, **stand_ins.variables)
    assert tunnels == []
    eventually(stand_ins.all_ended)


def test_a_missing_program_or_a_wrong_flag_gets_one_line(stand_ins, tunnels):
    (stand_ins.folder / "cloudflared").unlink()
    for flags, advice in (
        (["cloudflare"], "cloudflared is not installed. Get it with: "),
        (["ngrok"], "'cloudflare', 'tailscale'"),
        (["tailscale", "--public-url", "https://camp.example"], "its own address"),
    ):
        assert advice in refusal("serve", "--tunnel", *flags, **stand_ins.variables)


@pytest.mark.parametrize(("system", "start"), [("darwin", "brew install"), ("win32", "winget install")])
def test_the_install_command_is_this_systems(monkeypatch, system, start):
    monkeypatch.setattr(sys, "platform", system)
    assert all(install_command(provider).startswith(start) for provider in PROVIDERS.values())
