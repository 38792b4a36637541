import pkgutil
import re
from importlib import import_module
from string import Formatter

import pytest

from support import ROOT
from tallador.events.rulebooks import RULEBOOKS
from tallador.rules.ruling import MESSAGES
from tallador.text.words import Text, chips_text, printable

FOLDERS = ("text", "events", "projections", "rules", "db", "histories", "simulator", "audit")


def modules():
    places = {f"tallador.{folder}.": ROOT / folder for folder in FOLDERS} | {"tallador.": ROOT / "service"}
    for prefix, folder in places.items():
        for module in pkgutil.walk_packages([str(folder)], prefix):
            if not module.name.endswith("migrations.env"):
                yield import_module(module.name)


def texts_in(value):
    if isinstance(value, Text):
        yield value
    elif isinstance(value, dict | tuple | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def fields(template):
    """A language may need a plural where the other does not, and may put a seat elsewhere in the sentence."""
    found = [(name, spec) for _, name, spec, _ in Formatter().parse(template) if name]
    plain = {"Seat": "seat", "Place": "seat", "place": "seat"}
    return {
        (name, "count" if "#" in spec else plain.get(spec, spec))
        for name, spec in found
        if "|" not in spec or "#" in spec
    }


def test_both_languages_say_the_same_numbers():
    texts = [text for module in modules() for text in texts_in(list(vars(module).values()))]
    texts += [message.text for message in MESSAGES]
    assert len(texts) > 300
    assert [text for text in texts if fields(text.en) != fields(text.es)] == []


@pytest.mark.parametrize("book", RULEBOOKS.values(), ids=RULEBOOKS)
def test_a_rulebook_claims_only_clauses_that_exist_and_each_once(book):
    assert book.text | book.reading <= {message.clause for message in MESSAGES}
    assert not book.text & book.reading


def test_the_manual_lists_every_rule():
    listed = set(re.findall(r"^\| `([a-z-]+\.[a-z-]+)`", (ROOT / "docs" / "rules.md").read_text("utf-8"), re.MULTILINE))
    assert listed == {message.rule for message in MESSAGES}


def test_amounts_are_exact_in_each_language():
    assert (chips_text(150, 2, "en"), chips_text(150, 2, "es"), chips_text(10**14 + 1, 0, "es")) == (
        "1.50",
        "1,50",
        "100.000.000.000.001",
    )


def test_users_text_cannot_drive_a_terminal():
    assert printable("Año\x1b[2J\u202e") == "Año\\x1b[2J\\u202e"
