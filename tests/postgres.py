"""A throwaway Postgres in a temporary folder, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _memory():
    """A folder in memory, if it has room. The tests' hundreds of databases are slow to delete from a disk."""
    folder = Path("/dev/shm")
    return folder if folder.is_dir() and shutil.disk_usage(folder).free > 12 * 2**30 else None


class Postgres:
    def __init__(self, programs, *, fsync=False):
        self._programs = programs
        self._folder = Path(tempfile.mkdtemp(prefix="friday-postgres-", dir=None if fsync else _memory()))
        self._user = "nobody" if os.geteuid() == 0 else None  # Postgres refuses to run as root
        self._fsync = "on" if fsync else "off"
        self._numbers = count()
        self.port = free_port()
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "friday", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    @property
    def socket_folder(self):
        return self._folder

    @property
    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.socket_folder} -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "-w", "-l", str(self._folder / "log"), "-o", options)

    def stop(self, mode="immediate"):
        self._run("pg_ctl", "stop", "-w", "-m", mode)

    def url(self, name="postgres"):
        return f"postgresql://friday@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"friday_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._folder / "data", *arguments]
        done = subprocess.run(command, user=self._user, cwd=self._folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
