"""`compare`."""

import re
from typing import Any

from tallador.cli.batch_options import batch_options, study_of
from tallador.cli.bilingual import command, option
from tallador.cli.common import RULEBOOK
from tallador.text.errors import BadInput
from tallador.text.words import Text

USUAL_SESSIONS = 200
_BETWEEN_CHANGES = r"(?!(?<=[0-9]),[0-9])[,\s]+"  # Not the comma of 2,5 or of 4,000.

_BAD_TERMS = Text(
    "--terms is a rulebook and any changes to it, such as pba,seat_fee=20, not {value!r}.",
    "--terms es un reglamento y sus cambios, como pba,seat_fee=20, no {value!r}.",
)
_CHARGES = Text(
    "--terms: {cause} A table's charges are {keys:and}.", "--terms: {cause} Los cobros de una mesa son {keys:and}."
)
_LABELLED = Text("{key} ({label})", "{key} ({label})")
_TWICE = Text("--terms gives {key} twice in {value!r}.", "--terms indica {key} dos veces en {value!r}.")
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
    en="One set. Give it once for each; the first is the baseline. A capped rake is caba,rake=5%,rake_cap=4000; 500 "
    "from each full 10,000 is caba,rake_step=10000; a seat fee is pba,seat_fee=5000; and a charge by the half hour is "
    "standard,time_charge=3000.",
    es="Una variante. Indicalo una vez por cada una; la primera es la base. Comisión con tope: "
    "caba,rake=5%,rake_cap=4.000. Por tramos, 500 de cada 10.000 completos: caba,rake_step=10.000. Derecho de "
    "asiento: pba,seat_fee=5.000. Por media hora: standard,time_charge=3.000.",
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
    rulebook, *changes = re.split(_BETWEEN_CHANGES, re.sub(r"\s*=\s*", "=", rest.strip()))
    pairs = [change.partition("=") for change in changes]
    if "=" in rulebook or not all(key and value for key, _, value in pairs):
        raise BadInput(_BAD_TERMS.of(value=written[:80]))
    book = rulebook if file is None else RULEBOOK.convert(file[1], None, None)
    chosen = {"rulebook": book}
    for key, value in (_change(key, value) for key, _, value in pairs):
        if key in chosen:
            raise BadInput(_TWICE.of(key=key, value=written[:80]))
        chosen[key] = value
    return chosen


def _change(key: str, written: str) -> tuple[str, Any]:
    """`rake` is a percentage, as the option of that name is."""
    from tallador.rules.session.validation import unknown_key
    from tallador.simulator.study.definition import KEYS_OF_A_SET
    from tallador.simulator.study.price_dependence import CHARGES
    from tallador.simulator.study.wording.term_words import TERMS
    from tallador.text.amounts import read_percent

    if key == "rake":
        return "rake_basis_points", read_percent(written)
    if key not in KEYS_OF_A_SET:
        keys = [_LABELLED.of(key=each.removesuffix("_basis_points"), label=TERMS[each].label.of()) for each in CHARGES]
        raise BadInput(_CHARGES.of(cause=unknown_key(key, ["rake", *KEYS_OF_A_SET]), keys=keys))
    return key, _value_of(key, written)


def _value_of(key: str, written: str) -> Any:
    from tallador.events.opening.room import IN_CHIPS
    from tallador.text.amounts import read_amount

    if key in (*IN_CHIPS, "stack") and written[0].isdigit():
        return read_amount(written)
    if re.fullmatch(r"-?[0-9]{1,18}", written):
        return int(written)
    if re.fullmatch(r"-?[0-9]{1,18}[.,][0-9]+", written):
        return float(written.replace(",", "."))
    return {"true": True, "false": False}.get(written, written)
