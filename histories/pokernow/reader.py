"""Reads the log of a PokerNow game: a CSV file of one whole session, with its newest row first."""

import marshal
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile
from tempfile import SpooledTemporaryFile
from typing import Any, Final

from tallador.events.limits import MAX_SEATS
from tallador.histories.csv_rows import DELIMITERS, cells_of, rows_of
from tallador.histories.dates import iso_date
from tallador.histories.record import POSTS, HandRecord, Player, Records, Step, Unread, Unreadable, Unsupported
from tallador.histories.record_builder import (
    SITE_TERMS,
    add_runs,
    in_chips,
    instant,
    millionths,
    number_steps,
    place_blinds,
)
from tallador.histories.source import MAX_STEPS, Lines, too_long
from tallador.histories.values import BOMB_POT, OTHER_GAME, cards_in, seated
from tallador.projections.seat_order import in_order, right_of
from tallador.text.words import Text

Row = tuple[int, str, str]  # Its line, its entry and its time.

_SUM: Final = r"([0-9]+(?:[.,][0-9]+)*)"
_START: Final = re.compile(r"-- starting hand #([0-9]{1,9})\b(?: *\(id: (\w+)\))?(.*)")
_DEALER: Final = re.compile(r'\(dealer: "?(.+?)"?\)(?: --)?$')
_GAME: Final = re.compile(r"\(?(.*?)\)? *(?:\((?:dealer|dead button)|--|$)")
_STACK: Final = re.compile(rf'#([0-9]{{1,2}}) "(.{{1,200}}?)" \({_SUM}\)(?: \| |$)')
_PLAYER: Final = re.compile(
    r'"(.{1,200}?(?: @ [\w-]+)?)" (?=[a-z])(?!.*@ [\w-]+" (?:folds|checks|calls|bets|raises|posts))(.*)'
)
_POST: Final = re.compile(rf"posts an? (.{{3,30}}?) of {_SUM}")
_WAGER: Final = re.compile(rf"(calls|bets|raises)(?: to| with)? {_SUM}")
_PAID: Final = re.compile(rf"(?:collected|gained|wins) {_SUM}")
_BOUNTY: Final = re.compile(rf'paid {_SUM} .*bounty.* to "(.+)"')
_RETURN: Final = re.compile(rf'Uncalled bet of {_SUM} returned to "(.+)"')
_BOARD: Final = re.compile(r"(?:flop|turn|river)(?: \((second|third) (run|board)\))?:.*\[(.*)\]", re.IGNORECASE)
_BLINDS: Final = re.compile(rf"The game's (small|big) blind was changed from {_SUM} to {_SUM}")
_EDIT: Final = re.compile(rf'The admin updated the player "(.+)" stack from {_SUM} to {_SUM}')
_SEATING: Final = re.compile(rf'The player "(.+)" (quits the game|joined the game|rebought)\D{{1,30}}{_SUM}')
_BUSINESS: Final = re.compile(
    r"The |WARNING|Remaining players|All players|Some players|Undealt|Dead Small|Game Config|Asking|Waiting"
)
_TOURNAMENT_NEWS: Final = re.compile(r"will be playing on table|(?:was |has been )?moved (?:to|from) (?:the )?table")
_UNQUOTED: Final = re.compile(r'^Player stacks: #[0-9]+ "(?!")', re.MULTILINE)
_TIME_AFTER: Final = re.compile(r"[,;\t|] ?([0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9:.+Z]+)(?:[,;\t|].*)?$|\t.*")
_POSTS: Final[dict[str, Any]] = {
    "small blind": "small",
    "big blind": "big",
    "straddle": "straddle",
    "ante": "ante",
    "big blind ante": "table_ante",
    "missing small blind": "dead",
    "missed small blind": "dead",
    "missed big blind": "live",
    "missing big blind": "live",
}
_MOVES: Final[dict[str, Any]] = {"calls": "call", "bets": "bet", "raises": "raise", "folds": "fold", "checks": "check"}
_SETS_THE_BET: Final = ("big", "straddle", "call", "bet", "raise")
_ROWS_PER_PAGE: Final = 2_000
_LONGEST_ENTRY: Final = 3_000

_NO_STACKS = Text("The hand has no row of player stacks.", "La mano no tiene la fila con las fichas de los jugadores.")
_NOT_SEATED = Text("{name!r} is not among this hand's players.", "{name!r} no está entre los jugadores de esta mano.")
_UNKNOWN_ROW = Text("The row {text!r} is not understood.", "No se entiende la fila {text!r}.")
_NO_HANDS = Text("This PokerNow log holds no hand.", "Este registro de PokerNow no contiene ninguna mano.")
_TWO_BOARDS = Text("a hand with two boards", "una mano con dos mesas de comunitarias")


def layout_of(start: str) -> tuple[str, int, int] | None:
    """The delimiter, and the columns of the entry and its time, if the text is a PokerNow log. Plain text has none."""
    if _UNQUOTED.search(start):
        return "", 0, 1
    for line in start.splitlines()[:10]:
        for delimiter in DELIMITERS if "entry" in line.lower() else ():
            names = [cell.strip().lower() for cell in cells_of(line, delimiter)]
            if "entry" in names and "at" in names:
                return delimiter, names.index("entry"), names.index("at")
    return (",", 0, 1) if re.search(r'^"?-- (?:start|end)ing hand #', start, re.MULTILINE) else None


def read_pokernow(delimiter: str, entry: int, at: int, source: str, lines: Lines) -> Records:
    rows = (
        (number, cells[entry].strip()[:_LONGEST_ENTRY], cells[at][:40] if at < len(cells) else "")
        for number, cells in (rows_of(lines, delimiter) if delimiter else _unquoted_rows(lines))
        if entry < len(cells) and cells[entry].strip().lower() != "entry"
    )
    game = _Game(source)
    block: list[Row] = []
    for row in _oldest_first(rows):
        if _START.match(row[1]):
            yield from game.hand(block)
            block = [row]
        elif not block:
            game.note(row[1])
        elif len(block) <= MAX_STEPS:
            block.append(row)
    if not block:
        raise Unreadable(_NO_HANDS.of())
    yield from game.hand(block)


def _unquoted_rows(lines: Lines) -> Iterator[tuple[int, list[str]]]:
    """Commas and quotation marks belong to the entry, unless its time follows."""
    for number, line in lines:
        text = line[:_LONGEST_ENTRY].strip()
        time = _TIME_AFTER.search(text)
        if text and not re.match(r"entry\W+at\b", text):
            yield number, [text] if time is None else [text[: time.start()], time[1] or ""]


def _oldest_first(rows: Iterator[Row]) -> Iterator[Row]:
    """Turns the file round through a temporary one, a page at a time. Someone may have sorted it already."""
    with SpooledTemporaryFile(2**20) as spool:
        pages, forwards, last = [], 0, ""
        while page := list(islice(rows, _ROWS_PER_PAGE)):
            for _, entry, _ in page:  # A hand's stacks come after its start, and before its blinds.
                mark = (
                    "start" if entry.startswith("-- starting") else "stacks" if entry.startswith("Player") else "play"
                )
                if mark != "play" or entry.startswith('"'):
                    forwards += {("start", "stacks"): 1, ("stacks", "start"): -1}.get((last, mark), 0)
                    last = mark
            pages.append(spool.tell())
            marshal.dump(page, spool)
        for place in pages if forwards > 0 else reversed(pages):
            spool.seek(place)
            page = marshal.load(spool)
            yield from page if forwards > 0 else reversed(page)


class _Game:
    """What lasts from hand to hand."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.blinds: dict[str, int] = {}
        self.bought: Counter[str] = Counter()  # Since the last hand.
        self.quit_with: dict[str, int] = {}
        self.reader: str | None = None  # Whose log it is, once a showdown gives that away.
        self.last: HandRecord | None = None
        self.cents = False

    def note(self, entry: str) -> None:
        try:
            if found := _BLINDS.match(entry):
                self.blinds[f"{found[1]}_blind"] = millionths(found[3])
            elif found := _EDIT.match(entry):
                self.bought[found[1]] += millionths(found[3]) - millionths(found[2])
            elif found := _SEATING.match(entry):
                self._note_seating(found[1], found[2], millionths(found[3]))
        except Unreadable:
            return  # The next hand's stacks and blinds then show the change.

    def _note_seating(self, player: str, what: str, chips: int) -> None:
        if what == "quits the game":
            self.quit_with[player] = chips
        elif what == "rebought" or player in self.quit_with:
            self.bought[player] += chips - self.quit_with.pop(player, 0)

    def hand(self, block: list[Row]) -> Iterator[HandRecord | Unread]:
        if not block:
            return
        start = _START.match(block[0][1])
        assert start is not None
        dealt = next((place for place, row in enumerate(block) if row[1].startswith("Player")), 1)
        for _, entry, _ in block[:dealt]:
            self.note(entry)
        try:
            if len(block) > MAX_STEPS:
                raise too_long()
            self.last = _Hand(self, start, block[0]).record(block[dealt:])
            yield self.last
        except Unreadable as problem:
            yield problem.at(self.source, int(start[1]), block[0][0])
        self.bought.clear()
        self.quit_with.clear()
        for _, entry, _ in block[dealt:]:
            self.note(entry)


class _Hand:
    def __init__(self, game: _Game, start: re.Match[str], row: Row) -> None:
        self._game = game
        self._title = start[3].strip()
        self._hand = HandRecord(
            source=game.source, number=int(start[1]), label=start[2], line=row[0], at=instant(row[2]),
            terms=dict(SITE_TERMS), players=[], steps=[], button=None, small=None, big=None,
            date=iso_date(row[2]), session="", gaps_likely=True, shows_listed_late=True, rake=0,
        )  # fmt: skip
        self._seats: dict[str, int] = {}
        self._later_runs: dict[int, list[Step]] = {}
        self._awards: Counter[int] = Counter()
        self._side_deals: Counter[int] = Counter()
        self._own_cards: Step | None = None
        self._posted: dict[str, int] = {}  # The blinds, where a stack covered them.
        self._line = row[0]
        self._ended = False

    def record(self, rows: list[Row]) -> HandRecord:
        hand = self._hand
        game = (_GAME.match(self._title) or [""] * 2)[1]
        if game and not re.fullmatch(r"No Limit (?:Texas )?Hold.{0,3}em", game, re.IGNORECASE):
            raise Unsupported(OTHER_GAME.of(game=game[:60]))
        if not rows or not rows[0][1].startswith("Player"):
            raise Unreadable(_NO_STACKS.of())
        self._seat(rows[0][1])
        for self._line, entry, _ in rows[1:]:
            try:
                self._read(entry)
            except Unreadable as problem:
                problem.line = self._line
                raise
        hand.cut_short = not self._awards and not any(entry.startswith("-- ending") for _, entry, _ in rows)
        hand.awards = None if hand.cut_short else dict(self._awards)
        hand.cash_outs = dict(self._side_deals) or None
        self._place()
        self._deal_own_cards()
        add_runs(hand.steps, self._later_runs)
        number_steps(hand.steps)
        return in_chips(hand, 2 if self._game.cents else 0)

    def _seat(self, entry: str) -> None:
        """A player goes by the name before the @, unless two share it."""
        stacks = _STACK.findall(entry)
        names = [name.rpartition(" @ ")[0] or name for _, name, _ in stacks]
        for (seat, token, stack), name in zip(stacks, names, strict=True):
            self._seats[token] = int(seat)
            self._game.cents = self._game.cents or "." in stack
            bought = max(0, self._game.bought[token])
            self._hand.players.append(
                Player(int(seat), name if names.count(name) == 1 else token, millionths(stack), bought)
            )
        seated(self._hand.players)

    def _seat_of(self, token: str) -> int:
        if token in self._seats:
            return self._seats[token]
        # Logging in changes a player's id, and the name stays.
        same_name = [
            seat for each, seat in self._seats.items() if each.rpartition(" @ ")[0] == token.rpartition(" @ ")[0]
        ]
        same_id = [
            seat for each, seat in self._seats.items() if each.rpartition(" @ ")[2] == token.rpartition(" @ ")[2]
        ]
        if len(same_id or same_name) != 1:
            raise Unreadable(_NOT_SEATED.of(name=token[:80]))
        return (same_id or same_name)[0]

    def _add(self, kind: Any, seat: int, amount: int | None = None, **more: Any) -> None:
        self._hand.steps.append(Step(kind, seat, amount, line=self._line, **more))

    def _read(self, entry: str) -> None:
        if played := _PLAYER.match(entry):
            self._by_a_player(played[1], played[2])
        elif board := _BOARD.match(entry):
            if board[2] == "board":
                raise Unsupported(OTHER_GAME.of(game=_TWO_BOARDS))
            steps = self._later_runs.setdefault(2 + (board[1] == "third"), []) if board[1] else self._hand.steps
            steps.append(Step("board", cards=cards_in(board[3]), line=self._line))
        elif returned := _RETURN.match(entry):
            self._add("return", self._seat_of(returned[2]), millionths(returned[1]))
        elif entry.startswith("Your hand is "):
            self._own_cards = Step("hole", cards=cards_in(entry.removeprefix("Your hand is ")), line=self._line)
        elif entry.startswith("-- ending"):
            self._ended = True
        elif not _BUSINESS.match(entry):
            self._hand.unchecked = ["lines"]

    def _by_a_player(self, token: str, text: str) -> None:
        if "bomb pot" in text:
            raise Unsupported(OTHER_GAME.of(game=BOMB_POT))
        if text in ("folds", "checks"):
            self._add(_MOVES[text], self._seat_of(token))
        elif wager := _WAGER.match(text):
            # The log also says "all in" of a bet that only covers the others, so the label is no claim on the stack.
            self._wager(_MOVES[wager[1]], self._seat_of(token), millionths(wager[2]), "all in" in text)
        elif (post := _POST.match(text)) and post[1] in _POSTS:
            self._post(_POSTS[post[1]], self._seat_of(token), millionths(post[2]), "all in" in text)
        elif text.startswith("shows a "):
            cards = cards_in(text.removeprefix("shows a ").rstrip("."))
            if len(cards) > 2:
                raise Unreadable(_UNKNOWN_ROW.of(text=text[:80]))
            self._add("show", self._seat_of(token), cards=cards)
        elif bounty := _BOUNTY.match(text):
            self._side_deals[self._seat_of(token)] -= millionths(bounty[1])
            self._side_deals[self._seat_of(bounty[2])] += millionths(bounty[1])
        elif "bounty" in text or text.startswith("chooses") or _TOURNAMENT_NEWS.match(text):
            return
        elif paid := _PAID.match(text):
            self._awards[self._seat_of(token)] += millionths(paid[1])
            self._hand.end_line = self._hand.end_line or self._line
        elif re.search("[0-9]", text) and not self._ended:
            raise Unreadable(_UNKNOWN_ROW.of(text=text[:80]))
        else:
            self._hand.unchecked = ["lines"]

    def _wager(self, kind: str, seat: int, to: int, all_in: bool) -> None:
        """The log names the button that was pressed, so a raise that goes no higher than the bet is a call."""
        this_round = takewhile(lambda step: step.kind != "board", reversed(self._hand.steps))
        bet = max((step.amount or 0 for step in this_round if step.kind in _SETS_THE_BET), default=0)
        self._add("call" if kind == "raise" and (to == bet or (all_in and to < bet)) else kind, seat, to)

    def _post(self, kind: str, seat: int, chips: int, all_in: bool) -> None:
        steps = self._hand.steps
        if kind in ("small", "big") and not all_in:
            self._posted.setdefault(f"{kind}_blind", chips)
        if kind in ("straddle", "live"):  # Like every bet here, these are totals for the round.
            chips -= sum(
                step.amount or 0
                for step in steps
                if step.seat == seat and step.kind in ("small", "big", "live", "straddle")
            )
        if chips > 0:
            self._add(kind, seat, chips)

    def _place(self) -> None:
        hand, game = self._hand, self._game
        stacks = {player.seat: player.stack for player in hand.players}
        blinds = {step.kind: step for step in reversed(hand.steps) if step.kind in ("small", "big")}
        for kind, step in blinds.items():
            if (
                sum(each.amount or 0 for each in hand.steps if each.seat == step.seat and each.kind in POSTS)
                >= stacks[step.seat]
            ):
                self._posted.pop(f"{kind}_blind", None)
        # The log does not always say when the blinds change, so those that were posted in full are the stakes.
        game.blinds |= self._posted
        big = game.blinds.get("big_blind") or (blinds["big"].amount if "big" in blinds else 0) or 0
        hand.terms.update(small_blind=min(big, game.blinds.get("small_blind") or big), big_blind=big)
        dealer = _DEALER.search(self._title)
        first = blinds.get("small") or blinds.get("big")
        if dealer is not None and (dealer[1] in self._seats or first is None):
            hand.button = self._seat_of(dealer[1])
        else:
            hand.button = self._dead_button(sorted(stacks), min(stacks) if first is None else first.seat)
        place_blinds(hand)

    def _dead_button(self, seats: list[int], first_blind: int) -> int:
        """The log names no seat. It is the last small blind's, if that lies empty just before this hand's blinds."""
        due = None if self._game.last is None else self._game.last.small
        if due is not None and due not in seats and right_of(in_order([*seats, due]), first_blind) == due:
            return due
        return (first_blind - 2) % MAX_SEATS + 1

    def _deal_own_cards(self) -> None:
        """The log gives its owner's cards, and not who that is."""
        own, game, steps = self._own_cards, self._game, self._hand.steps
        if own is None or len(own.cards) != 2:
            return
        for token, seat in self._seats.items():
            shown = {card for step in steps if step.kind == "show" and step.seat == seat for card in step.cards}
            if shown and shown <= set(own.cards):
                game.reader = token
            elif shown and game.reader == token:
                game.reader = None
        if game.reader in self._seats:
            own.seat = self._seats[game.reader or ""]
            steps.insert(next((n for n, step in enumerate(steps) if step.kind not in POSTS), len(steps)), own)
