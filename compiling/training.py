"""A little of each job, run during the build to learn which functions and branches are used.

Its arguments are the folder that holds the package, then those of `train`.
It may import only what `build-system.requires` installs.
"""

import sys
from io import BytesIO
from itertools import islice


def train(rounds: int = 20, hands: int = 100) -> int:
    """A round is a session of each mix of players. Of some, `hands` are audited. Returns how many were clean."""
    from tallador.audit.hands.record_audit import audit_records
    from tallador.events.chain import Chain
    from tallador.events.opening.rulebooks import CABA, PBA
    from tallador.events.opening.terms import Terms
    from tallador.histories.detect import read_stream
    from tallador.histories.phh.writer import write_phh
    from tallador.histories.session_hands import hands_of_session
    from tallador.histories.stars.writer import write_stars
    from tallador.projections.hands import hands_in
    from tallador.projections.table import Table
    from tallador.simulator.players.styles import STYLES
    from tallador.simulator.session.play import SimulatedSession
    from tallador.simulator.session.settings import Recipe, Settings

    tables = [Terms(**PBA.default_terms(), seat_fee=10), Terms(**CABA.default_terms(), rake_basis_points=500)]
    mixes = [Settings(), *[Settings(mix={name: 1.0}) for name in STYLES]]
    clean = 0
    for index in range(1, rounds * len(mixes) + 1):
        recipe = Recipe(tables[index % 2], mixes[index % len(mixes)], 1, index)
        SimulatedSession(recipe, forgets=True).play()
        if index > 2 * len(mixes):  # The other jobs take longer, and need fewer sessions.
            continue
        session = SimulatedSession(recipe)
        session.play()
        chain, replayed = Chain(session.session_id), Table()
        for commit in session.commits:
            events = chain.follow(commit)
            replayed.extend(events)
            hands_in(events)  # Once for the session would be too few calls to count as busy.
        first = list(islice(hands_of_session(session.session_id, replayed.log), hands))
        phh = "".join(write_phh(first))
        # Other people's PHH files have none of the fields that tie our hands into a session.
        lone = "\n".join(line for line in phh.splitlines() if not line.startswith("_"))
        for history in (phh, lone, "".join(write_stars(first))):
            audits = audit_records(read_stream("training", BytesIO(history.encode())))
            clean += sum(audit.verdict == "clean" for audit in audits)
    return clean


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    sys.exit(not train(*map(int, sys.argv[2:])))
