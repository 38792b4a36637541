"""How notes were understood, in the words that the desk, the terminal and the printed report share."""

from textwrap import shorten
from typing import NamedTuple

from tallador.audit.hands.findings import Finding, HandAudit
from tallador.events.dispute import MAX_REASON
from tallador.histories.notes.questions import LEAVE_OUT
from tallador.text.words import Lang, Text, printable

QUESTIONS = Text("To rule on it, answer this", "Para dictaminar, falta que respondas")
READ_AS = Text("The hand as it was understood", "Así se entendió la mano")
_ASSUMED = Text("Assumed, since the notes do not say", "Se supuso, porque las notas no lo dicen")
_IGNORED = Text("Not used", "No se usó")
_AT_LINE = Text("Line {line}: {words}", "Línea {line}: {words}")
_QUOTED = Text("“{words}”", "«{words}»")
_FOR_EXAMPLE = Text("For example: {answers:or}.", "Por ejemplo: {answers:or}.")
_RESTS_ON = Text("This rests on an assumption: {words}", "Esto depende de un supuesto: {words}")
_AND_ON = Text("And on another: {words}", "Y de otro: {words}")
_LONGEST_CAVEATS = MAX_REASON * 3 // 5  # The rest of a dispute's reason is for whoever opens it.


class Listed(NamedTuple):
    title: str
    items: list[str]


def assumed_and_ignored(audit: HandAudit, lang: Lang) -> list[Listed]:
    """Only the lists that have something in them."""
    ignored = [_at(each.line, _QUOTED.say(lang, words=each.text), lang) for each in audit.ignored]
    assumed = [_at(each.line, each.words.say(lang), lang) for each in audit.assumed]
    lists = (Listed(_ASSUMED.say(lang), assumed), Listed(_IGNORED.say(lang), ignored))
    return [each for each in lists if each.items]


def caveats(audit: HandAudit, lang: Lang) -> str:
    """On one line. A stored hand has neither the passages that were not used nor what was assumed."""
    ignored = " ".join(_QUOTED.say(lang, words=each.text) + "." for each in audit.ignored)
    assumed = " ".join(each.words.say(lang) for each in audit.assumed)
    told = ((_IGNORED, ignored), (_ASSUMED, assumed))
    said = " ".join(f"[{title.say(lang)}: {words}]" for title, words in told if words)
    return printable(shorten(said, _LONGEST_CAVEATS, placeholder=" …]"))


def questions_in_words(audit: HandAudit, lang: Lang) -> list[str]:
    """Each at its line, with its likely answers."""
    asked = []
    for question in audit.questions:
        words = question.words.say(lang)
        # Leaving a passage out is a button at the desk, and no example of what to write.
        if answers := [_QUOTED.of(words=each.words) for each in question.answers if each.words.text is not LEAVE_OUT]:
            words += f" {_FOR_EXAMPLE.say(lang, answers=answers)}"
        asked.append(_at(question.line, words, lang))
    return asked


def rests_on(finding: Finding, lang: Lang) -> list[str]:
    return [
        printable((_AND_ON if n else _RESTS_ON).say(lang, words=each.words)) for n, each in enumerate(finding.assumed)
    ]


def _at(line: int | None, words: str, lang: Lang) -> str:
    return printable(words if line is None else _AT_LINE.say(lang, line=line, words=words))
