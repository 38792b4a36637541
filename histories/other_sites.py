"""Sites whose histories Tallador knows by sight and does not read, so that none is taken for notes."""

import re
from typing import Final

from tallador.histories.record import Records, Unread
from tallador.histories.source import Lines
from tallador.text.words import Text

_NOT_READ = Text(
    "This is a hand history from {site}, which Tallador does not read. It reads notes, {titles:and}.",
    "Este es un historial de manos de {site}, que Tallador no lee. Lee notas, {titles:and}.",
)

# How a line near the top of each site's files starts.
_OPENINGS: Final = {
    "888poker": r"\*{3,} (?:888|Pacific|Cassava).{0,30} Hand History",
    "partypoker": r"\*{3,} Hand History [Ff]or Game|Game #[0-9]+ starts\.",
    "Winamax": r"Winamax Poker - ",
    "WPN": r"Game started at: [0-9]|(?:Game )?Hand #[0-9]{6,} - (?:Tournament #|Holdem|Omaha)",
    "iPoker": r"(?:<.{0,200})?<(?:session sessioncode|game gamecode)=|GAME #[0-9]{6,}.{0,60}(?:Hold.?em|Omaha)",
    "Ignition": r"(?:Ignition|Bovada|Bodog)\S* Hand #[0-9]",
    "Full Tilt": r"Full ?Tilt ?Poker Game #[0-9]",
}
# Any other site's: a long hand number, and later its seats, each with a stack in brackets or after a dash.
_ANY_SITE: Final = re.compile(
    r"(?m)^.{0,40}(?:# ?[A-Z]?|hand [A-Z][0-9]-)[0-9]{7}.*\n(?:.*\n){0,12}?"
    r"(?:Seat [0-9]{1,2}(?::| -) .{1,60}(?:\(| - ).*\n){2}"
)
_ANOTHER = Text("another site", "otro sitio")


def site_of(start: str) -> str | Text | None:
    named = next((site for site, line in _OPENINGS.items() if re.search(rf"(?m)^[ \t]*(?:{line})", start)), None)
    return named or (_ANOTHER if _ANY_SITE.search(start) else None)


def refuse(site: str | Text, titles: tuple[str, ...], source: str, lines: Lines) -> Records:
    yield Unread(source, None, None, _NOT_READ.of(site=site, titles=titles))
