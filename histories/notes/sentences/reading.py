"""Reads lines into statements, sentence by sentence. Whatever no rule takes is doubted, or set aside as idle."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.language.context import at, in_context
from tallador.histories.notes.language.grammar import rules_at
from tallador.histories.notes.language.lines import MAX_NOTES_LINE, Line, line_of
from tallador.histories.notes.language.names import Names
from tallador.histories.notes.language.statement import MOVES, Mood, Span, Statement, Who
from tallador.histories.notes.language.tokens import Token, tokens_in
from tallador.histories.notes.language.vocabulary import folded
from tallador.histories.notes.meanings.match import Match, who_in
from tallador.histories.notes.meanings.rules import meaning_of
from tallador.histories.notes.sentences import mishaps
from tallador.histories.notes.sentences.occasion import occasion_in
from tallador.histories.source import Lines

_STRETCH: Final = 300  # Lines that are searched for names together.
_LONGEST_SENTENCE: Final = 1_000
_REACH: Final = 48  # Tokens that one rule can take.

_BREAKS: Final = ("comma", "and", "then")
_DROPPED: Final = ("filler", "word", "date", "clock", "month", "open", "close")
# Left over, these mean that something happened which was not understood.
_TELLING: Final = (
    "move", "verb", "put", "throw", "add", "num", "card", "spanish_card", "show", "muck._", "win", "give", "split",
    "expose", "burn", "duplicate", "early", "skip", "stake", "spoken", "ruling", "street", "chore.return", "minus",
)  # fmt: skip
# These may mean so.
_ALARMING: Final = (
    "cards", "deck", "chip", "wrong", "forget", "shift", "hidden", "extra", "kill", "due", "speak", "starts_deal",
    "pot", "rake", "ranking", "rank", "suit", "noun", "blinds", "chore", "has",
)  # fmt: skip
_ALWAYS_FACTS: Final = ("blinds", "count", "table", "seat_list")
_IN_PLACE: Final = ("pos", "num", "card", "seat", "has", "behind", "move.all_in", "comma", "filler", "pot", "name")


def statements_in(lines: Lines) -> Iterator[Statement]:
    reader = Reader()
    while stretch := list(islice(lines, _STRETCH)):
        yield from reader.read(stretch)


class Reader:
    def __init__(self) -> None:
        self.subject: tuple[Who, ...] = ()
        self.sentences = 0
        self._names = Names()

    def read(self, stretch: Iterable[tuple[int, str]]) -> Iterator[Statement]:
        lines = [line_of(number, text) for number, text in stretch if text.strip()]
        tokens = [
            [] if len(line.words) > MAX_NOTES_LINE else in_context(tokens_in(line.words), line.words) for line in lines
        ]
        self._names.learn(tokens)
        for line, found in zip(lines, tokens, strict=True):
            yield from self.line(line, self._names.marked(found, line.words))

    def line(self, line: Line, tokens: list[Token]) -> Iterator[Statement]:
        whole = Span(line.number, line.source, 0, len(line.source))
        if len(line.words) > MAX_NOTES_LINE:
            yield Statement("doubt", span=whole, problem=ask.LONG.of(most=MAX_NOTES_LINE))
        elif line.is_rule:
            yield Statement("rule", span=whole)
        yield from occasion_in(line, tokens)
        for sentence in _sentences(tokens):
            self.sentences += 1
            if sentence[-1].end - sentence[0].start > _LONGEST_SENTENCE:
                yield Statement("doubt", span=whole, problem=ask.LONG_SENTENCE.of(most=_LONGEST_SENTENCE))
            else:
                yield from _Sentence(self, line, sentence).statements()
        if line.remark:
            yield Statement("idle", span=whole._replace(start=len(line.source) - len(line.remark)))


def _sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    for token in _with_brackets_read(tokens):
        if token.kind != "stop":
            sentence.append(token)
            continue
        if token.key == "question" and sentence and not any(each.kind == "asking" for each in sentence):
            start = max((n + 1 for n, each in enumerate(sentence[:-1]) if each.is_("comma._")), default=0)
            sentence.insert(start, Token("asking", "", sentence[start].start, sentence[start].start, "", ""))
        if sentence:
            yield sentence
        sentence = []
    if sentence:
        yield sentence


def _with_brackets_read(tokens: list[Token]) -> Iterator[Token]:
    """A role, an amount or cards in brackets belong to the words around them. Anything else is a clause apart."""
    inside: list[Token] | None = None
    for token in tokens:
        if token.kind == "open" and inside is None:
            inside = [token]
        elif inside is None:
            yield token
        elif token.kind != "close":
            inside.append(token)
        elif all(each.is_(*_IN_PLACE) for each in inside[1:]):
            names = sum(each.kind == "name" for each in inside)
            yield from (each for each in [*inside, token] if each.kind != "comma" or names)
            inside = None
        else:
            inside[0].kind, token.kind, token.key = "comma", "comma", "but"
            yield from [*inside, token]
            inside = None
    yield from inside or ()


class _Sentence:
    def __init__(self, reader: Reader, line: Line, tokens: list[Token]) -> None:
        self._reader, self._line, self._all = reader, line, tokens
        self._said: list[Statement] = []
        self._used: set[int] = set()  # Tokens, by where they start.
        self._moods: dict[int, Mood] = {}
        self._mood: Mood = ""
        self._claim: Statement | None = None
        self._brief = False  # The claim ends with its clause.
        self._remark = (tokens[0].is_("heading.remark") and tokens[0].text.lower() != "reclamó") or (
            tokens[0].is_("dealer", "floor") and line.words[tokens[0].end :].startswith(":")
        )

    def statements(self) -> list[Statement]:
        self._headings()
        self._note_moods()
        tokens = [each for each in self._all if each.start not in self._used or each.kind == "asking"]
        for said, taken in mishaps.told_in(tokens, self._moods, self._reader.subject):
            self._add([said], taken)
        self._scan(
            [
                each
                for each in self._all
                if not each.is_(*_DROPPED) and (each.start not in self._used or each.kind == "asking")
            ]
        )
        for clause in _clauses(self._all):
            self._account_for(clause)
        stranger = self._all[0].kind == "word" and self._all[0].text.istitle() and at(self._all, 1).kind == "comma"
        for said in sorted(self._said, key=lambda said: said.span.start):
            said.sentence = self._reader.sentences
            stranger = stranger and (said.carried or not said.who)
            if stranger and said.carried and said.kind in MOVES | {"put", "say", "show", "win"}:
                said.way = "nameless"  # The first word may be a name.
        return sorted(self._said, key=lambda said: said.span.end if said.kind == "claim" else said.span.start)

    def _span(self, tokens: list[Token]) -> Span:
        return Span(self._line.number, self._line.source, min(t.start for t in tokens), max(t.end for t in tokens))

    def _add(self, statements: list[Statement], tokens: list[Token]) -> None:
        self._used.update(each.start for each in tokens)
        for said in statements:
            said.span = self._span(tokens)
        self._said += statements

    def _headings(self) -> None:
        """Those whose words are read elsewhere, as they stand."""
        tokens, line = self._all, self._line.words
        for place, token in enumerate(tokens):
            opens = not place or tokens[place - 1].kind == "comma"
            end = next((n for n in range(place + 1, len(tokens)) if tokens[n].kind == "comma"), len(tokens))
            rest = tokens[place + 1 : end]
            text = folded(line[token.end : rest[-1].end]).strip(" :=") if rest else ""
            kind = (
                _heading(token, rest, first=not place, alone=end == len(tokens))
                if opens and token.start not in self._used
                else ""
            )
            if _gives_final_stacks(token, tokens, place):
                token.kind, token.key = "mark", "finals"
            elif kind:
                text = line[rest[0].start : rest[-1].end] if kind == "table" and rest else text
                self._add([Statement(kind, text=text, way="new" * (token.kind == "mark"))], [token, *rest])
            elif token.plain == "reclamo" and not (self._remark and not place):
                token.kind, token.key = "claim", ""
            elif token.kind == "heading" or (token.is_("claim.ask") and _is_a_title(tokens, place, line)):
                token.kind = "filler"

    def _note_moods(self) -> None:
        """A complaint, a wish or a question runs to the end of its sentence, or to a "but"."""
        tokens = self._all
        mood: Mood = ""
        brief = reported = wished = False
        for place, token in enumerate(tokens):
            rest = [each for each in tokens[place + 1 : place + 12] if not each.is_(*_DROPPED)]
            if (
                token.kind == "claim"
                and token.key == "may"
                and any(each.kind == "before" for each in tokens[max(0, place - 4) : place])
            ):
                token.kind = "filler"  # "Before she could act".
            elif token.plain == "manifesto" and at(tokens, place + 1).quoted:
                token.kind = "say"
            elif token.kind == "asking" or token.is_("claim.wish", "claim.may", "claim.if", "claim.ask"):
                brief = (brief or not mood) and token.is_("claim.if") and place > 0
                wished = token.is_("claim.wish") and not mood and at(tokens, place + 1).plain not in ("que", "q")
                mood = "supposed" if token.is_("claim.if") or mood == "supposed" else "asked"
            elif not mood and (token.kind == "claim" or (token.kind == "say" and _reports(tokens, place))):
                mood, brief = "claimed", not rest or rest[0].is_(*_BREAKS) or token.plain.split()[0].endswith("ndo")
                reported = at(tokens, place + 1).plain in ("que", "that", "q")
            elif (
                token.is_("comma.but")
                or (brief and token.is_(*_BREAKS))
                or (token.is_("comma.when", "to.until") and mood == "claimed" and not reported)
            ):
                mood, brief = "", False
            elif wished and token.kind == "and" and rest and rest[0].is_("put", "throw", "say", "add", "move"):
                mood, wished = "", False  # "Quiere subir y pone 15.000".
            elif mood == "supposed" and token.kind == "comma":
                mood = "asked"
            elif mood and token.plain in ("porque", "because", "ya que", "since"):
                mood = "claimed"
            self._moods[token.start] = mood

    def _scan(self, tokens: list[Token]) -> None:
        place, negated = 0, False
        while place < len(tokens):
            token = tokens[place]
            mood = self._moods[token.start]
            self._follow_claim(token, mood)
            if token.is_(*_BREAKS):
                negated = False
            length = 0 if token.is_("comma", "and") else self._take(tokens, place, mood, negated)
            if not length and token.is_("not", "before", "say", "forget"):
                negated = negated or token.kind != "say"
                self._used.add(token.start) if token.kind != "forget" else None
                self._aside(token)
            elif not length and negated:
                self._moods[token.start] = mood or "claimed"
            place += length or 1

    def _aside(self, token: Token) -> None:
        """What is quoted, and is no move, is only talk."""
        for each in self._all:
            if each.quoted and each.start > token.start and token.kind == "say":
                self._moods[each.start] = "supposed"

    def _follow_claim(self, token: Token, mood: Mood) -> None:
        if not mood:
            self._claim = None
            return
        if self._claim is None:
            clause = next(each for each in _clauses([*self._all]) if each[-1].end >= token.start)
            later = [each for each in self._all if each.start >= token.start]
            scope = later[: next((n for n, each in enumerate(later) if not self._moods[each.start]), len(later))]
            named = who_in(
                [each for each in [*clause, *scope[:3]] if each.is_("name", "seat", "pos")][:1], self._line.words
            )
            self._claim = Statement("claim", named or self._reader.subject, way=token.key, mood=mood, carried=not named)
            self._claim.span = self._span([clause[0], *scope])
            self._claim.text = "remark" if self._remark or token.kind == "asking" else ""
            self._said.append(self._claim)
            wished = [each for each in scope if each.is_("verb.raise", "verb.bet", "verb.all_in")]
            if wished and not any(
                each.is_("not", "claim.if") or each.plain in ("cannot", "cant") for each in clause + scope
            ):
                sums = [each.amount for each in scope if each.kind == "num"]
                self._claim.amount, self._claim.all_in = sums[0] if sums else None, True

    def _take(self, tokens: list[Token], place: int, mood: Mood, negated: bool) -> int:
        ahead = tokens[place : place + _REACH]
        for rule, length, parts in rules_at(ahead):
            taken = ahead[:length]
            moods = {self._moods[each.start] for each in taken if not each.is_(*_BREAKS)}
            if len(moods) > 1 and rule not in ("waiting", "nobody_moved"):
                continue
            match = Match(
                taken, parts, self._all, self._line.words, self._reader.subject, self._said, at(tokens, place - 1), mood
            )
            found = meaning_of(rule, match)
            if found is None:
                continue
            for said in found:
                said.mood = "supposed" if negated and said.kind not in ("waiting", "noticed") else mood
                said.mood = "" if said.kind in _ALWAYS_FACTS else said.mood
            named = [said for said in found if said.who and not said.carried and said.kind != "role"] or found
            if (
                named
                and (named[-1].other or any(each.text for each in named[-1].who))
                and (not mood or rule == "waiting")
            ):
                self._reader.subject = named[-1].other or named[-1].who
            elif taken[0].kind == "dealer" and not mood:
                self._reader.subject = (Who(taken[0].text, group="dealer"),)
            self._add(found, taken)
            return length
        if tokens[place].is_("dealer", "floor"):
            self._reader.subject = (Who(tokens[place].text, group="dealer"),)
        return 0

    def _account_for(self, clause: list[Token]) -> None:
        span = self._span(clause)
        inside = [said for said in self._said if said.span.start < span.end and said.span.end > span.start]
        left = [each for each in clause if each.start not in self._used]
        plain = [each for each in left if not self._moods[each.start]]
        unknown = [each for each in plain if each.kind == "word"]
        telling = [each for each in plain if each.is_(*_TELLING) and not self._is_a_label(each, clause)]
        problem = next((each.problem for each in clause if each.problem and not self._moods[each.start]), None)
        facts = [said for said in inside if said.kind not in ("mention", "claim")]
        subject = next((said.who for said in inside if said.kind == "mention"), ())
        by_dealer = any(each.kind == "dealer" for each in clause)
        of_cards = any(each.is_("cards", "deck") for each in left)
        only_dealing = (
            not unknown
            and any(each.kind == "deal" for each in left)
            and not any(each.is_("wrong", "extra", "not") for each in clause)
        )
        alarming = any(each.is_(*_ALARMING) for each in plain) or (
            of_cards and (by_dealer or any(each.is_("not", "claim.notice") for each in clause))
        )
        if telling or problem:
            self._said = [
                said
                for said in self._said
                if said.kind == "claim" or said not in inside or said.span.start < span.start
            ]
            self._said.append(Statement("doubt", subject, span=span, problem=problem or _why(telling, span)))
        elif (
            alarming
            and not only_dealing
            and not self._remark
            and not (facts and not unknown and not any(each.is_("wrong", "extra") for each in plain))
        ):
            self._said.append(Statement("unsure", subject, way="alarm", span=span))
        elif (
            unknown
            and not facts
            and not self._remark
            and not any(each.is_("halt", "claim.notice") for each in clause)
            and (by_dealer or (subject and not any(each.kind == "not" for each in clause)))
        ):
            self._said.append(Statement("unsure", subject, way="dealer" if by_dealer else "player", span=span))
        elif not facts and not any(said.kind == "claim" for said in inside):
            bare = subject and all(each.is_("filler", "roster.are", "order", "open", "close") for each in left)
            for said in inside if bare else ():
                said.kind = "name"
            if not bare and any(not (each.is_("filler", "order", "open", "close") or each.called) for each in left):
                self._said.append(Statement("idle", span=span))
        elif unknown:
            for said in facts:
                said.loose = True
                said.way = (
                    "nameless"
                    if said.carried and said.kind != "claim" and unknown[0].start < said.span.start
                    else said.way
                )
            self._said += [Statement("idle", span=self._span([each])) for each in unknown]
        if any(each.kind == "order" for each in left):
            self._said.append(Statement("order", span=span))

    def _is_a_label(self, token: Token, clause: list[Token]) -> bool:
        """A number in a title, such as a report's."""
        return (
            token.kind == "num"
            and not token.key
            and (self._remark or token.after in ("n", "nro", "numero"))
            and not any(each.is_("name", "seat", "pos") for each in clause)
        )


def _why(telling: list[Token], span: Span) -> ask.Phrase:
    card = next((each for each in telling if each.kind == "spanish_card"), None)
    return ask.not_understood(span.text) if card is None else ask.SPANISH_SUITS.of(card=card.text)


def _clauses(tokens: list[Token]) -> Iterator[list[Token]]:
    clause: list[Token] = []
    for token in tokens:
        if not token.is_(*_BREAKS):
            clause.append(token)
        elif clause:
            yield clause
            clause = []
    if clause:
        yield clause


def _reports(tokens: list[Token], place: int) -> bool:
    """ "dice que era a 1.500" is a claim, and "dice pago" is a move."""
    after, second = at(tokens, place + 1), at(tokens, place + 2)
    if after.quoted:
        return False
    if after.plain in ("que", "q"):
        return not (
            second.kind == "move" and "ó" not in second.text and at(tokens, place + 3).plain not in ("de", "mal")
        )
    return after.is_("name", "pronoun", "not", "claim", "seat", "pos", "dealer") or after.plain in (
        "that",
        "it",
        "the",
        "his",
        "her",
        "they",
        "there",
        "this",
    )


def _gives_final_stacks(token: Token, tokens: list[Token], place: int) -> bool:
    """ "al final: A 180, B 220, C 200"."""
    rest = tokens[place + 1 :]
    listed = sum(each.kind == "num" for each in rest) > 2 and all(
        each.is_("name", "seat", "num", "comma", "and") for each in rest
    )
    return not place and token.plain in ("al final", "quedan") and listed


def _is_a_title(tokens: list[Token], place: int, line: str) -> bool:
    """As in "Consulta: ..." and "una duda de la mesa 4"."""
    token = tokens[place]
    by_itself = line[token.end : token.end + 1] == ":" or at(tokens, place + 1).plain in (
        "de",
        "del",
        ",",
        "from",
        "on",
    )
    return token.plain in ("consulta", "duda", "question", "pregunta") and (
        by_itself or token.after in ("una", "a", "quick")
    )


def _heading(token: Token, rest: list[Token], first: bool, alone: bool) -> str:
    following = rest[0] if rest else None
    if token.is_("heading.rulebook"):
        known = any(each.kind == "rulebook" for each in rest)
        return "rulebook" if first and rest and not known and len(rest) < 3 else ""
    if token.is_("heading.terms"):
        return (
            "terms" if rest and re.fullmatch(r"\w+", rest[0].text) and any(each.kind == "num" for each in rest) else ""
        )
    if token.is_("heading.start", "heading.time"):
        return token.key if following and following.is_("clock") and len(rest) == 1 else ""
    if token.is_("heading.minutes", "heading.runs"):
        return token.key if following and len(rest) < 5 and not following.is_("cards", "street") else ""
    if token.is_("hand._", "hand.next") and first:
        return (
            "hand"
            if all(each.is_("num", "clock", "date", "filler", "slash") for each in rest) and (rest or alone)
            else ""
        )
    if token.is_("mark.new_table") and first:
        return "table" if all(each.is_("word", "num") for each in rest) else ""
    if token.kind == "table" and first and alone:
        return "table" if all(each.is_("word", "name") for each in rest) and len(rest) < 3 else ""
    return ""
