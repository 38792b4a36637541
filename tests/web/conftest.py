import pytest

from support.room import in_process


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "room.db")


@pytest.fixture
def manager(db):
    with in_process(db) as caller:
        yield caller


@pytest.fixture
def wall(monkeypatch):
    """Moves the system's clock, as the service reads it, by so many minutes."""
    from tallador.db.service.tokens import wall_clock

    offset = [0]
    for module in ("served_session", "background.alarms"):
        monkeypatch.setattr(f"tallador.web.{module}.wall_clock", lambda: wall_clock() + offset[0])

    def move(minutes):
        offset[0] += minutes * 60_000

    return move
