"""All that the replay page needs, made once, so that stepping asks nothing of anyone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from tallador.audit.hands.log_audit import under
from tallador.audit.hands.other_rulebook import ARGENTINE
from tallador.events.base import Event
from tallador.events.hand import ButtonMoved, HandEnded, HandStarted
from tallador.events.session import PlayerSeated, Retracted, SessionOpened
from tallador.events.visibility import as_seen
from tallador.pages.marks import dead_button_words, kind_of_mark
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.hand.reasons import why_reopened
from tallador.rules.session.button import why_dead
from tallador.text.errors import BadInput
from tallador.text.words import Lang, Text, printable
from tallador.views.chances import chances
from tallador.views.floor_narration import FLOOR_CALLS
from tallador.views.scene import Json, Names, cited, decision, hole_cards, scene, terms_card
from tallador.views.written_hand import line

MAX_EVENTS: Final = 50_000

_TOO_LONG = Text(
    "A replay page holds up to {most:count} events, and this would have {events:count}. Choose one hand.",
    "Una página de repetición admite hasta {most:count} eventos, y esta tendría {events:count}. Elegí una mano.",
)


def check_length(versions: range) -> None:
    if len(versions) > MAX_EVENTS:
        raise BadInput(_TOO_LONG.of(most=MAX_EVENTS, events=len(versions)))


def replay_frames(
    log: Sequence[Event], versions: range, lang: Lang, marks: Iterable[Json] = (), names: Names = None
) -> Json:
    """Each frame holds only what its event changed. Nothing is hidden here: mask the log first."""
    camera = _Camera(log, versions.start, lang, names)
    frames = list(_changes(camera.shoot(log[version - 1]) for version in versions))
    found = [mark for mark in marks if mark["version"] in versions]
    untimed = {"untimed": True} if _is_imported(log) and not log[-1].at else {}  # It has no clock to show.
    return {
        "terms": terms_card(camera.table.terms, lang) | _seats_used(log[: versions[-1]]) | untimed,
        "first": versions.start,
        "frames": frames,
        "hands": camera.hands,
        "marks": sorted([*camera.marks, *found], key=lambda mark: mark["version"]),
    }


def _seats_used(log: Sequence[Event]) -> Json:
    """A record seldom gives the table's size, so it is drawn no larger than its players need."""
    seats = [event.seat for event in log if isinstance(event, PlayerSeated | ButtonMoved)]
    return {"seats": max(2, *seats)} if _is_imported(log) and seats else {}


def _is_imported(log: Sequence[Event]) -> bool:
    return isinstance(log[0], SessionOpened) and log[0].origin.kind == "imported"


def _changes(frames: Iterable[Json]) -> Iterator[Json]:
    last: Json = {}
    for frame in frames:
        yield {key: value for key, value in frame.items() if key not in last or last[key] != value}
        last = frame


class _Camera:
    """Follows the table three ways: as it is, as the rail sees it, and under the other rulebooks."""

    def __init__(self, log: Sequence[Event], first: int, lang: Lang, names: Names) -> None:
        self.table = Table(log[: first - 1])
        self.hands: list[Json] = []
        self.marks: list[Json] = []
        self._lang: Lang = lang
        self._names = names
        self._log = log
        self._why_dead: list[Citation] = []
        self._rail = Table(as_seen(event, None) for event in log[: first - 1])
        own = Table(log[:1]).terms.rulebook
        opening = [under(log[:1], book.name)[0] for book in ARGENTINE if book.name != own]
        self._others = [Table([event, *log[1 : first - 1]]) for event in opening]

    def shoot(self, event: Event) -> Json:
        table, lang, public = self.table, self._lang, as_seen(event, None)
        said = line(event, table, lang, self._names)
        if public != event and "cards" in said:
            said |= {"owner": getattr(event, "seat", None), "public": line(public, self._rail, lang, self._names)}
        if kind := kind_of_mark(event, table):
            words = dead_button_words(said["text"], self._why_dead, lang) if kind == "dead_button" else {}
            self.marks.append({"version": table.version + 1, "kind": kind, "text": said["text"]} | words)
        if isinstance(event, HandStarted | ButtonMoved):
            self._why_dead = self._reasons_for_the_button() if isinstance(event, HandStarted) else []
        table.apply(event)
        self._rail.apply(public)
        for other in self._others if table.version > 1 else ():
            other.apply(event)
        self._note_hand(event)
        frame = scene(table, lang, self._names)
        return frame | {"line": said, "public": self._public(), "others": self._elsewhere(frame["turn"])}

    def _public(self) -> Json:
        rail = self._rail
        return {
            "cards": {seat: hole_cards(rail, seat) for seat in rail.cards.shown},
            "chances": chances(rail) is not None,
        }

    def _reasons_for_the_button(self) -> list[Citation]:
        """They are asked for before the hand starts, while the table still knows who came and went."""
        moved = next(iter(self._log[self.table.version + 1 : self.table.version + 2]), None)
        reasons = why_dead(self.table, moved.seat, moved.small) if isinstance(moved, ButtonMoved) else []
        return [Citation(reason, self.table.terms, self._names) for reason in reasons]

    def _elsewhere(self, turn: Json | None) -> list[Json]:
        if turn is None:
            return []
        rulings = [(other, decision(other, self._lang, self._names)) for other in self._others]
        return [self._beside(turn, other, ruling) for other, ruling in rulings if ruling is not None]

    def _beside(self, turn: Json, other: Table, ruling: Json) -> Json:
        if ruling["ways"] == turn["ways"]:
            return {"rulebook": ruling["rulebook"], "same": True}
        table, seat = self.table, turn["seat"]
        reasons = why_reopened(table, seat) if other.reopen.status(seat) == "closed" else []
        return ruling | {"why_here": [cited(Citation(each, table.terms, self._names), self._lang) for each in reasons]}

    def _note_hand(self, event: Event) -> None:
        table = self.table
        if isinstance(event, HandStarted):
            self.hands.append({"number": event.number, "first": table.version, "before": self._stacks()})
        elif self.hands and isinstance(event, HandEnded):
            self.hands[-1] |= {"last": table.version, "after": self._stacks()}
        elif self.hands and isinstance(event, Retracted) and event.to_version < self.hands[-1]["first"]:
            self.hands.pop()
        elif type(event) in FLOOR_CALLS:
            return
        if self.hands and table.turn.in_hand and not table.turn.moves and table.turn.street == "preflop":
            self.hands[-1]["dealt"] = table.version  # Where the hand is opened: cards out, nobody has acted.

    def _stacks(self) -> list[tuple[str, int]]:
        seats = self.table.seats
        return [(printable(seats.player(seat)), seats.stack(seat)) for seat in seats.occupied]
