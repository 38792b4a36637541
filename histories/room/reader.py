"""Reads a room's own rulebook from its TOML file. Every refusal names the key, as it was written, and its line."""

from collections.abc import Iterator
from difflib import get_close_matches
from importlib import import_module
from os import PathLike, fspath
from pkgutil import iter_modules
from typing import Any, Final

from tallador.events.opening.room import MAX_CITATIONS, Conventions, Room, RoomCitation, RoomTerms
from tallador.events.opening.rulebooks import RULEBOOKS, Rulebook, names_a_file, room_rulebook, rulebook_named
from tallador.events.opening.terms import Terms
from tallador.histories.room.keys import KEYS, SECTIONS, Reader, plain, read_citation
from tallador.rules import messages
from tallador.rules.citation import Citation
from tallador.rules.ruling import MESSAGES
from tallador.rules.session.terms import TERMS_OF_RULE, forbidden
from tallador.text.errors import BadInput, located
from tallador.text.toml_file import bytes_of, line_of, parsed, text_of
from tallador.text.words import Phrase, Text, printable

MAX_BYTES: Final = 30_000

_KEYED = Text("{key}: {cause}", "{key}: {cause}")
_UNKNOWN = Text("There is no such key.{hint}", "No existe esa clave.{hint}")
_NO_SUCH_RULE = Text(
    "No rule has that id. Each ruling shows its own, such as raise.minimum for the least raise.{hint}",
    "Ninguna regla tiene ese código. Cada fallo muestra el suyo, como raise.minimum para la subida mínima.{hint}",
)
_LIKELY = Text(" Did you mean {near}?", " ¿Quisiste decir {near}?")
_BELONGS = Text("It belongs under [{section}].", "Va en la sección [{section}].")
_AT_THE_TOP = Text("It belongs at the top, before any [section].", "Va al principio, antes de toda [sección].")
_IS_A_SECTION = Text(
    "It is a section: write [{key}] alone on a line.", "Es una sección: escribí [{key}] solo en una línea."
)
_REPEATS = Text("It repeats {other}. Keep one of the two.", "Repite {other}. Dejá uno de los dos.")
_TOO_MANY = Text("There may be at most {most:count} citations.", "Puede haber como máximo {most:count} citas.")
_ONE_BLIND = Text('Give both blinds, as in blinds = "500/1,000".', 'Indicá las dos ciegas, como ciegas = "500/1.000".')
_NOT_ALLOWED = Text(
    "A room that builds on {base} cannot set this. {why} [{source}]",
    "Una sala que se basa en {base} no puede fijar esto. {why} [{source}]",
)
_MISSING: Final = {
    "base": Text(
        'base is missing. Write base = "caba", "pba" or "standard" at the top.',
        'Falta base. Escribí base = "caba", "pba" o "standard" al principio.',
    ),
    "name": Text(
        'name is missing. Write name = "the room\'s name" at the top.',
        'Falta nombre. Escribí nombre = "el nombre de la sala" al principio.',
    ),
}
_HINTS: Final = {
    r"=\s*[$\d]": Text(
        ' Put an amount in quotes, as in "50,000" or "2.5%".', ' Poné el monto entre comillas, como "50.000" o "2,5%".'
    )
}


def chosen_rulebook(chosen: str | PathLike[str]) -> Rulebook:
    """By its name, or from a room's file. It opens files, so it is never given what came in a request."""
    name = fspath(chosen)
    if isinstance(chosen, str) and not names_a_file(name):
        return rulebook_named(name)
    return read_rulebook(name, bytes_of(name, MAX_BYTES))


def read_rulebook(source: str, data: bytes) -> Rulebook:
    """`source` only names the file in a refusal."""
    return _RoomFile(source, text_of(source, data, MAX_BYTES)).rulebook()


def rules_and_clauses() -> list[str]:
    """What a room can give a citation for."""
    for module in iter_modules(messages.__path__):
        import_module(f"{messages.__name__}.{module.name}")
    return sorted({name for message in MESSAGES for name in (message.rule, message.clause)})


def _likely(written: str, known: list[str]) -> Phrase | str:
    near = get_close_matches(written[:80], known, n=1, cutoff=0.5)
    return _LIKELY.of(near=near[0]) if near else ""


def _dotted(table: dict[str, Any], above: str = "") -> Iterator[tuple[str, Any]]:
    """To TOML, `raise.minimum` with no quotes is a table within a table."""
    for key, value in table.items():
        if isinstance(value, dict) and value and not above:
            yield from _dotted(value, f"{key}.")
        else:
            yield above + key, value


class _RoomFile:
    def __init__(self, source: str, text: str) -> None:
        self._source, self._text = source, text
        self._values: dict[str, dict[str, Any]] = {section: {} for section in ("", *SECTIONS)}
        self._written: dict[str, tuple[str, str]] = {}  # The heading and the key that set each field.

    def rulebook(self) -> Rulebook:
        sections = {name: english for english, spanish in SECTIONS.items() for name in (english, spanish)}
        for heading, value in parsed(self._source, self._text, _HINTS).items():
            section = sections.get(plain(heading))
            if section is None:
                self._read_key("", "", heading, value)
            elif not isinstance(value, dict):
                raise self._fault("", heading, _IS_A_SECTION.of(key=heading))
            elif section == "citations":
                self._read_citations(heading, value)
            else:
                for key, each in value.items():
                    self._read_key(section, heading, key, each)
        top, terms, conventions, citations = self._values.values()
        for key, missing in _MISSING.items():
            if key not in top:
                raise BadInput(located(self._source, 1, missing.of()))
        room = Room(
            name=top["name"],
            terms=RoomTerms(**terms),
            conventions=Conventions(**conventions),
            citations=tuple(RoomCitation(*each) for each in sorted(citations.items())),
        )
        book = room_rulebook(RULEBOOKS[top["base"]], room)
        self._check_against_base(book)
        return book

    def _read_key(self, section: str, heading: str, written: str, value: Any) -> None:
        name = plain(written).replace("-", "_")
        homes = {home: key for home, keys in KEYS.items() for key in keys if name in (key.english, key.spanish)}
        if section not in homes:
            raise self._fault(heading, written, self._stray(name, section, list(homes)))
        key = homes[section]
        read, fields = self._read(key.read, heading, written, value), key.sets or (key.english,)
        for field, each in zip(fields, read if len(fields) > 1 else [read], strict=True):
            self._set(section, field, each, heading, written)

    def _stray(self, name: str, section: str, homes: list[str]) -> Phrase:
        if homes:
            return _BELONGS.of(section=Text(homes[0], SECTIONS[homes[0]])) if homes[0] else _AT_THE_TOP.of()
        known = [each for keys in KEYS.values() for key in keys for each in (key.english, key.spanish)]
        return _UNKNOWN.of(hint=_likely(name, known if section else [*known, *SECTIONS, *SECTIONS.values()]))

    def _read_citations(self, heading: str, table: dict[str, Any]) -> None:
        known = rules_and_clauses()
        for written, value in _dotted(table):
            rule = plain(written).replace("_", "-")
            if rule not in known:
                homes = [home for home, keys in KEYS.items() for key in keys if plain(written) in key[:2]]
                cause = (
                    self._stray(rule, "", homes)
                    if homes
                    else _NO_SUCH_RULE.of(hint=_likely(rule, known) if "." in rule else "")
                )
                raise self._fault(heading, written, cause)
            if len(self._values["citations"]) == MAX_CITATIONS:
                raise self._fault(heading, written, _TOO_MANY.of(most=MAX_CITATIONS))
            self._set("citations", rule, self._read(read_citation, heading, written, value), heading, written)

    def _read(self, read: Reader, heading: str, written: str, value: Any) -> Any:
        try:
            return read(value)
        except BadInput as fault:
            raise self._fault(heading, written, fault.cause) from None

    def _set(self, section: str, field: str, value: Any, heading: str, written: str) -> None:
        if field in self._written:
            raise self._fault(heading, written, _REPEATS.of(other=self._written[field][1]))
        self._values[section][field], self._written[field] = value, (heading, written)

    def _check_against_base(self, book: Rulebook) -> None:
        blinds = [self._written[blind] for blind in ("small_blind", "big_blind") if blind in self._written]
        if len(blinds) == 1:
            raise self._fault(*blinds[0], _ONE_BLIND.of())
        stated = self._values["terms"]
        chip = stated.get("chip", 1)  # A room that sets no blinds leaves them to each table.
        its_own = {"room": None, "time_charge": 0}  # A room may charge by time under any base.
        terms = Terms(**{"small_blind": chip, "big_blind": 2 * chip, **book.default_terms(), **its_own})
        for fault in forbidden(terms):
            field = next((key for key in TERMS_OF_RULE.get(fault.rule, ()) if stated.get(key)), None)
            field = field or next(key for key in (*TERMS_OF_RULE.get(fault.rule, ()), *stated) if key in stated)
            cause = _NOT_ALLOWED.of(
                base=book.name.upper(), why=fault.phrase, source=Citation(fault, terms).authority_line
            )
            raise self._fault(*self._written[field], cause)

    def _fault(self, heading: str, key: str, cause: Phrase) -> BadInput:
        line = line_of("".join(f"{heading}.{key}".lstrip(".").split()), self._text)
        return BadInput(located(self._source, line, _KEYED.of(key=printable(key[:80]), cause=cause)))
