"""A made-up room to look around in: a few nights at blinds of 500/1.000, and a badly paid pot under dispute."""

from datetime import date, datetime, time, timedelta
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, Final, NamedTuple

from tallador.audit.disputes.cases import open_dispute
from tallador.audit.evidence.importing import Imported, import_files
from tallador.db.log.store import Store
from tallador.events.opening.rulebooks import CABA, PBA, Book
from tallador.events.session import Origin
from tallador.live.croupier import Croupier
from tallador.rules import commands
from tallador.rules.commands import Command
from tallador.rules.hand.options import Options
from tallador.rules.session.validation import terms_from
from tallador.simulator.chance import PersonalDraws, key_from
from tallador.simulator.players.styles import STYLES
from tallador.simulator.spot import Spot, offer
from tallador.text.dates import stored_moment

_PLAYERS: Final = ("Ana", "Beto", "Caro", "Dani", "Eli", "Fede", "Gabi", "Hugo")
_CHIPS: Final = 100_000
_PACE: Final = 20_000  # Milliseconds from one command to the next.


class _Night(NamedTuple):
    days_ago: int
    table: str
    dealer: str
    book: Book
    charge: dict[str, int]


_NIGHTS: Final = (
    _Night(3, "Mesa 1", "Carla", CABA, {"rake_basis_points": 500}),
    _Night(2, "Mesa 1", "Julián", CABA, {"rake_basis_points": 400}),
    _Night(2, "Mesa 2", "Carla", PBA, {"seat_fee": 5000}),
)

_DISPUTED: Final = """reglamento PBA
fecha {day:%d/%m/%Y}
mesa Mesa 2
croupier Julián
ciegas 500/1.000
botón Ana
Ana 90.000, Beto 90.000, Caro 5.000, Dani 90.000

Dani se retira, Ana sube a 20.000, Beto iguala, Caro all-in
flop 2c 7d 9h, Beto pasa, Ana pasa
turn Js, Beto pasa, Ana pasa
river 3s, Beto pasa, Ana pasa
Beto muestra Qd Qh
Caro muestra As Ad
Ana muestra Ks Kd
Caro cobra 45.000
"""


def fill(store: Store) -> None:
    today = date.today()
    for seed, night in enumerate(_NIGHTS):
        _play(store, night, today - timedelta(night.days_ago), Random(seed))
    with TemporaryDirectory() as folder:
        notes = Path(folder, "notas.txt")
        notes.write_text(_DISPUTED.format(day=today - timedelta(1)), "utf-8")
        (disputed,) = import_files(store, [notes])
    assert isinstance(disputed, Imported)
    why = "Ana reclama el pozo lateral: Caro estaba all-in por 5.000 y cobró todo."
    open_dispute(store, disputed.session.id, 1, by="Julián", why=why)


def _play(store: Store, night: _Night, day: date, chance: Random) -> None:
    croupier, clock = Croupier(store, f"{chance.getrandbits(64):016x}", chance), count(0, _PACE)
    styles = dict(enumerate(chance.choices(("tight", "loose", "aggressive", "calling"), k=6), 1))

    def give(*order: Command) -> None:
        croupier.run(lambda: order, lambda: next(clock))

    terms = terms_from(night.book, {"small_blind": 500, "big_blind": 1000, "chip": 100, **night.charge})
    opened = stored_moment(datetime.combine(day, time(21)).astimezone())
    give(commands.OpenSession(terms, Origin("dealt"), opened, night.table), commands.ChangeDealer(night.dealer))
    give(*(commands.SeatPlayer(seat, name, _CHIPS) for seat, name in enumerate(chance.sample(_PLAYERS, 6), 1)))
    table = croupier.table
    while table.clock.end_reason is None:
        seat = table.turn.to_act
        if seat is None:
            give(*(commands.BuyChips(broke, _CHIPS) for broke in table.seats.without_chips()), commands.StartHand())
            continue
        spot = offer(Spot(table, seat, PersonalDraws(key_from(chance.random()))), table, Options(table, seat))
        choice: Any = STYLES[styles[seat]].strategy(spot)
        give(commands.Act(seat, *choice) if isinstance(choice, tuple) else commands.Act(seat, choice))
