"""`compare`."""

import re
from typing import Any

from tallador.cli.batch_options import batch_options, study_of
from tallador.cli.bilingual import command, option
from tallador.cli.common import RULEBOOK
from tallador.text.errors import BadInput
from tallador.text.words import Text

USUAL_SESSIONS = 200

_BAD_TERMS = Text(
    "--terms is a rulebook and any changes to it, such as pba,seat_fee=20, not {value!r}.",
    "--terms es un reglamento y sus cambios, como pba,seat_fee=20, no {value!r}.",
)
_ONLY_ONE = Text(
    "There is only one set of terms to compare. Give --terms twice, or add [[compare]] or [sweep] to the study.",
    "Hay una sola variante para comparar. Indicá --terms dos veces, o agregá [[compare]] o [sweep] al estudio.",
)


@command(
    "compare",
    "Play several sets of terms on the same seats and decks, and give their differences. With no study and no "
    "--terms, it plays 200 sessions under CABA and under PBA, and finds the seat fee that matches the rake.",
    "Juega varias variantes con los mismos asientos y mazos, y da sus diferencias. Sin estudio ni --terms, juega "
    "200 sesiones con CABA y con PBA, y busca el derecho de asiento que iguala la comisión.",
)
@option(
    "--terms",
    multiple=True,
    metavar="RULEBOOK[,KEY=VALUE...]",
    en="One set, such as pba,seat_fee=20. Give it once for each; the first is the baseline.",
    es="Una variante, como pba,seat_fee=20. Indicalo una vez por cada una; la primera es la base.",
)
@batch_options
def compare(terms: tuple[str, ...], **flags: Any) -> None:
    from tallador.cli.batch_run import run_and_tell

    top: dict[str, Any] = {"compare": [_set_of(each) for each in terms]} if terms else {}
    if flags["study"] is None:
        top.setdefault("compare", [{"rulebook": "caba"}, {"rulebook": "pba"}])
        if flags["precision"] is None:
            top["sessions"] = USUAL_SESSIONS
    study = study_of(flags, top)
    if len(study.variants) < 2:
        raise BadInput(_ONLY_ONE.of())
    run_and_tell(study, study.keep or "summary", flags)


def _set_of(written: str) -> dict[str, Any]:
    # PowerShell turns an unquoted comma into a space.
    file = re.match(r"(?i)\s*(.+?\.toml(?:\.txt)?)(?=[,\s]|$)", written)  # Its name may hold either.
    rest = written if file is None else "-" + written[file.end() :]
    rulebook, *changes = re.split(r"[,\s]+", re.sub(r"\s*=\s*", "=", rest.strip()))
    pairs = [change.partition("=") for change in changes]
    if "=" in rulebook or not all(key and value for key, _, value in pairs):
        raise BadInput(_BAD_TERMS.of(value=written[:80]))
    book = rulebook if file is None else RULEBOOK.convert(file[1], None, None)
    return {"rulebook": book} | {key: _value_of(key, value) for key, _, value in pairs}


def _value_of(key: str, written: str) -> Any:
    from tallador.events.room import IN_CHIPS
    from tallador.text.amounts import read_amount

    if key in (*IN_CHIPS, "stack") and written[0].isdigit():
        return read_amount(written)
    if re.fullmatch(r"-?[0-9]{1,18}(\.[0-9]+)?", written):
        return float(written) if "." in written else int(written)
    return {"true": True, "false": False}.get(written, written)
