"""A real PostgreSQL and a real PgBouncer, started on loopback for the tests and stopped after them."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from support import missing


def _programs():
    on_path = shutil.which("initdb")
    debians = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    installed = sorted(debians) if os.name == "posix" else []  # Wine sees them too, and cannot run them.
    return Path(on_path).parent if on_path else installed[-1].parent if installed else missing("PostgreSQL")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Postgres:
    def __init__(self):
        self._programs = _programs()
        self._folder = Path(tempfile.mkdtemp(prefix="tallador-pg-"))
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # It will not run as root.
        if self._user:
            shutil.chown(self._folder, self._user)
        self._numbers = count(1)
        self.port = free_port()
        self._run("initdb", "--auth=trust", "--username=tallador", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, check=True, user=self._user, cwd=self._folder, stdout=subprocess.DEVNULL, timeout=120)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "-w", "-l", self._folder / "log", "-o", options, "start")

    @property
    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def stop(self):
        self._run("pg_ctl", "-w", "-m", "immediate", "stop")

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def new_database(self):
        import psycopg

        name = f"test{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    @contextmanager
    def pgbouncer(self, pool_mode, pool_size):
        """Yields a function from a database's URL to its URL through the pool, which is set up as it comes."""
        program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer") or missing("PgBouncer")
        port, settings = free_port(), self._folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=tallador\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            f"pool_mode = {pool_mode}\ndefault_pool_size = {pool_size}\n"
            "server_round_robin = 1\n"  # So that one caller's transactions do meet different connections.
            "log_connections = 0\nlog_disconnections = 0\n"
        )
        with subprocess.Popen([program, settings], user=self._user, stderr=subprocess.PIPE, text=True) as pool:
            try:
                assert any("process up" in line for line in pool.stderr)
                yield lambda url: url.replace(f":{self.port}/", f":{port}/")
            finally:
                pool.kill()

    def _url(self, name):
        return f"postgresql://tallador@127.0.0.1:{self.port}/{name}"
