"""Checks a hand's cards against the deck that was committed for it."""

from collections.abc import Mapping, Sequence

from tallador.audit.hands.examiner import Examiner
from tallador.audit.hands.findings import Finding
from tallador.events.base import Event
from tallador.events.deck import cards_off_the_deck, commitment_to, deck_of
from tallador.events.hand import DeckCommitted
from tallador.rules.citation import Citation
from tallador.rules.floor.remedy import Remedy
from tallador.rules.messages import dealing as say
from tallador.rules.messages.remedies import NO_REMEDY
from tallador.rules.ruling import Ruling


def check_deck(examiner: Examiner, secrets: Mapping[int, str]) -> None:
    """Adds to a finished audit. No finding names a card, since whoever reads it may not be allowed to see one."""
    audit = examiner.audit
    if not isinstance(audit.hand, int):
        return
    secret = secrets.get(audit.hand)
    if secret is None:
        examiner.unchecked("deck")
        return
    fault = _fault(audit.log, audit.first, audit.last, secret)
    if fault is not None:
        version, ruling = fault
        citation = Citation(ruling, audit.terms, audit.seat_names)
        stands = Remedy("stands", NO_REMEDY.of())
        audit.findings.append(Finding(citation, "violation", None, version, version=version - 1, remedy=stands))
        audit.findings.sort(key=lambda finding: finding.version)


def _fault(log: Sequence[Event], first: int, last: int, secret: str) -> tuple[int, Ruling] | None:
    made = [
        (n, event.commitment) for n, event in enumerate(log[first - 1 : last], first) if type(event) is DeckCommitted
    ]
    version, commitment = made[0] if made else (first, None)
    if commitment != commitment_to(secret):
        return version, say.WRONG_DECK_SECRET.of()
    dealt = cards_off_the_deck(log, first, last)
    for position, ((version, card), due) in enumerate(zip(dealt, deck_of(secret), strict=False), 1):
        if card != due:
            return version, say.NOT_THE_COMMITTED_DECK.of(position=position)
    return None
