import pkgutil
import re
from importlib import import_module
from string import Formatter

import pytest

from support import ROOT
from tallador.events.opening.rulebooks import RULEBOOKS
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


def test_no_plural_is_left_to_the_reader():
    bracketed = re.compile(r"[a-záéíóúñ]\((?:s|es|n|as|os)\)")
    texts = [text for module in modules() for text in texts_in(list(vars(module).values()))]
    written = [each for text in texts + [message.text for message in MESSAGES] for each in text]
    files = [
        ROOT / "README.md",
        *ROOT.glob("docs/*.md"),
        *ROOT.glob("service/**/*.html"),
        *ROOT.glob("service/**/*.js"),
    ]
    lines = [line for file in files for line in file.read_text("utf-8").splitlines()]
    written += [line.replace("(n)", "") for line in lines]  # In a script, that is a call.
    assert [each for each in written if bracketed.search(each)] == []


def test_no_ruling_calls_a_player_a_seat():
    """Notes give names for seats, so a seat is always written by a form that knows both."""
    bare = [message.rule for message in MESSAGES if re.search(r"\{\w*seats?(:and)?\}", "".join(message.text))]
    assert bare == ["table.seating"]  # The seat that does not exist.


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
