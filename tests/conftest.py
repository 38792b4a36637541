import json
from decimal import Decimal
from typing import NamedTuple

import pytest
from hypothesis import settings

from support.postgres import Postgres
from tallador.cli.main import main

pytest.register_assert_rewrite("support.felt", "support.invariants")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No test sees the user's database or language."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TALLADOR_DB", raising=False)
    monkeypatch.setenv("TALLADOR_LANG", "en")
    monkeypatch.setenv("TALLADOR_DEBUG", "1")


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """An empty database of each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "store.db")
    return request.getfixturevalue("postgres").new_database()


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line, parse_float=Decimal) for line in self.out.splitlines()]

    @property
    def only(self):
        (line,) = self.lines
        return line


@pytest.fixture
def cli(capsys):
    """`cli("audit --json", path)`: the first argument is split into words, and the rest go as they are."""

    def run(words, *more):
        capsys.readouterr()
        code = main([*words.split(), *map(str, more)])
        return Run(code, *capsys.readouterr())

    return run
