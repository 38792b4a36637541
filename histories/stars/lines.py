"""The lines of a PokerStars history in English, and in the Spanish of Spain and of Latin America.

GGPoker writes nearly the same, and so do the converters of the club apps.
"""

import re
from typing import Final

from tallador.histories.record import Kind

_DIGITS: Final = r"[0-9]+(?:[.,][0-9]+| [0-9]{3}(?![0-9]))*"
_SUM: Final = rf"(?:[A-Z]{{0,3}}[^\w\s()\[\]|:/-]{{1,3}} ?)?({_DIGITS})(?: ?(?:[$€£]|US\$))?"
_NUMBER_SIGN: Final = r"(?:#|[nN]\.? ?[º°o]?\.? ?)"
_SEAT_NUMBER: Final = rf"(?:Seat|Asiento) {_NUMBER_SIGN}?([0-9]{{1,2}}): "


def _pattern(text: str) -> re.Pattern[str]:
    """SUM stands for an amount, whose digits it captures."""
    return re.compile(text.replace("SUM", _SUM), re.IGNORECASE)


_SITES: Final = (
    "PokerStars|PokerBros|PokerBROS|PokerMaster|ClubGG|Suprema"  # And any that ends in Poker, as PPPoker does.
)
NAMES_A_SITE: Final = re.compile(f"Poker|{_SITES}")
HEADER: Final = re.compile(
    rf"(?:(?:{_SITES}) [A-Za-z ]{{0,20}}?(?:Hand|Game)|Poker Hand|(?:Mano|Partida)(?: de [A-Za-z ]{{1,30}}?)?) "
    rf"{_NUMBER_SIGN}([A-Za-z]{{0,4}}[0-9][\w-]{{0,30}})(?: de [A-Za-z ]{{1,40}})?:(?=.*(?:/|Limit))"
)
NO_LIMIT_HOLDEM: Final = re.compile(
    r"Hold.{0,3}em \(?(?:No[ -]?Limit|NL\b|sin l.{1,2}mite)|(?:No[ -]?Limit|\bNL) (?:Texas )?Hold.{0,3}em|"
    r"(?:^|,) *NLHE?\b",
    re.IGNORECASE,
)
OTHER_DECK: Final = re.compile(
    r"(?: 6\+|Swap|Split|Fusion) ?(?:Hold|NL|No[ -]?Limit|Texas)|(?:em|NLHE?) (?:Short|6\+)|Short ?Deck", re.IGNORECASE
)
STAKES: Final = _pattern(r"(?:\(|, )SUM ?/ ?SUM")
CAP: Final = _pattern(r"- SUM (?:Cap|de tope|Tope)|(?:Cap|Tope)(?: de)? SUM")
TOURNAMENT: Final = re.compile(r"Tournament|Torneo")
GG_TOURNAMENT: Final = re.compile(r"Poker Hand #\w+: Tournament")
FAST_FOLD: Final = re.compile(r"Zoom|#RC")
DATE: Final = re.compile(
    r"([0-9]{1,4})[/-]([0-9]{1,2})[/-]([0-9]{1,4})[ -]+([0-9]{1,2}):([0-9]{2}):([0-9]{2})(?: \(?([A-Z]{2,4}))?"
)
CHAT: Final = re.compile(r' (?:said|dijo|dice|ha dicho)[,:] ["«“]')

TABLE: Final = re.compile(r"""(?:Table|Mesa) ['"«](.*)['"»]""")
BUTTON: Final = re.compile(rf"(?:Seat|asiento) {_NUMBER_SIGN}([0-9]{{1,2}}) (?:is the button|es el bot)", re.IGNORECASE)
SEAT: Final = _pattern(rf"{_SEAT_NUMBER}(.+) \(SUM (?:in chips|en fichas)[^()]*\)(.*)")
MARKER: Final = re.compile(r"\*\*\* ?([^*\[]+?) ?(?:\*\*\*|(?=\[))(.*)")
CARDS: Final = re.compile(r"\[([^\[\]]*)\]")
RUNS: Final = {"FIRST": 1, "SECOND": 2, "THIRD": 3, "FOURTH": 4, "PRIMER": 1, "SEGUND": 2, "TERCER": 3, "CUART": 4}

DEALT: Final = re.compile(r"(?:Dealt to|Repartid[ao]s? a) (.+)")
RETURNED: Final = _pattern(
    r"(?:Uncalled bet|(?:La )?apuesta no igualada) \(SUM\) (?:returned to|(?:ha sido |se ha )?devuelt[ao] a) (.+)"
)
HOUSE_CHIPS: Final = _pattern(r"(?:Cash Drop to Pot ?: total|STP added:) SUM")
CANCELLED: Final = re.compile(r"Hand cancell?ed|Mano cancelada")
BOMB_POT: Final = re.compile(r"bomb pot", re.IGNORECASE)

# After "NAME: ".
PLAYS: Final[tuple[tuple[Kind, re.Pattern[str]], ...]] = (
    ("fold", _pattern(r"(?:folds|se retira(?! de la mesa)|no va)\b")),
    ("check", _pattern(r"(?:checks|pasa)\b")),
    ("call", _pattern(r"(?:calls|iguala|paga|ve) SUM")),
    ("bet", _pattern(r"(?:bets|apuesta|Bet & Muck) SUM")),
    ("raise", _pattern(r"(?:raises|sube) (?:SUM )?(?:to|a|hasta) SUM")),
    ("show", _pattern(r"(?:shows|muestra) \[")),
    ("muck", _pattern(r"mucks|descarta|tira (?:su|la) mano|Bet & Muck folds")),
    ("small", _pattern(r"(?:posts (?:the )?small blind|pone (?:la )?ciega peque.{1,2}a) SUM")),
    ("big", _pattern(r"(?:posts (?:the )?big blind|pone (?:la )?ciega grande) SUM")),
    ("ante", _pattern(r"(?:posts (?:the )?ante|pone (?:el ante|ante|la apuesta inicial))(?: de)? SUM")),
    ("straddle", _pattern(r"(?:posts |pone )?(?:the |a |el )?straddles? SUM")),
    ("dead", _pattern(r"posts (?:missed|dead) blind SUM")),
    ("live", _pattern(r"(?:posts|pone) SUM")),
)
BOTH_BLINDS: Final = _pattern(
    r"(?:posts small (?:&|and) big blinds|pone (?:las? )?ciegas? peque.{1,2}a y (?:la )?(?:ciega )?grande) SUM"
)
SIDE_DEAL: Final = _pattern(r"(Pay|Receive|get)s? (?:Cashout(?: Risk| Fee)?|\w+ of all-in insurance) \(SUM\)")
ALL_IN: Final = re.compile(r"all[- ]in", re.IGNORECASE)
HAS_SUM: Final = re.compile(r"[0-9]")
SITS_OUT: Final = re.compile(
    r"sit(?:s|ting) out|out of hand|allowed to play|ausente|no juega|fuera de la mano|podr. jugar"
)
HARMLESS: Final = re.compile(
    r"doesn.{1,3}t show|no muestra|Chooses to|insurance|"
    r"sit(?:s|ting) out|ausente|no juega|connected|conexi|conectado|timed out|"
    r"tiempo|leaves the table|joins the table|(?:deja|abandona|a|de) la mesa|has returned|ha (?:vuelto|regresado)|"
    r"allowed to play|podr. jugar|was removed|finished|wins|re-buys|add-on|bounty|torneo|recompensa"
)

# After "NAME ".
COLLECTED: Final = _pattern(r"(?:collected|se llev.{1,2}|recaud.{1,2}) \(?SUM\)? (?:from|del?) ")
CASHED_OUT: Final = _pattern(
    r"(?:cashed out the hand for|.{0,20}(?:cash out|cobr.{1,3}|retir.{1,3}) .{0,16}mano por) SUM"
)

TOTAL: Final = _pattern(r"(?:Total pot|Bote total|Pozo total) SUM")
# A fee, under any name. The total line may also list the pots, and what a promotion added to them.
DROP: Final = _pattern(
    r"\| ?(?!(?:Main|Side) pot|(?:Bote|Pozo) (?:principal|secundario|lateral)|STP|Cash Drop)[^\W0-9][\w ]*? SUM"
)
OUTCOME: Final = re.compile(rf"{_SEAT_NUMBER}(.*)")
WON: Final = _pattern(r"(?:won|collected|gan.{1,2}|recaud.{1,2}|se llev.{1,2}) \(SUM\)")
NOT_AWARDED: Final = re.compile(r"pot not awarded|no (?:se )?(?:ha )?(?:otorg|conced|entreg|adjudic)")
EXTRA_FIELDS: Final = "Tallador: "
