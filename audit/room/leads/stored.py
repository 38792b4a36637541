"""Leads in stored sessions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tallador.audit.room.leads.lead import Where
from tallador.audit.room.leads.played_hands import hands_played
from tallador.audit.room.leads.review import Gathered, Review
from tallador.audit.room.selection import select_sessions
from tallador.db.log.integrity import checked
from tallador.db.log.search import Filters, find_sessions
from tallador.db.log.store import Store
from tallador.events.base import Event
from tallador.events.commit import BrokenChain
from tallador.events.session import SessionEnded, SessionOpened
from tallador.events.visibility import as_seen
from tallador.projections.retraction import standing_versions
from tallador.text.errors import BadInput
from tallador.text.words import Text

_TOO_MANY = Text(
    "That is more than {most:count} hands, the most that are looked at in one go. Choose a shorter period.",
    "Son más de {most:count} manos, el máximo que se revisa de una vez. Elegí un período más corto.",
)


def review_stored(store: Store, filters: Filters, most_hands: int | None = None) -> Review:
    """Unless the filters say which, it is the real play, or the simulated where they find nothing else."""
    simulated = filters.simulated
    if simulated is None:
        simulated = next(find_sessions(store, replace(filters, simulated=False)), None) is None
    gathered, chosen, hands = Gathered(simulated), [], 0
    for found in find_sessions(store, filters):
        if found.simulated != simulated:
            gathered.simulated_left_out += 1
        elif found.row.kept == "summary":
            gathered.summaries += 1
        else:
            chosen.append(Where(found.row.id, None, 0, found.opened, found.table, found.row.scale))
            hands += found.row.hands
            if most_hands is not None and hands > most_hands:
                raise BadInput(_TOO_MANY.of(most=most_hands))
    told_again = {
        each.id: each.hands for each, _ in select_sessions(store, replace(filters, simulated=simulated)).set_aside
    }
    for where in sorted(chosen, key=lambda where: where.opened or ""):
        if where.session in told_again:
            gathered.survey.repeated += told_again[where.session]
            continue
        gathered.survey.start_a_source()
        try:
            take_in(gathered, checked(store.read(where.session or "")).events, where)
        except BrokenChain as broken:
            gathered.broken.append(broken)
    return gathered.review(filters.players)


def take_in(
    gathered: Gathered, log: Sequence[Event], where: Where, numbers: Mapping[int, int | str] | None = None
) -> None:
    """`numbers` are a file's own for the hands of the log."""
    opening = log[0]
    assert isinstance(opening, SessionOpened)
    if opening.origin.kind in ("dealt", "recorded") and not _has_ended(log):
        # Even a lead that named no card would tell something of them, so they never reach the survey.
        log = [as_seen(event, None) for event in log]
        gathered.running += 1
    gathered.sessions += 1
    gathered.survey.add(
        (hand, where._replace(hand=(numbers or {}).get(hand.number, hand.number), scale=opening.terms.scale))
        for hand in hands_played(log, opening.terms.big_blind)
    )


def _has_ended(log: Sequence[Event]) -> bool:
    return any(isinstance(log[version - 1], SessionEnded) for version in standing_versions(log))
