"""A session as people name it: by its table and its date."""

from tallador.text.dates import date_text
from tallador.text.words import Lang, Text, printable

_TABLE = Text("Table {name}", "Mesa {name}")


def table_title(name: str, lang: Lang) -> str:
    """A bare number or letter would not read as a table."""
    return _TABLE.say(lang, name=name) if name.isdecimal() or len(name) == 1 else printable(name)


def where_and_when(table: str | None, opened: str | None, lang: Lang) -> str:
    """ "Mesa 3, 24/12/2026 21:30 (UTC-03:00)", or as much of it as is known."""
    return ", ".join(filter(None, (table and table_title(table, lang), opened and date_text(opened, lang, zone=True))))
