"""Takes in the hands of a period, and finds its leads. It reads moves, cards and names, and nothing else."""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from tallador.audit.room.leads.chance import among_many
from tallador.audit.room.leads.dumping import Loss, LossTest, loss_tests, losses_in
from tallador.audit.room.leads.flows import Flows
from tallador.audit.room.leads.lead import Kind, Lead, Pair, Where
from tallador.audit.room.leads.played_hands import PlayedHand
from tallador.audit.room.leads.single_hands import SingleHands
from tallador.audit.room.leads.soft_play import CheckDownTest, Duel, duel_in
from tallador.text.names import words_of

WORTH_A_LOOK: Final = 1 / 50  # How often an honest period may raise a lead from its counts.


class Survey:
    def __init__(self) -> None:
        self.hands = 0
        self.with_all_cards = 0
        self.unfinished = 0
        self.repeated = 0
        self.single_hands = SingleHands()
        self.flows = Flows()
        self._losses: list[Loss] = []
        self._duels: list[Duel] = []
        self._spelt: dict[tuple[str, ...], str] = {}
        self._people: dict[str, str] = {}
        self._tables: set[frozenset[str]] = set()
        self._copies: Counter[int] = Counter()  # Of each hand, the most that one file or session has held.
        self._copies_here: Counter[int] = Counter()

    def start_a_source(self) -> None:
        """A file or a session. A hand that an earlier one held counts once, or a copy would pass for a habit."""
        self._copies_here.clear()

    def add(self, hands: Iterable[tuple[PlayedHand, Where]]) -> None:
        written: dict[int, str] = {}
        people: dict[int, str] = {}
        for hand, where in hands:
            if hand.names != written:
                written, people = hand.names, self._recognised(hand.names)
            hand.names = people
            mark = hash((hand.fingerprint(), (where.opened or "")[:10]))
            self._copies_here[mark] += 1
            if self._copies_here[mark] <= self._copies[mark]:
                self.repeated += 1
                continue
            self._copies[mark] += 1
            self.hands += 1
            self.with_all_cards += hand.all_cards_known
            self.unfinished += not hand.net
            self._tables.add(frozenset(hand.names.values()))
            self._losses += losses_in(hand, where)
            if (duel := duel_in(hand, where)) is not None:
                self._duels.append(duel)
            self.single_hands.watch(hand, where)
            self.flows.watch(hand, where)

    def _recognised(self, names: dict[int, str]) -> dict[int, str]:
        """Lucía and LUCIA are one person, unless they are dealt into the same hand."""
        for name in names.values():
            if name not in self._people:
                self._people[name] = self._spelt.setdefault(words_of(name), name)
        for people in ({seat: self._people[name] for seat, name in names.items()}, names):
            if len(set(people.values())) == len(people):
                return people
        return {seat: f"{name} ({seat})" for seat, name in names.items()}

    @property
    def players(self) -> int:
        return len(frozenset().union(*self._tables))

    @property
    def pairs(self) -> int:
        """Those who were dealt into a hand together."""
        met: dict[str, set[str]] = {}
        for table in self._tables:
            for name in table:
                met.setdefault(name, set()).update(table)
        return sum(len(others) - 1 for others in met.values()) // 2

    def leads(self, most: float = WORTH_A_LOOK) -> list[Lead]:
        """Strongest first, and last those that rest on single hands."""
        tests: list[LossTest | CheckDownTest] = [*loss_tests(self._losses), CheckDownTest(self._duels)]
        found = [
            lead
            for test in tests  # Each may use up an equal part of `most`.
            for (pair, count), chance in among_many(test.counts(), test.times_expected, most / len(tests))
            if (lead := test.lead(pair, count, chance * len(tests))) is not None
        ]
        found.sort(key=lambda lead: (lead.chance, -lead.chips, lead.players))
        strongest: dict[tuple[Kind, Pair], Lead] = {}
        for lead in found:
            strongest.setdefault((lead.kind, lead.players), lead)
        alone = []
        for lead in sorted(self.single_hands.leads(), key=lambda lead: (-lead.chips, lead.players)):
            if (counted := strongest.get((lead.kind, lead.players))) is None:
                alone.append(lead)
            else:
                strongest[lead.kind, lead.players] = counted._replace(blatant=lead.hands)
        return [*strongest.values(), *alone]
