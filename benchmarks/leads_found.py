"""`python benchmarks/leads_found.py MONTHS FIRST_SEED [honest]` counts what `leads` finds in a simulated room.

A month with pairs in league is looked at twice: with every card, and with only those that were shown. The pairs are
known from the settings, which the search never reads.
"""

import sys
from collections import Counter

from tallador.audit.room.leads.lead import Lead, Where
from tallador.audit.room.leads.review import Gathered
from tallador.audit.room.leads.stored import take_in
from tallador.events.visibility import as_seen
from tallador.simulator.session.play import SimulatedSession
from tallador.simulator.session.regulars import Regular
from tallador.simulator.study.plan import Plan, plan_batch

SESSIONS = 833  # A twelfth of a room's year of 10,000.
REGULARS = 300
PAIRS = 10  # Of each kind.
TERMS = {"small_blind": 500, "big_blind": 1000, "chip": 100}

Accusation = tuple[str, tuple[str, ...]]


def month(seed: int, pairs: int) -> Plan:
    return plan_batch(
        "caba", SESSIONS, seed, TERMS, {"regulars": REGULARS, "dumping_pairs": pairs, "soft_pairs": pairs}
    )


def in_league(plan: Plan) -> set[Accusation]:
    people = [Regular(plan.settings, plan.seed, number) for number in range(1, REGULARS + 1)]
    return {
        accusation("chip_dumping" if first.part == "gives" else "soft_play", (first.name, second.name))
        for first, second in zip(people[::2], people[1::2], strict=True)
        if first.part is not None
    }


def accusation(kind: str, players: tuple[str, ...]) -> Accusation:
    """A lead on dumping counts only if it has the giver and the taker the right way round."""
    return kind, players if kind == "chip_dumping" else tuple(sorted(players))


def leads_of(plan: Plan) -> dict[str, list[Lead]]:
    views = {"every card": Gathered(simulated=True)}
    if plan.settings.dumping_pairs:
        views["shown cards"] = Gathered(simulated=True)
    for index in range(1, plan.sessions + 1):
        session = SimulatedSession(plan.recipe(index))
        session.play()
        log, where = session.table.log, Where(session.session_id, None, 0, None, None, 0)
        for cards, gathered in views.items():
            take_in(gathered, log if cards == "every card" else [as_seen(event, None) for event in log], where)
    return {cards: gathered.survey.leads() for cards, gathered in views.items()}


def counted(leads: list[Lead], guilty: set[Accusation]) -> Counter[str]:
    accused = {accusation(lead.kind, lead.players) for lead in leads}
    couples = {frozenset(players) for _, players in guilty}
    counts = Counter(f"{kind} pairs" for kind, _ in guilty) + Counter(f"{kind} found" for kind, _ in guilty & accused)
    counts["leads on honest pairs"] = sum(frozenset(players) not in couples for _, players in accused)
    return counts


def main(months: int, first_seed: int, pairs: int) -> None:
    totals: dict[str, Counter[str]] = {}
    for seed in range(first_seed, first_seed + months):
        plan = month(seed, pairs)
        for cards, leads in leads_of(plan).items():
            totals.setdefault(cards, Counter()).update(counted(leads, in_league(plan)))
            print(f"Seeds {first_seed} to {seed}, {cards}: {dict(sorted(totals[cards].items()))}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), 0 if sys.argv[3:] == ["honest"] else PAIRS)
