"""Leads in files, and in sessions that are named one by one."""

from collections.abc import Iterable

from tallador.audit.room.given_logs import GivenLog
from tallador.audit.room.leads.lead import Where
from tallador.audit.room.leads.review import Gathered, Review
from tallador.audit.room.leads.stored import take_in
from tallador.db.log.search import Filters


def review_given(sources: Iterable[Iterable[GivenLog]], filters: Filters) -> Review:
    """Unless the filters say which, it is the real play, or the simulated where there is nothing else."""
    real, simulated = Gathered(simulated=False), Gathered(simulated=True)
    for logs in sources:
        real.survey.start_a_source()
        simulated.survey.start_a_source()
        for log in logs:
            if log.fits(filters):
                details = log.details
                where = Where(log.session, log.source, 0, details.opened, details.table_name, log.table.terms.scale)
                take_in(simulated if details.simulated else real, log.table.log, where, log.numbers)
    real.simulated_left_out = simulated.sessions
    of_simulated = not real.sessions if filters.simulated is None else filters.simulated
    return (simulated if of_simulated else real).review(filters.players)
