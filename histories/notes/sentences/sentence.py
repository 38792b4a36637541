"""Reads one sentence into statements. Whatever no rule takes is doubted, or set aside as idle."""

import re
from itertools import takewhile
from typing import TYPE_CHECKING, Final

from tallador.histories.notes.language.grammar import rules_at
from tallador.histories.notes.language.lines import Line
from tallador.histories.notes.language.neighbours import CLAUSE_BREAKS, DOINGS, at, solid
from tallador.histories.notes.language.statement import MOVES, Mood, Span, Statement, Who
from tallador.histories.notes.language.tokens import Token
from tallador.histories.notes.language.vocabulary import folded
from tallador.histories.notes.meanings.match import Match, who_in
from tallador.histories.notes.meanings.rules import meaning_of
from tallador.histories.notes.sentences import mishaps
from tallador.histories.notes.sentences.asides import asides_in, without_commas_of_apposition
from tallador.histories.notes.sentences.cutting import clauses_in
from tallador.histories.notes.sentences.headings import gives_final_stacks, heading_of, is_a_title
from tallador.histories.notes.sentences.leftovers import Clause
from tallador.histories.notes.sentences.moods import moods_of
from tallador.histories.notes.sentences.subjects import DEALER

if TYPE_CHECKING:
    from tallador.histories.notes.sentences.reading import Reader

_REACH: Final = 48  # Tokens that one rule can take.
_DROPPED: Final = ("checked", "measure", "filler", "word", "date", "clock", "month", "open", "close")
_LOOKS_BACK: Final = re.compile(
    r"\b(?:ya|already|habian?|had|after|cuando|when|entonces|by then|tras|(?:despues|luego) de)\b"
)
_NOT_NEGATED: Final = ("word", "name", "blinds", "table")  # A "no" before one of these does not reach a later verb.
_WHERE: Final = frozenset(("en", "on", "del"))
_ACTING: Final = ("move", "put", "throw", "say", "noun.bet", "noun.raise", "remain", "waits", "opens")
_ALWAYS_FACTS: Final = ("blinds", "count", "table", "seat_list")


class Sentence:
    def __init__(self, reader: "Reader", line: Line, tokens: list[Token]) -> None:
        self._reader, self._line, self._all = reader, line, without_commas_of_apposition(tokens)
        self._subjects = reader.subjects
        self._said: list[Statement] = []
        self._told_at: dict[int, int] = {}  # Where a statement belongs, by its id, if not where it stands.
        self._used: set[int] = set()  # Tokens, by where they start.
        self._moods: dict[int, Mood] = {}
        self._claim: Statement | None = None
        self._remark = (tokens[0].is_("heading.remark") and tokens[0].text.lower() != "reclamó") or (
            tokens[0].is_("dealer", "floor") and line.words[tokens[0].end :].startswith(":")
        )

    def statements(self) -> list[Statement]:
        self._headings()
        self._subjects.settle(self._all)
        self._take_at_its_word()
        self._moods = moods_of(self._all)
        unread = [each for each in self._all if each.start not in self._used]
        for said, taken in asides_in(unread, self._subjects.narrator):
            said.looks_back = said.text == "noun"
            self._add([said], taken)
        tokens = [each for each in self._all if each.start not in self._used or each.kind == "asking"]
        for said, taken in mishaps.told_in(tokens, self._moods, self._subjects):
            self._add([said], taken)
        self._streets_in_passing()
        self._note_what_was_checked()
        self._scan(
            [
                each
                for each in self._all
                if not each.is_(*_DROPPED) and (each.start not in self._used or each.kind == "asking")
            ]
        )
        self._reader.amounts |= {each for said in self._said for each in (said.amount, *said.chips) if each}
        for clause in clauses_in(self._all):
            self._account_for(clause)
        self._note_a_departure()
        stranger = self._all[0].kind == "word" and self._all[0].text.istitle() and at(self._all, 1).kind == "comma"
        for said in sorted(self._said, key=lambda said: said.span.start):
            said.sentence = self._reader.sentences
            said.later = any(each.is_("then", "filler.then") and each.start <= said.span.start for each in self._all)
            said.earlier = any(each.start <= said.span.end and _LOOKS_BACK.search(each.plain) for each in self._all)
            stranger = stranger and (said.carried or not said.who)
            if stranger and said.carried and said.kind in MOVES | {"put", "say", "show", "win"}:
                said.way = "nameless"  # The first word may be a name.
        return sorted(self._said, key=self._place_of)

    def _note_what_was_checked(self) -> None:
        """ "¿Es así?" neither checks nor confirms anything."""
        words = [each for each in self._all if each.kind == "checked"]
        words = [each for each in words if not (each.key and self._moods[each.start] in ("asked", "supposed"))]
        confirmed = any(each.key and each.after not in ("no", "not", "si") for each in words)
        self._said += [
            Statement("checked", text="confirmed" * confirmed, span=self._span([each])) for each in words[:1]
        ]

    def _note_a_departure(self) -> None:
        """One that names nobody still bears on the button."""
        for clause in clauses_in(self._all):
            left = [each for each in clause if each.is_("chore.leave", "chore.gone")]
            unread = not any(said.kind in ("leave", "gone") for said in self._said)
            if left and unread and not any(each.is_("not", "group.nobody") for each in clause):
                self._said.append(Statement("stage", text="departure", span=self._span(left)))

    def _take_at_its_word(self) -> None:
        start = self._reader.accounts.get(self._reader.sentences)
        if start is None:
            return
        self._said.append(Statement("account", span=self._span(self._all)))
        openers = [
            each for each in self._all if each.is_("claim", "asking") or (each.kind == "say" and not each.quoted)
        ]
        first_if = next((each.end for each in openers if each.is_("claim.if")), 0)
        for token in openers:
            place = self._all.index(token) + 1
            place += at(self._all, place).kind == "name"  # "Dice Ana que".
            reports = token.kind != "say" or at(self._all, place).plain in ("que", "q", "that")
            if token.start <= max(start, first_if if first_if < start + 60 else 0) and reports:
                token.kind = "filler"

    def _place_of(self, said: Statement) -> int:
        return self._told_at.get(id(said), said.span.end if said.kind == "claim" else said.span.start)

    def _streets_in_passing(self) -> None:
        """In "abrió la ronda del flop con 7.000" the street came before the move, which reads on without it."""
        for clause in clauses_in([each for each in self._all if each.start not in self._used]):
            for place, token in enumerate(clause):
                link = [each.plain for each in clause[max(0, place - 3) : place]]
                located = token.is_("street.flop", "street.turn", "street.river") and bool(_WHERE & set(link))
                named = (
                    at(clause, place + 1).plain in ("bet", "raise") and at(clause, place - 1).kind == "num"
                )  # "A 5k river bet".
                located |= named and token.kind == "street"
                located |= token.kind == "street" and token.key != "board" and _is_played(clause, place)
                acts = (named or any(each.is_(*_ACTING) for each in clause[:place])) and not self._moods[token.start]
                dealt = any(each.is_("dealer", "before", "not", "deal", "burn", "to.until") for each in clause[:place])
                if located and acts and not dealt and solid(clause, place, 1).kind != "card":
                    said = Statement(token.key)
                    self._add([said], [token])
                    self._told_at[id(said)] = clause[0].start - 1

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
                heading_of(token, rest, first=not place, alone=end == len(tokens))
                if opens and token.start not in self._used
                else ""
            )
            if gives_final_stacks(token, tokens, place):
                token.kind, token.key = "mark", "finals"
            elif kind:
                text = line[rest[0].start : rest[-1].end] if kind == "table" and rest else text
                self._add([Statement(kind, text=text, way="new" * (token.kind == "mark"))], [token, *rest])
            elif token.plain == "reclamo" and not (self._remark and not place):
                token.kind, token.key = "claim", ""
            elif token.kind == "heading" or (token.is_("claim.ask") and is_a_title(tokens, place, line)):
                token.kind = "filler"

    def _scan(self, tokens: list[Token]) -> None:
        place, negated = 0, False
        while place < len(tokens):
            token = tokens[place]
            mood = self._moods[token.start]
            self._follow_claim(token, mood)
            if token.is_(*CLAUSE_BREAKS):
                negated = False
            length = 0 if token.is_("comma", "and") else self._take(tokens, place, mood, negated)
            if not length and token.is_("not", "before", "say", "forget"):
                stray = token.kind == "not" and solid(self._all, self._all.index(token), 1).is_(*_NOT_NEGATED)
                negated = negated or not (token.kind == "say" or stray)
                self._used.add(token.start) if token.kind != "forget" else None
                self._aside(token)
            elif not length and negated:
                self._moods[token.start] = mood or "claimed"
            place += length or 1

    def _aside(self, token: Token) -> None:
        """What is quoted, and is no move, is only talk."""
        later = self._all[self._all.index(token) + 1 :] if token.kind == "say" else []
        for each in takewhile(lambda each: each.kind != "say" or each.quoted, later):
            if each.quoted:
                self._moods[each.start] = "denied"

    def _follow_claim(self, token: Token, mood: Mood) -> None:
        if not mood:
            self._claim = None
            return
        if self._claim is None:
            clause = next((each for each in clauses_in(self._all) if each[-1].end >= token.start), [token])
            later = [each for each in self._all if each.start >= token.start]
            scope = later[: next((n for n, each in enumerate(later) if not self._moods[each.start]), len(later))]
            named = who_in(
                [each for each in [*clause, *scope[:3]] if each.is_("name", "seat", "pos")][:1], self._line.words
            )
            self._claim = Statement("claim", named or self._subjects.last, way=token.key, mood=mood, carried=not named)
            self._claim.pronoun = clause[0].plain * (clause[0].kind == "pronoun")
            self._claim.span = self._span([clause[0], *scope])
            self._claim.text = "remark" if self._remark or token.kind == "asking" else ""
            if token.key == "wish":
                self._claim.chips = tuple(each.amount for each in scope if each.kind == "num")
            self._said.append(self._claim)
            wished = [each for each in scope if each.is_("verb.raise", "verb.bet", "verb.all_in", "move.makes")]
            wished += scope[2:3] * _announces_an_amount(scope)
            if wished and not any(
                each.is_("not", "claim.if") or each.plain in ("cannot", "cant") for each in clause + scope
            ):
                sums = [each.amount for each in scope if each.kind == "num"]
                self._claim.amount, self._claim.all_in = sums[0] if sums else None, True

    def _take(self, tokens: list[Token], place: int, mood: Mood, negated: bool) -> int:
        ahead = tokens[place : place + _REACH]
        for rule, length, parts in rules_at(ahead):
            taken = ahead[:length]
            moods = {self._moods[each.start] for each in taken if not each.is_(*CLAUSE_BREAKS)}
            if len(moods) > 1 and rule not in ("waiting", "nobody_moved"):
                continue
            writer = self._subjects.speaking(taken, self._all)
            subject = writer if writer and not any(each.kind == "pronoun" for each in taken) else self._subjects.last
            match = Match(taken, parts, self._all, self._line.words, subject, self._said, at(tokens, place - 1), mood)
            found = meaning_of(rule, match)
            if found is None:
                continue
            for said in found:
                said.carried &= not writer
                said.first_person = said.who == (self._subjects.narrator,)
                if said.kind == "identifiable" and any(
                    each.is_("not", "group.nobody") and each.start < taken[0].start for each in match.clause
                ):
                    said.text, said.mood = "no", mood
                    continue
                said.mood = "denied" if negated and said.kind not in ("waiting", "noticed") else mood
                said.mood = "" if said.kind in _ALWAYS_FACTS and not _counts_blinds(said, ahead[length:]) else said.mood
                said.looks_back = said.text == "noun" or said.text.startswith(("habia", "ya habia", "had "))
                said.looks_back |= self._ends_with_when(tokens, place, length)
            if any(said.text == "noun" for said in found):  # Whoever faces that bet is still the subject.
                self._add(found, taken)
                return length
            named = [said for said in found if said.who and not said.carried and said.kind != "role"] or found
            if (
                named
                and (named[-1].other or any(each.text for each in named[-1].who))
                and (
                    not mood
                    or rule == "waiting"
                    or (rule == "mention" and self._is_the_subject(taken[0], at(ahead, length)))
                )
            ):
                self._subjects.last = named[-1].other or named[-1].who
            elif (taken[0].kind == "dealer" or writer == (DEALER,)) and not mood:
                self._subjects.last = (Who(taken[0].text, group="dealer"),)
            self._add(found, taken)
            return length
        if tokens[place].is_("dealer", "floor"):
            self._subjects.last = (Who(tokens[place].text, group="dealer"),)
        return 0

    def _ends_with_when(self, tokens: list[Token], place: int, length: int) -> bool:
        """ "Ana dijo pago cuando Beto apostó 4.000"."""
        answered = at(tokens, place - 1).is_("comma.when") and not at(tokens, place - 2).is_("stop", *CLAUSE_BREAKS)
        goes_on = any(each.is_(*DOINGS) for each in tokens[place + length :])
        return answered and not goes_on and any(said.kind in ("say", "put") for said in self._said)

    def _is_the_subject(self, named: Token, verb: Token) -> bool:
        """Of a fact that follows straight on a remark: "al momento del aviso Ríos ya había apostado"."""
        relative = verb.kind == "comma" and at(self._all, self._all.index(verb) + 1).plain in ("que", "q", "who")
        acts = verb.is_(*DOINGS) and not self._moods[verb.start] and named.after not in ("de", "of", "a")
        return acts or relative

    def _account_for(self, tokens: list[Token]) -> None:
        span = self._span(tokens)
        inside = [said for said in self._said if said.span.start < span.end and said.span.end > span.start]
        inside = [said for said in inside if said.kind not in ("checked", "account")]
        left = [each for each in tokens if each.start not in self._used]
        clause = Clause(tokens, span, inside, left, self._moods, self._reader.amounts, self._remark)
        if (doubt := clause.doubt()) is not None:
            lost = [said for said in inside if said.kind != "claim" and said.span.start >= span.start]
            self._said = [*[said for said in self._said if said not in lost], doubt]
        else:
            self._said += clause.rest()
        if any(each.kind == "order" for each in left):
            self._said.append(Statement("order", span=span))


def _counts_blinds(said: Statement, rest: list[Token]) -> bool:
    """ "Son tres ciegas" is an amount."""
    return said.kind == "count" and at(rest, 0).is_("blinds", "pos.big", "noun")


def _announces_an_amount(scope: list[Token]) -> bool:
    """ "Anunció que ... a 12.000", with a verb that is not known."""
    return at(scope, 0).kind == "say" and at(scope, 2).kind == "word" and solid(scope, 2, 1).is_("to", "num")


def _is_played(clause: list[Token], place: int) -> bool:
    """ "Ana abrió el flop", "he bet the turn"."""
    by_a_player = any(each.is_("name", "seat", "pos", "pronoun") for each in clause[:place])
    verb = solid(clause, place, -1)
    return clause[place].after in ("el", "the") and (verb.is_("verb.open") or (by_a_player and verb.is_("move")))
