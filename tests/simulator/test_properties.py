from hypothesis import given
from hypothesis import strategies as st

from support import invariants
from support.sessions import played
from tallador.audit.hands.log_audit import audit_log
from tallador.events import codec
from tallador.projections.table import Table
from tallador.simulator.players.styles import STYLES
from tallador.simulator.session.play import SimulatedSession


@st.composite
def sessions(draw, move_seconds=15.0):
    rulebook = draw(st.sampled_from(["caba", "pba", "standard"]))
    small = draw(st.integers(1, 5))
    terms = {"small_blind": small, "big_blind": 2 * small, "short_all_ins_add_up": draw(st.booleans()), "seats": 10}
    if rulebook == "standard":
        terms |= draw(
            st.sampled_from([{}, {"ante": 1}, {"big_blind_ante": 3}, {"cap": 25}, {"rake_basis_points": 700}])
        )
    return played(
        rulebook,
        draw(st.integers(0, 10**6)),
        terms=terms,
        players=draw(st.integers(2 if rulebook == "standard" else 4, 10)),
        stack=draw(st.sampled_from([3, 11, 40, 200])),
        mix={name: draw(st.sampled_from([1.0, 0.01])) for name in STYLES},
        arrivals_per_hour=draw(st.sampled_from([3.0, 30.0])),
        move_seconds=move_seconds,
    )


@given(sessions())
def test_invariants_hold_after_every_event(night):
    table = Table()
    for event in night.table.log:
        table.apply(event)
        invariants.chips_are_conserved(table)
        invariants.no_card_appears_twice(table)
        invariants.only_what_is_offered_is_accepted(table)
    assert sum(account.won for account in table.ledger.accounts.values()) == -table.ledger.rake


@given(sessions())
def test_what_the_dealer_plays_audits_clean_and_survives_the_codec(night):
    log = night.table.log
    assert codec.decode(codec.encode(log)) == log
    audits = list(audit_log("test", log))
    assert [(audit.verdict, audit.findings) for audit in audits] == [("clean", [])] * night.table.clock.hand


@given(sessions())
def test_a_night_that_forgets_plays_and_counts_the_same(night):
    forgetful = SimulatedSession(night.recipe, forgets=True)
    forgetful.play()
    assert forgetful.commits == [night.commits[0], night.commits[-1]]
    assert (forgetful.table.log, forgetful.table.version) == (night.table.log[:1], len(night.table.log))
    assert forgetful.tally.counts() == night.tally.counts()
    for name, habits in night.tally.styles.items():
        assert forgetful.tally.styles[name].counts() == habits.counts()
