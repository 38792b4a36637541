"""The sessions in files, for a question that is asked of many hands at once. Nothing is stored."""

from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple

from tallador.audit.hands.record_audit import RecordedSessions, books_for
from tallador.audit.records.recorded_session import RecordedSession
from tallador.db.log.read_models import Details, details_of
from tallador.db.log.search import Filters, fits_name
from tallador.histories.record import HandRecord, Logged, Records, Unread, Unreadable
from tallador.projections.table import Table
from tallador.text.names import words_of, words_of_a_table

_OF_A_BATCH: Final = Details(None, None, 1, ())


class GivenLog(NamedTuple):
    table: Table
    session: str | None = None  # For a stored one.
    source: str | None = None  # For one in a file.
    numbers: Mapping[int, int | str] | None = None  # The file's own, for each hand of the log.

    @property
    def details(self) -> Details:
        return details_of(self.table) or _OF_A_BATCH

    def fits(self, filters: Filters) -> bool:
        """As `find_sessions` would say, had the session been stored."""
        details = self.details
        day, tables = (details.opened or "")[:10], [details.table_name] if details.table_name else []
        if filters.first_day and not (day and day >= filters.first_day.isoformat()):
            return False
        if filters.last_day and not (day and day <= filters.last_day.isoformat()):
            return False
        return all(
            asked is None or any(fits_name(name, asked, words) for name in names)
            for asked, names, words in (
                (filters.table, tables, words_of_a_table),
                (filters.dealer, details.dealers, words_of),
                *((player, list(self.table.ledger.accounts), words_of) for player in filters.players),
            )
        )


class FileOfLogs:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._ended: list[RecordedSession] = []
        self._sessions = RecordedSessions(self._ended.append)
        self._numbers: dict[RecordedSession, dict[int, int | str]] = {}

    def __iter__(self) -> Iterator[GivenLog | Unread]:
        source = ""
        for hand in self._records:
            source = hand.source
            if isinstance(hand, Logged):
                yield GivenLog(Table(hand.events), None, source)
            elif (unread := hand if isinstance(hand, Unread) else self._play(hand)) is not None:
                self._sessions.close_all()
                yield unread
            yield from self._those_ended(source)
        self._sessions.close_all()
        yield from self._those_ended(source)

    def _play(self, hand: HandRecord) -> Unread | None:
        try:
            _, recorded = self._sessions.audit(hand, books_for(hand, None)[0])  # The chips go the same way under any.
        except Unreadable as problem:
            return problem.at(hand.source, hand.number, hand.line)
        self._numbers.setdefault(recorded, {}).setdefault(recorded.table.clock.hand, hand.number)
        return None

    def _those_ended(self, source: str) -> Iterator[GivenLog]:
        for recorded in self._ended:
            if (numbers := self._numbers.pop(recorded, None)) is not None and recorded.table.log:
                yield GivenLog(recorded.table, None, source, numbers)
        self._ended.clear()
