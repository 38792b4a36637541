"""A hand of a table's log, told as notes would tell it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from tallador.events import floor as f
from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.incidents import BadStreet, EarlyStreet, MisplacedButton
from tallador.events.session import Retracted, SessionOpened
from tallador.histories.extra_fields import stated_terms
from tallador.histories.notes.writer import write_notes
from tallador.histories.record import HandRecord, Kind, Player, Step
from tallador.projections.table import Table
from tallador.rules.hand.dealing import next_street
from tallador.text.words import Lang

_KINDS: Final[dict[type[Event], Kind]] = {
    h.Folded: "fold",
    h.Checked: "check",
    h.Called: "call",
    h.Bet: "bet",
    h.Raised: "raise",
    h.AntePosted: "ante",
    h.TableAntePosted: "table_ante",
    h.StraddlePosted: "straddle",
    h.LiveBlindPosted: "live",
    h.DeadBlindPosted: "dead",
    h.BetReturned: "return",
    h.CardsShown: "show",
    h.CardsMucked: "muck",
    f.ErrorNoticed: "noticed",
}
_OF_THE_SESSION: Final = (
    "minutes",
    "min_buy_in",
    "min_rebuy",
    "max_buy_in",
    "seat_fee",
    "time_charge",
    "full_raise",
    "button",
)


def notes_of_hand(log: Sequence[Event], lang: Lang = "en", number: int | None = None) -> str:
    """Hand `number` of a session's events, or else its last, as canonical notes. Empty before the first hand.

    The hand may be unfinished. Every card in `log` is written, so pass only what the reader may see.
    """
    starts = [n for n, event in enumerate(log) if isinstance(event, h.HandStarted) and number in (None, event.number)]
    retracted = {
        n for place, event in enumerate(log) if isinstance(event, Retracted) for n in range(event.to_version, place + 1)
    }
    starts = [place for place in starts if place not in retracted]
    if not starts:
        return ""
    table = Table()
    table.extend(list(log[: starts[-1] + 1]))
    told = _Told(table)
    for place in range(starts[-1] + 1, len(log)):
        if place not in retracted:
            told.take(log, place)
            if isinstance(log[place], h.HandEnded):
                break
        table.apply(log[place])
    return write_notes(told.hand, lang)


class _Told:
    def __init__(self, table: Table) -> None:
        opening, started = table.log[0], table.log[-1]
        assert isinstance(opening, SessionOpened) and isinstance(started, h.HandStarted)
        self._table = table
        self._carrying_out = 0  # Events that a ruling accounts for.
        self._holes: dict[int, Step] = {}
        self._awards: Counter[int] = Counter()
        players = [
            Player(n, table.seats.player(n), chips) for n, chips in zip(started.seats, started.stacks, strict=True)
        ]
        terms = {key: value for key, value in stated_terms(table.terms).items() if key not in _OF_THE_SESSION}
        self.hand = HandRecord(
            source="", number=1, rulebook=table.terms.rulebook, players=players, steps=[], button=None, small=None,
            big=None, rake_basis_points=terms.pop("rake_basis_points"), terms=terms,
            dealer=table.dealers.current, date=opening.opened, table=opening.table,
        )  # fmt: skip

    @property
    def _was_dealt_again(self) -> bool:
        return any(step.remedy == "misdeal" for step in self.hand.steps)

    def take(self, log: Sequence[Event], place: int) -> None:
        hand, event = self.hand, log[place]
        if self._carrying_out:
            self._carrying_out -= 1
            if isinstance(event, f.Misdealt):
                self._holes = {}
        elif isinstance(event, h.ButtonMoved):
            hand.button, hand.small, hand.big = event.seat, event.small, event.big
        elif isinstance(event, h.RakeTaken):
            hand.rake = (hand.rake or 0) + event.amount
        elif isinstance(event, h.PotAwarded):
            self._awards[event.seat] += event.amount
            hand.awards, hand.rake = dict(self._awards), hand.rake or 0
        elif isinstance(event, h.CashedOut):
            hand.cash_outs = {**(hand.cash_outs or {}), event.seat: event.amount}
        elif isinstance(event, f.FloorRuled):
            self._carrying_out = event.events
            hand.steps.append(_ruling(event, log[place + 1 : place + 1 + event.events]))
        else:
            hand.steps += self._steps(event)

    def _steps(self, event: Event) -> Iterator[Step]:
        match event:
            case h.BlindPosted() | h.AntePosted() | h.TableAntePosted() if self._was_dealt_again:
                return  # After a misdeal they go without saying.
            case h.BlindPosted():
                yield Step(event.blind, event.seat, event.amount)
            case h.HoleCardDealt() if event.card != UNKNOWN and event.seat in self._holes:
                self._holes[event.seat].cards += (event.card,)
            case h.HoleCardDealt() if event.card != UNKNOWN:
                yield self._holes.setdefault(event.seat, Step("hole", event.seat, cards=(event.card,)))
            case h.CardBurned() if event.card != UNKNOWN:
                yield Step("burn", cards=(event.card,))
            case h.BoardDealt():
                if self._table.cards.burn_lying is None:
                    yield Step("no_burn")
                yield Step("board", cards=event.cards, street=event.street)
            case h.RunsAgreed():
                yield Step("runs", amount=event.runs)
            case f.FloorCalled():
                yield from self._incident(event)
            case f.MatterRaised():
                yield Step("not_covered", matter=event.matter)
            case h.Wager():
                yield Step(
                    _KINDS[type(event)], event.seat, event.to, added=event.to if type(event) is h.Called else None
                )
            case _ if type(event) in _KINDS:
                cards = getattr(event, "cards", ())
                cards = () if set(cards) == {UNKNOWN} else cards
                yield Step(_KINDS[type(event)], getattr(event, "seat", 0), getattr(event, "amount", None), cards)

    def _incident(self, event: f.FloorCalled) -> Iterator[Step]:
        incident, table = event.incident, self._table
        if isinstance(incident, EarlyStreet):
            yield Step("board", cards=incident.cards, street=next_street(table))
            return
        if (
            isinstance(incident, BadStreet)
            and not table.turn.queue
            and next_street(table) == incident.street != table.turn.street
        ):
            yield Step("board", cards=incident.cards, street=incident.street)
        if isinstance(incident, MisplacedButton) and self.hand.button != incident.seat and not self._was_dealt_again:
            self.hand.button, self.hand.small, self.hand.big = incident.seat, None, None
            self.hand.steps[:] = [step for step in self.hand.steps if step.kind not in ("small", "big")]
        yield Step("incident", incident=incident)


def _ruling(ruled: f.FloorRuled, carried_out: Sequence[Event]) -> Step:
    cards: tuple[str, ...] = ()
    for event in carried_out:
        if isinstance(event, f.CardReplaced):
            cards = (event.card,)
        elif isinstance(event, h.BoardDealt) and ruled.remedy == "scramble":
            cards = event.cards
    return Step("ruled", 0, ruled.to, cards, remedy=ruled.remedy, by=ruled.by, why=ruled.why)
