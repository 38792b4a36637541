"""From the files or the session named on the command line to audited hands."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tallador.cli.bilingual import option
from tallador.cli.common import RULEBOOK, names_a_session, open_store
from tallador.cli.language import LANGUAGE
from tallador.cli.output import print_error
from tallador.text.errors import BadInput
from tallador.text.words import Text

if TYPE_CHECKING:
    from tallador.audit.hands.findings import HandAudit
    from tallador.events.opening.rulebooks import Book
    from tallador.histories.record import Unread

_NO_SUCH_HAND = Text("There is no hand {hand} in {names:and}.", "No hay ninguna mano {hand} en {names:and}.")

hand_option = option("--hand", metavar="N", en="Only this hand.", es="Solo esta mano.")
rulebook_option = option(
    "--rulebook",
    type=RULEBOOK,
    en="Judge by this rulebook, or a room's file. By default, the record's own, or else standard.",
    es="Juzga con este reglamento, o el archivo de una sala. Por defecto, el del registro o, si no, standard.",
)


def audited(names: Sequence[str], rulebook: "Book | None", hand: str | None, db: str) -> "Iterator[HandAudit]":
    found = False
    for name in names:
        for audit in _audits(name, rulebook, db):
            if hand is None or hand in (str(audit.hand), audit.label) or (audit.hand is None and audit.unread):
                found = True
                yield audit
    if hand is not None and not found:
        raise BadInput(_NO_SUCH_HAND.of(hand=hand, names=names))


def say_skipped(skipped: "Unread") -> None:
    print_error(f"{skipped.source}: {skipped.cause.say(LANGUAGE.get())}")


def _audits(name: str, rulebook: "Book | None", db: str) -> "Iterator[HandAudit]":
    if not names_a_session(name):
        from tallador.audit.hands.record_audit import audit_records
        from tallador.histories.detect import read_files

        return audit_records(read_files([name], say_skipped), rulebook)
    from tallador.audit.hands.log_audit import audit_log
    from tallador.simulator.session.from_seed import load

    with open_store(db) as store:
        log = load(store, name)
        secrets = store.deck_secrets(log.id)
    return audit_log(log.id, log.events, rulebook, secrets)
