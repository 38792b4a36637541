"""Leads in files, and in sessions that are named one by one. Nothing is stored."""

from collections.abc import Mapping

from tallador.audit.hands.record_audit import RecordedSessions, books_for
from tallador.audit.records.recorded_session import RecordedSession
from tallador.audit.room.leads.lead import Where
from tallador.audit.room.leads.review import Gathered, Review
from tallador.audit.room.leads.stored import take_in
from tallador.db.log.integrity import Log
from tallador.db.log.read_models import Details, details_of
from tallador.db.log.search import Filters
from tallador.histories.record import HandRecord, Logged, Records, Unread, Unreadable
from tallador.projections.table import Table
from tallador.text.names import answers_to, words_of, words_of_a_table

_OF_A_BATCH = Details(None, None, 1, ())


class Inputs:
    def __init__(self, filters: Filters) -> None:
        self.unread: list[Unread] = []
        self.nothing_read = True
        self._filters = filters
        self._real, self._simulated = Gathered(False), Gathered(True)
        self._numbers: dict[RecordedSession, dict[int, int | str]] = {}  # The file's own, for each hand of a log.
        self._ended: list[RecordedSession] = []

    def add_session(self, log: Log) -> None:
        self._start_a_source()
        self._add(Table(log.events), log.id, None)

    def add_file(self, records: Records) -> None:
        self._start_a_source()
        sessions, source = RecordedSessions(self._ended.append), ""
        for hand in records:
            source = hand.source
            if isinstance(hand, Logged):
                self._add(Table(hand.events), None, source)
            elif (unread := hand if isinstance(hand, Unread) else self._play(sessions, hand)) is not None:
                sessions.close_all()
                self.unread.append(unread)
            self._add_the_ended(source)
        sessions.close_all()
        self._add_the_ended(source)

    def review(self) -> Review:
        """Unless the filters say which, of the real play, or of the simulated where there is nothing else."""
        simulated = not self._real.sessions if self._filters.simulated is None else self._filters.simulated
        self._real.simulated_left_out = self._simulated.sessions
        return (self._simulated if simulated else self._real).review(self._filters.player)

    def _start_a_source(self) -> None:
        self._real.survey.start_a_source()
        self._simulated.survey.start_a_source()

    def _play(self, sessions: RecordedSessions, hand: HandRecord) -> Unread | None:
        try:
            _, recorded = sessions.audit(hand, books_for(hand, None)[0])  # The chips go the same way under any.
        except Unreadable as problem:
            return problem.at(hand.source, hand.number, hand.line)
        self._numbers.setdefault(recorded, {}).setdefault(recorded.table.clock.hand, hand.number)
        return None

    def _add_the_ended(self, source: str) -> None:
        for recorded in self._ended:
            if (numbers := self._numbers.pop(recorded, None)) is not None:
                self._add(recorded.table, None, source, numbers)
        self._ended.clear()

    def _add(
        self, table: Table, session: str | None, source: str | None, numbers: Mapping[int, int | str] | None = None
    ) -> None:
        self.nothing_read = False
        details = details_of(table) or _OF_A_BATCH
        if table.log and _fits(self._filters, details, list(table.ledger.accounts)):
            where = Where(session, source, 0, details.opened, details.table_name, table.terms.scale)
            take_in(self._simulated if details.simulated else self._real, table.log, where, numbers)


def _fits(filters: Filters, details: Details, players: list[str]) -> bool:
    """As `find_sessions` would say, had the session been stored."""
    day, tables = (details.opened or "")[:10], [details.table_name] if details.table_name else []
    if filters.first_day and not (day and day >= filters.first_day.isoformat()):
        return False
    if filters.last_day and not (day and day <= filters.last_day.isoformat()):
        return False
    return all(
        asked is None or any(answers_to(words(name), words(asked)) for name in names)
        for asked, names, words in (
            (filters.table, tables, words_of_a_table),
            (filters.dealer, details.dealers, words_of),
            (filters.player, players, words_of),
        )
    )
