"""Takes off a line what is around its words: a bullet, a chat's stamp and sender, a remark after #."""

import re
import unicodedata
from typing import Final, NamedTuple

from tallador.text.words import printable

MAX_NOTES_LINE: Final = 4_000

_REMARK: Final = re.compile(r"(?:^|\s)(?:#(?! ?[0-9])|//).*|^#.*")
_TIME: Final = r"[0-9]{1,2}[:.][0-9]{2}(?::[0-9]{2})?(?: ?[ap]\.? ?m\.?| ?hs)?"
_DATE: Final = r"[0-9]{1,4}[/.-][0-9]{1,2}(?:[/.-][0-9]{2,4})?"
_STAMP: Final = rf"(?:{_DATE},? {_TIME}|{_TIME},? {_DATE})"
_SENDER: Final = r"[^:]{1,40}:(?![0-9])"
_LEAD: Final = re.compile(
    rf"(?:\[{_STAMP}\] ?|{_STAMP} - ){_SENDER}"
    rf"|(?:\[{_TIME}\] ?|{_TIME} - )(?!flop|turn|river)[^\W\d]{{2}}{_SENDER}(?= \S+ \S+ \S+)"
    rf"|(?:[-*•·>]+|[0-9]{{1,3}}[.)]|\[{_STAMP}\]|\[?[0-9]{{1,2}}:[0-9]{{2}}(?::[0-9]{{2}})?\]?) +",
    re.IGNORECASE,
)
_STAMPED: Final = re.compile(rf"\[?(?:({_DATE}),? ({_TIME})|({_TIME}),? ({_DATE}))(?:\]| - )", re.IGNORECASE)
_SIGNED: Final = re.compile(r"(?:\]|-) ?([^\W\d][^:\]]*):$")
_RULE: Final = re.compile(r"[-=_]{3,}")
_UNSEEN: Final = dict.fromkeys(map(ord, "\ufe0f\ufe0e\u200b\u200e\u200f\ufeff"))


class Line(NamedTuple):
    number: int
    source: str
    words: str  # The same, with blanks for what is not to be read.
    remark: str
    is_rule: bool  # A row of dashes.
    stamp: tuple[str, str] | None  # A chat's date and time.
    sender: str


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text.replace("º", "°")).translate(_UNSEEN).split())


def quoted(name: str) -> str:
    """Between these marks, any text is a name."""
    return "«" + printable(name).replace("»", '"') + "»"


def line_of(number: int, text: str) -> Line:
    source = tidy(text[:MAX_NOTES_LINE]).ljust(min(len(text), MAX_NOTES_LINE + 1) if len(text) > MAX_NOTES_LINE else 0)
    remark = _REMARK.search(re.sub("«[^»]*»", lambda found: "_" * len(found[0]), source))
    words = source[: remark.start()] if remark else source
    lead = _LEAD.match(words)
    signed = _SIGNED.search(lead[0]) if lead else None
    sender = signed[1] if signed else ""
    stamped = _STAMPED.match(words) if lead else None
    stamp = None if stamped is None else (stamped[1] or stamped[4], stamped[2] or stamped[3])
    words = " " * lead.end() + words[lead.end() :] if lead else words
    is_rule = _RULE.fullmatch(words) is not None
    passed_over = source[remark.start() :].strip() if remark else ""
    return Line(
        number, source, "" if is_rule or words.startswith("```") else words, passed_over, is_rule, stamp, sender
    )
