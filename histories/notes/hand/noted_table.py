"""What one hand of notes leaves to the next."""

from tallador.events.limits import MAX_SEATS
from tallador.histories.notes.hand import settings as notes_settings
from tallador.histories.notes.hand.doubts import at_its_line
from tallador.histories.notes.hand.occasion import Occasion
from tallador.histories.notes.hand.settings import CLOCK, Settings
from tallador.histories.notes.language.statement import Statement
from tallador.histories.notes.seating.seats import Seating
from tallador.histories.record import HandRecord
from tallador.histories.record_builder import in_chips
from tallador.histories.values import name_in


class NotedTable:
    def __init__(self) -> None:
        self.settings = Settings()
        self.seating = Seating()
        self.occasion = Occasion()
        self.sessions = 0
        self.begun = False
        self.listed = False  # The hand before listed its players, so the next may lean on it.
        self.number: int | None = None

    def take_settings(
        self, hand: HandRecord, block: list[Statement], head: list[Statement], number: int | None
    ) -> None:
        """Even from a hand that cannot be read, since the hands after it need them."""
        settings = self.settings
        before = (settings.table.lower(), settings.rulebook, settings.opened_at)
        for said in block:
            with at_its_line(said):
                if said.kind in notes_settings.KINDS and not said.who and not said.mood:
                    settings.take(said)
                    self.sessions += said.kind == "table" and (said.way == "new" or not said.text)
                elif said.kind == "rake" and said.text and not said.mood:
                    settings.rate(said.text)
        for said in head:
            clock = CLOCK.search(said.text) if said.kind == "hand" else None
            if said.kind == "time" or clock:
                with at_its_line(said):
                    hand.at = settings.time(clock[0] if clock else said.text)
        self.sessions += before != (settings.table.lower(), settings.rulebook, settings.opened_at)
        skipped = number is not None and self.number is not None and number != self.number + 1
        hand.gaps_likely = any(said.kind == "gap" for said in head)
        self.sessions += skipped and not hand.gaps_likely
        self.number = number

    def give_terms(self, hand: HandRecord) -> None:
        settings = self.settings
        hand.rulebook, hand.opened_at = settings.rulebook, settings.opened_at
        hand.session, hand.table = str(self.sessions), name_in(settings.table)
        if hand.fees and "seat_fee" not in settings.terms:
            settings.amounts.setdefault("seat_fee", max(hand.fees.values()))
        hand.terms = dict(settings.amounts)
        hand.rake_basis_points = settings.rake_basis_points
        in_chips(hand, settings.terms.get("scale", settings.scale), exact="scale" in settings.terms)
        settings.scale, self.begun = hand.terms["scale"], True
        hand.terms = {"seats": MAX_SEATS, **settings.terms, **hand.terms}
        if any(player.seat > hand.terms["seats"] for player in hand.players + hand.waiting):
            hand.terms["seats"] = MAX_SEATS
