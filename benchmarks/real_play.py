"""`python benchmarks/real_play.py FOLDER…` sets the styles beside real hands: VPIP, preflop raise and showdown.

Each folder of hand histories makes one row. Only whole hands of six or more players count.
"""

import sys
from collections import Counter
from pathlib import Path

from tallador.histories.detect import read_files
from tallador.histories.record import HandRecord
from tallador.simulator.session.play import SimulatedSession
from tallador.simulator.study.plan import plan_batch

LEAST_PLAYERS = 6
SESSIONS = 200
RAISES = ("raise", "bet", "bet_or_raise")


def counted(hand: HandRecord) -> Counter[str]:
    played, raised, live = set(), set(), {player.seat for player in hand.players}
    flop: set[int] = set()
    for step in hand.steps:
        if step.kind == "fold":
            live.discard(step.seat)
        elif step.kind == "board":
            flop = flop or live.copy()
        elif flop:
            continue
        elif step.kind in RAISES:
            played.add(step.seat)
            raised.add(step.seat)
        elif step.kind in ("call", "all_in") or (step.kind == "check_or_call" and (raised or step.seat != hand.big)):
            played.add(step.seat)
    showdowns = len(live) if flop and len(live) > 1 else 0
    seen = {"played": len(played), "raised": len(raised), "flops": len(flop), "showdowns": showdowns}
    return Counter(hands=1, seats=len(hand.players), **seen)


def real(folder: str | Path) -> Counter[str]:
    hands = (hand for hand in read_files([folder]) if isinstance(hand, HandRecord))
    return sum((counted(hand) for hand in hands if len(hand.players) >= LEAST_PLAYERS), Counter())


def simulated(players: int, sessions: int = SESSIONS) -> dict[str, Counter[str]]:
    """The default mix at a table that stays full."""
    plan = plan_batch("pba", sessions, 1, {}, {"players": players, "steady": True})
    styles: dict[str, Counter[str]] = {name: Counter() for name in (*plan.settings.mix, "all styles")}
    for index in range(1, sessions + 1):
        session = SimulatedSession(plan.recipe(index))
        session.play()
        for name, habits in session.tally.styles.items():
            seen = {key: getattr(habits, key) for key in ("played", "raised", "flops", "showdowns")}
            for row in (name, "all styles"):
                styles[row].update(seats=sum(habits.hands), **seen)
        styles["all styles"].update(hands=session.table.clock.hand)
    return styles


def rates(counts: Counter[str]) -> tuple[float, ...]:
    pairs = (("played", "seats"), ("raised", "seats"), ("showdowns", "flops"))
    return tuple(round(100 * counts[top] / max(1, counts[bottom]), 1) for top, bottom in pairs)


def main(folders: list[str]) -> None:
    rows = {Path(folder).name: real(folder) for folder in folders}
    rows |= {f"{name}, {players} seats": each for players in (6, 9) for name, each in simulated(players).items()}
    print("| Who | Hands | Players a hand | VPIP | Preflop raise | Showdown |\n|---|--:|--:|--:|--:|--:|")
    for name, counts in rows.items():
        size = f"{counts['hands']} | {counts['seats'] / counts['hands']:.1f}" if counts["hands"] else " | "
        print(f"| {name} | {size} | " + " | ".join(f"{rate}%" for rate in rates(counts)) + " |")


if __name__ == "__main__":
    main(sys.argv[1:])
