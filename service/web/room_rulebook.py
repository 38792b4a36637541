"""A room's own rulebook in a request. It always comes as the file's contents, and never as a path."""

from typing import Annotated, Any

from fastapi import Query

from tallador.events.opening.room import IN_CHIPS
from tallador.events.opening.rulebooks import Rulebook, rulebook_named
from tallador.histories.room.reader import MAX_BYTES, read_rulebook
from tallador.text.numbers import chips_text, percent_text
from tallador.text.toml_file import text_of
from tallador.text.words import Lang, Text
from tallador.web.calls import Call
from tallador.web.wire.bodies import NewTable
from tallador.web.wire.problems import Problem

RulebookBytes = Annotated[
    int, Query(ge=0, le=MAX_BYTES, description="So many bytes at the body's start are a room's own rulebook, in TOML.")
]

_OTHER_BASE = Text(
    "The room's rulebook builds on {base}, and rulebook says {named}.",
    "El reglamento de la sala se basa en {base}, y rulebook dice {named}.",
)


def _under(named: str | None, data: bytes) -> Rulebook:
    book = read_rulebook("room_rulebook", data)
    if named not in (None, book.name):
        raise Problem("invalid", _OTHER_BASE.of(base=book.name, named=named))
    return book


def rulebook_to_open(call: Call, table: NewTable) -> Rulebook:
    if table.room_rulebook is None:
        return rulebook_named(table.rulebook)
    call.require("manager")
    return _under(table.rulebook, table.room_rulebook.encode(errors="replace"))


def split_upload(body: bytes, rulebook_bytes: int, named: str | None = None) -> tuple[Rulebook | None, bytes]:
    """The rulebook that was asked for, if any, and the file to judge."""
    if not rulebook_bytes:
        return None if named is None else rulebook_named(named), body
    return _under(named, body[:rulebook_bytes]), body[rulebook_bytes:]


def room_card(name: str, data: bytes, lang: Lang) -> dict[str, Any]:
    """What the pages need to show a room's rulebook, and to send it again."""
    book = read_rulebook(name, data)
    assert book.room is not None
    terms = book.room_terms()
    typed = {key: chips_text(terms[key], 0, lang) for key in (*IN_CHIPS, "seats", "minutes") if key in terms}
    if "rake_basis_points" in terms:
        typed["rake"] = percent_text(terms["rake_basis_points"], lang)
    text = text_of(name, data, MAX_BYTES)
    return {"name": book.room.name, "base": book.name, "text": text, "terms": terms, "typed": typed}
