"""A little of each job, run on the freshly built engine so that gcc learns which branches are taken.

Its argument is the folder that holds that build. It may import only what `build-system.requires` installs.
"""

import sys
from io import BytesIO


def train(rounds: int = 20) -> int:
    """A round is a session of each mix of players. Returns how many hands were audited clean."""
    from tallador.audit.auditor import audit_records
    from tallador.audit.formats.detect import read_stream
    from tallador.audit.formats.phh_writer import write_phh
    from tallador.audit.formats.stars_writer import write_stars
    from tallador.audit.played import played_hands
    from tallador.events.chain import Chain
    from tallador.events.terms import Terms
    from tallador.projections.hands import hands_in
    from tallador.projections.table import Table
    from tallador.rules.rulebooks import CABA, PBA
    from tallador.rules.terms import defaults_of
    from tallador.simulator.night import Night
    from tallador.simulator.settings import Recipe, Settings
    from tallador.simulator.styles import STYLES

    tables = [Terms(**defaults_of(PBA), seat_fee=10), Terms(**defaults_of(CABA), rake_basis_points=500)]
    mixes = [Settings(), *[Settings(mix={name: 1.0}) for name in STYLES]]
    clean = 0
    for index in range(1, rounds * len(mixes) + 1):
        only_played = index > 4 * len(mixes)  # The other jobs take longer, and need fewer sessions.
        night = Night(Recipe(tables[index % 2], mixes[index % len(mixes)], 1, index), forgets=only_played)
        night.play()
        if only_played:
            continue
        chain, replayed = Chain(night.session_id), Table()
        for commit in night.commits:
            replayed.extend(chain.follow(commit))
        hands_in(replayed.log)
        phh = "".join(write_phh(played_hands(night.session_id, replayed.log)))
        # Other people's PHH files have none of the fields that tie our hands into a session.
        lone = "\n".join(line for line in phh.splitlines() if not line.startswith("_"))
        for history in (phh, lone, "".join(write_stars(played_hands(night.session_id, replayed.log)))):
            audits = audit_records(read_stream("training", BytesIO(history.encode())))
            clean += sum(audit.verdict == "clean" for audit in audits)
    return clean


if __name__ == "__main__":
    sys.path.insert(0, sys.argv[1])
    sys.exit(not train())
