"""Simulated sessions for tests."""

from functools import cache

from tallador.db.log.read_models import whole_session
from tallador.events.chain import Chain
from tallador.projections.table import Table
from tallador.simulator.session.play import SimulatedSession
from tallador.simulator.study.plan import plan_batch


def played(rulebook, seed=1, index=1, terms=None, **settings):
    night = SimulatedSession(plan_batch(rulebook, 1, seed, terms or {}, settings).recipe(index))
    night.play()
    return night


@cache
def ordinary_logs(rulebook, count=30):
    return [played(rulebook, 7, index).table.log for index in range(1, count + 1)]


def with_fresh_hashes(session, log):
    """A log as a forger would store it."""
    chain = Chain(session)
    return whole_session(session, Table(log), [chain.commit(log[:1], "0" * 32), chain.commit(log[1:], "0" * 32)])
