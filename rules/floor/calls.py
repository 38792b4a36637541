"""Calling the floor, and applying a remedy. `decide` never mends a move by itself: each remedy is a command."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from tallador.events import incidents
from tallador.events.base import Event
from tallador.events.dispute import MAX_REASON
from tallador.events.floor import ErrorNoticed, FloorCalled, FloorRuled, MatterRaised, RemedyKind
from tallador.events.incidents import Incident
from tallador.events.limits import MAX_NAME
from tallador.events.session import SessionOpened
from tallador.projections.table import Table
from tallador.rules.commands import ApplyRemedy, CallFloor, Notice, RaiseMatter
from tallador.rules.floor import chips_and_words, deal_errors, hidden_chip, lost_cards, out_of_turn, street_errors
from tallador.rules.floor.remedy import FloorRuling, Remedy
from tallador.rules.messages import dealing, session
from tallador.rules.messages import floor as say
from tallador.rules.ruling import Ruling
from tallador.text.words import printable


class _Rules(NamedTuple):
    faults: Callable[[Table, Any], list[Ruling]]  # Why it cannot have happened.
    ruling: Callable[[Table, Any], FloorRuling]
    carry_out: Callable[[Table, Any, ApplyRemedy, int], list[Event]]
    remedies: tuple[RemedyKind, ...]  # What can be done about it, rightly or not, beside those below.


_FOR_ANY_INCIDENT: Final = ("stands", "misdeal", "void")


def _none(*_: object) -> list[Any]:
    return []


_RULES: Final[dict[type[Incident], _Rules]] = {
    incidents.ChipsAndWords: _Rules(
        chips_and_words.faults,
        chips_and_words.ruling,
        chips_and_words.carry_out,
        ("call", "raise", "check", "dead_hand"),
    ),
    incidents.OutOfTurn: _Rules(
        out_of_turn.faults, out_of_turn.ruling, out_of_turn.carry_out, ("back_up", "binding", "released", "dead_hand")
    ),
    incidents.BadDeal: _Rules(
        deal_errors.bad_deal_faults, deal_errors.bad_deal_ruling, deal_errors.mend_bad_deal, ("dead_hand",)
    ),
    incidents.ExposedCard: _Rules(
        deal_errors.exposure_faults, deal_errors.exposure_ruling, deal_errors.mend_exposure, ("replace_card",)
    ),
    incidents.DuplicateCard: _Rules(_none, deal_errors.duplicate_ruling, _none, ()),
    incidents.MisplacedButton: _Rules(
        deal_errors.button_faults, deal_errors.button_ruling, deal_errors.mend_button, ()
    ),
    incidents.EarlyStreet: _Rules(
        street_errors.early_faults, street_errors.early_ruling, street_errors.mend_early, ("redeal",)
    ),
    incidents.BadStreet: _Rules(
        street_errors.bad_street_faults,
        street_errors.bad_street_ruling,
        street_errors.mend_bad_street,
        ("redeal", "scramble"),
    ),
    incidents.LostCards: _Rules(lost_cards.faults, lost_cards.ruling, lost_cards.carry_out, ("dead_hand",)),
    incidents.HiddenChip: _Rules(hidden_chip.faults, hidden_chip.ruling, hidden_chip.carry_out, ("raise",)),
}


def ruling_on(table: Table, incident: Incident) -> FloorRuling:
    """What the floor would say to this, if `judge` takes the call."""
    return _RULES[type(incident)].ruling(table, incident)


def floor_awaited(table: Table) -> bool:
    return table.floor.incident is not None or out_of_turn.ripe_move(table) is not None


def ruling_due(table: Table) -> FloorRuling | None:
    """The ruling that the table is waiting to have applied."""
    if table.floor.incident is not None:
        return ruling_on(table, table.floor.incident)
    held = out_of_turn.ripe_move(table)
    return None if held is None else out_of_turn.held_ruling(table, held)


def _origin(table: Table) -> str:
    opening = table.log[0]
    assert isinstance(opening, SessionOpened)
    return opening.origin.kind


def judge_call(table: Table, command: CallFloor, at: int) -> list[Ruling]:
    if _origin(table) in ("dealt", "simulated"):
        return [say.DEALT_BY_TALLADOR.of()]
    if not table.turn.in_hand:
        return [session.NO_HAND.of()]
    causes = _RULES[type(command.incident)].faults(table, command.incident)
    return [say.CANNOT_BE.of(cause=causes[0].phrase, seat=causes[0].seat)] if causes else []


def record_call(table: Table, command: CallFloor, at: int) -> list[Event]:
    return [FloorCalled(at, command.incident)]


def record_notice(table: Table, command: Notice, at: int) -> list[Event]:
    return [ErrorNoticed(at)]


def judge_matter(table: Table, command: RaiseMatter, at: int) -> list[Ruling]:
    return [say.NOT_COVERED.of(matter=say.MATTERS[command.matter])]


def record_matter(table: Table, command: RaiseMatter, at: int) -> list[Event]:
    return [MatterRaised(at, command.matter)]


def judge_remedy(table: Table, command: ApplyRemedy, at: int) -> list[Ruling]:
    due = ruling_due(table)
    if due is None:
        return [say.NOTHING_TO_RULE_ON.of()]
    if len(command.by) > MAX_NAME or len(command.why) > MAX_REASON or printable(command.by) != command.by:
        return [say.SIGNATURE_TOO_LONG.of(name=MAX_NAME, reason=MAX_REASON)]
    if command.kind is None and due.remedy.choices:
        return [say.FLOOR_MUST_CHOOSE.of()]
    command = _filled_in(command, due.remedy)
    incident = table.floor.incident
    possible = ("binding", "released") if incident is None else (*_RULES[type(incident)].remedies, *_FOR_ANY_INCIDENT)
    if command.kind not in possible:
        return [say.REMEDY_DOES_NOT_FIT.of(applied=say.REMEDY_NAMES[command.kind or "stands"])]
    faults = _card_faults(table, command)
    if due.remedy.choices and _origin(table) == "recorded" and not (command.by.strip() and command.why.strip()):
        faults.append(say.FLOOR_MUST_SIGN.of())
    if not is_right(command, due.remedy):
        applied = say.REMEDY_NAMES[command.kind or "stands"]
        named = say.RAISE_TO.of(to=command.to) if command.kind == "raise" and command.to else applied
        faults.append(say.WRONG_REMEDY.of(applied=named, due=due.remedy.words.phrase))
    return faults


def is_right(command: ApplyRemedy, due: Remedy) -> bool:
    return any(command.kind in (None, way.kind) and command.to in (None, way.to) for way in due.ways)


def _filled_in(command: ApplyRemedy, due: Remedy) -> ApplyRemedy:
    """With the kind and the total that are due, where it leaves them out."""
    kind = command.kind or due.kind
    to = next((way.to for way in due.ways if way.kind == kind), None) if command.to is None else command.to
    return replace(command, kind=kind, to=to)


def _card_faults(table: Table, command: ApplyRemedy) -> list[Ruling]:
    incident = table.floor.incident
    if command.kind == "scramble" and isinstance(incident, incidents.BadStreet):
        if incident.street != "flop":
            return [say.REMEDY_DOES_NOT_FIT.of(applied=say.REMEDY_NAMES["scramble"])]
        return street_errors.scramble_faults(table, incident, command)
    if command.kind == "replace_card" and isinstance(incident, incidents.ExposedCard):
        if len(command.cards) > 1:
            return [say.SO_MANY_CARDS.of(due=1, cards=len(command.cards))]
        exposed = () if table.cards.seen(incident.card) else (incident.card,)
        return [dealing.DUPLICATE.of(card=card) for card in table.cards.repeats((*exposed, *command.cards))]
    return [say.SO_MANY_CARDS.of(due=0, cards=len(command.cards))] if command.cards else []


def record_remedy(table: Table, command: ApplyRemedy, at: int) -> list[Event]:
    due = ruling_due(table)
    assert due is not None
    command = _filled_in(command, due.remedy)
    kind = command.kind or "stands"
    seat = next((way.seat for way in due.remedy.ways if way.kind == kind), due.remedy.seat)

    def ruled(events: int) -> FloorRuled:
        return FloorRuled(at, due.finding.rule, kind, events, seat, command.to, command.by, command.why)

    # What is taken back is named by version, so the rest is worked out with the ruling already in its place.
    held, after = out_of_turn.ripe_move(table), table.copy()
    after.apply(ruled(0))
    if table.floor.incident is not None:
        events = _carried_out(after, table.floor.incident, command, at)
    else:
        assert held is not None
        events = out_of_turn.carry_out_held(after, held, command, at)
    return [ruled(len(events)), *events]


def _carried_out(table: Table, incident: Incident, command: ApplyRemedy, at: int) -> list[Event]:
    if command.kind == "misdeal":
        return deal_errors.misdeal(table, at, incident.due if isinstance(incident, incidents.MisplacedButton) else None)
    if command.kind == "void":
        return deal_errors.void(table, at)
    return _RULES[type(incident)].carry_out(table, incident, command, at)
