"""The files and sessions that a command names, as logs. What cannot be read is said as it is met."""

from collections.abc import Iterable, Iterator, Sequence

from tallador.audit.room.given_logs import FileOfLogs, GivenLog
from tallador.cli.common import names_a_session, open_store
from tallador.cli.hands import say_skipped
from tallador.cli.language import LANGUAGE
from tallador.cli.output import print_error
from tallador.histories.detect import files_named, read_files
from tallador.histories.record import Unread
from tallador.projections.table import Table
from tallador.simulator.session.from_seed import load
from tallador.text.errors import located


class Named:
    def __init__(self, names: Sequence[str], db: str) -> None:
        self._names, self._db = names, db
        self._logs = self._unreadable = 0

    def __iter__(self) -> Iterator[Iterator[GivenLog]]:
        """A file or a session at a time."""
        for name in self._names:
            if names_a_session(name):
                with open_store(self._db) as store:
                    log = load(store, name)
                yield self._counted([GivenLog(Table(log.events), log.id)])
            else:
                for file in files_named([name], say_skipped):
                    yield self._counted(FileOfLogs(read_files([file], say_skipped)))

    def _counted(self, logs: Iterable[GivenLog | Unread]) -> Iterator[GivenLog]:
        for each in logs:
            if isinstance(each, Unread):
                self._unreadable += each.verdict == "unreadable"
                print_error(located(each.source, each.line, each.cause).say(LANGUAGE.get()))
            else:
                self._logs += 1
                yield each

    @property
    def exit_code(self) -> int:
        return 2 if self._unreadable or (self._names and not self._logs) else 0
