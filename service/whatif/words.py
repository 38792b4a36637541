"""An answer's figures and words: what it rests on, a table for each branch, and a paragraph for a dispute to cite."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tallador.events.cards import UNKNOWN
from tallador.events.dispute import MAX_REASON
from tallador.events.hand import HandStarted, RakeTaken
from tallador.events.opening.rulebooks import Rulebook
from tallador.events.opening.terms import Terms
from tallador.simulator.study.intervals import Estimate
from tallador.text.words import Lang, Phrase, Text, chips_text, printable
from tallador.views.scene import Json
from tallador.whatif.branches import Kind
from tallador.whatif.expected import Outcome
from tallador.whatif.moments import Moment
from tallador.whatif.playing_on import Position
from tallador.whatif.question import Hand, Question

_TITLE = Text(
    "What if: {source}, hand {hand}, from moment {at}", "¿Y si…?: {source}, mano {hand}, desde el momento {at}"
)
_AFTER = Text("Just before: {event}", "Justo antes: {event}")
_JUST_DEALT = Text("The cards have just been dealt.", "Se acaban de repartir las cartas.")
_ON_PLAYERS = Text(
    "An estimate that rests on assumed players. It is no ruling, and does not say what these people would have done.",
    "Es una estimación que depende de jugadores supuestos. No es un dictamen ni dice qué habrían hecho estas personas.",
)
_ON_CARDS = Text(
    "An estimate: nobody has a move left to make, but the cards are sampled. It is no ruling.",
    "Es una estimación: ya nadie tiene que hablar, pero las cartas se sortean. No es un dictamen.",
)
_ALL_EXACT = Text(
    "Exact: no player is assumed, and every card that could come is counted. It is an average, and no ruling.",
    "Es exacto: no se supone a ningún jugador y se cuentan todas las cartas posibles. Es un promedio, no un dictamen.",
)
_COUNTED = Text("Exact, over {boards:# board|# boards}", "Exacto, sobre {boards:# mesa posible|# mesas posibles}")
_SETTLED = Text("Exact: nothing is left to chance", "Exacto: nada queda librado al azar")
_SAMPLED = Text("Estimate, from {samples:count} simulated hands", "Estimación, con {samples:count} manos simuladas")
_RAKE = Text("{method}. Rake: {rake}", "{method}. Comisión: {rake}")
_PLAYER, _ENDS_WITH = Text("Player", "Jugador"), Text("Ends with", "Termina con")
_NET, _DIFFERENCE = Text("Won or lost", "Gana o pierde"), Text("Against no. 1", "Frente a la 1")

_NET_MEANS = Text(
    "“Won or lost” is the average over the whole hand, with the chips already put in.",
    "«Gana o pierde» es el promedio de toda la mano, contando las fichas ya puestas.",
)
_INTERVAL = Text(
    "± is a 95% interval. It covers the luck of the draw, and not the error of what is assumed.",
    "El ± es un intervalo del 95%. Cubre el azar del sorteo, pero no el error de lo que se supone.",
)
_MIXED = Text(
    "From here each player is one of the simulator's, drawn anew for every hand from its usual mix.",
    "Desde acá cada jugador es uno de los del simulador, sorteado en cada mano entre los de su mezcla habitual.",
)
_ONE_STYLE = Text(
    "From here every player is the simulator's “{style}”.", "Desde acá todos juegan como el «{style}» del simulador."
)
_HANDS_USED = Text("Hands used: those of {names:and}.", "Cartas usadas: las de {names:and}.")
_HANDS_DRAWN = Text(
    "Unknown hands are drawn at random, whatever their bets suggest: those of {names:and}.",
    "Las cartas que no se conocen se sortean, sin importar qué sugieran las apuestas: las de {names:and}.",
)
_BOARD_DRAWN = Text(
    "The board was not recorded in full, so it is drawn too.",
    "No se anotaron todas las cartas comunitarias, así que también se sortean.",
)
_CARDS_TO_COME = Text(
    "The cards that really came later play no part. Folded hands and burns that are known cannot come.",
    "No influyen las cartas que salieron después. No pueden salir las quemadas ni las de los retirados, si se conocen.",
)
_FROM_A_SEAT = Text(
    "Only what seat {seat} had seen by then is used.", "Solo se usa lo que el asiento {seat} había visto hasta ahí."
)
_RULEBOOKS = Text(
    "Under each rulebook the seats, the button and the earlier rounds stay as they were.",
    "Con cada reglamento, los asientos, el botón y las rondas anteriores quedan como estaban.",
)
_RAKE_RATE = Text(
    "Under {book} the house takes {rate:percent}: the table's rate, or the rulebook's highest where none is stated.",
    "Con {book} la casa cobra el {rate:percent}: la comisión de la mesa o, si no consta, la máxima del reglamento.",
)
_RAKE_LEFT_OUT = Text(
    "The record gives its rake as an amount and not as a rate, so none is taken here.",
    "El registro da la comisión como un monto y no como un porcentaje, así que acá no se cobra.",
)
_NO_RULEBOOK = Text(
    "The record names no rulebook, so both are shown.", "El registro no indica el reglamento: se muestran los dos."
)
_CUT_SHORT = Text(
    "Time ran out after {samples:count} of {asked:count} hands, so the intervals are wider.",
    "El tiempo alcanzó para {samples:count} de {asked:count} manos, así que los intervalos son más anchos.",
)
_SEED = Text("Seed {seed}.", "Semilla {seed}.")
_CITED_BRANCH = Text("({number}) {text} {method}. {net}: {figures}.", "({number}) {text} {method}. {net}: {figures}.")
_LEFT_OUT = Text("({count} more left out.)", "(Se omiten {count} más.)")


class Played(NamedTuple):
    kind: Kind
    text: str
    book: Rulebook
    terms: Terms
    positions: Sequence[Position]
    refusal: str | None


class Writer:
    def __init__(self, hand: Hand, question: Question, started: HandStarted, lang: Lang) -> None:
        self._hand, self._question = hand, question
        self._lang: Lang = lang
        self._began_with = dict(zip(started.seats, started.stacks, strict=True))

    def answer(self, before: str, moment: Moment, played: list[Played], found: list[Outcome]) -> Json:
        lang, hand = self._lang, self._hand
        playable = [each for each in played if each.refusal is None]
        titled = len({each.book for each in played}) > 1
        samples = max((len(outcome.rows) for outcome in found if not outcome.exact), default=0)
        positions = [position for each in playable for position in each.positions]
        answer: Json = {
            "estimate": samples > 0,
            "assumes_players": any(position.moves_to_come for position in positions),
            "samples": samples,
            "seed": self._question.seed,
            "title": _TITLE.say(lang, source=hand.source, hand=hand.number, at=moment.version),
            "moment": (_AFTER.of(event=before) if before else _JUST_DEALT.of()).say(lang),
            "caution": _caution(positions, samples).say(lang),
            "branches": [
                self._heading(each, titled) | self._figures(each, outcome, found[0])
                for each, outcome in zip(playable, found, strict=True)
            ],
            "refused": [self._heading(each, titled) | {"why": each.refusal} for each in played if each.refusal],
            "rests_on": [words.say(lang) for words in self._rests_on(positions, samples, titled)],
        }
        return answer | {"citation": self._citation(answer, positions)}

    def _heading(self, played: Played, titled: bool) -> Json:
        text = f"{printable(played.book.title)} · {played.text}" if titled else played.text
        return {"kind": played.kind, "rulebook": played.book.name, "text": text}

    def _figures(self, played: Played, outcome: Outcome, first: Outcome) -> Json:
        position, scale = played.positions[0], played.terms.scale
        players, rows = [], []
        for column, seat in enumerate(position.seats):
            chips, name = outcome.estimate(column), position.table.seats.player(seat)
            net = Estimate(*((each or 0) - self._began_with[seat] for each in chips))
            known = None if seat in self._hand.without_stack else chips
            difference = None if outcome is first else outcome.less(first, column)
            figures = {"chips": known, "net": net, "difference": difference}
            players.append({"seat": seat, "player": name} | {key: _json(each, scale) for key, each in figures.items()})
            cells = [printable(name), "?" if known is None else self._amount(chips.value or 0, scale)]
            rows.append(cells + [self._with_interval(each, scale) for each in (net, difference) if each is not None])
        rake, method = outcome.estimate(-1), _method(outcome)
        if rake.value:
            method = _RAKE.of(method=method, rake=self._amount(rake.value, scale))
        return {
            "exact": outcome.exact,
            "boards": outcome.boards or None,
            "method": method.say(self._lang),
            "players": players,
            "rake": _json(rake, scale),
            "headings": [each.say(self._lang) for each in (_PLAYER, _ENDS_WITH, _NET, _DIFFERENCE)][: len(rows[0])],
            "rows": rows,
        }

    def _amount(self, chips: float, scale: int) -> str:
        """At small blinds a whole chip is too coarse for an average."""
        places = 2 if max(self._began_with.values()) < 10_000 and not scale and chips != round(chips) else 0
        return chips_text(round(chips * 10**places), scale + places, self._lang)

    def _with_interval(self, estimate: Estimate, scale: int) -> str:
        value, reach = estimate.value or 0, (estimate.high or 0) - (estimate.value or 0)
        written = self._amount(value, scale)
        written = f"+{written}" if value > 0 and written.strip("0.,") else written
        return f"{written} ± {self._amount(reach, scale)}" if reach > 1e-6 else written

    def _rests_on(self, positions: list[Position], samples: int, titled: bool) -> Iterator[Phrase]:
        question = self._question
        yield _NET_MEANS.of()
        if samples:
            yield _INTERVAL.of()
        if 0 < samples < question.samples:
            yield _CUT_SHORT.of(samples=samples, asked=question.samples)
        yield from self._cards_and_players(positions)
        yield _CARDS_TO_COME.of()
        yield from self._rakes(positions)
        if self._hand.names_no_rulebook:
            yield _NO_RULEBOOK.of()
        if titled:
            yield _RULEBOOKS.of()
        yield from self._hand.assumed

    def _rakes(self, positions: list[Position]) -> Iterator[Phrase]:
        rates = {each.table.rulebook.title: each.table.terms.rake_basis_points for each in positions}
        yield from (_RAKE_RATE.of(book=book, rate=rate) for book, rate in rates.items() if rate)
        raked = any(isinstance(event, RakeTaken) for event in self._hand.log[self._hand.first :])
        if raked and not any(rates.values()) and positions[0].table.rulebook.any_rake:
            yield _RAKE_LEFT_OUT.of()

    def _cards_and_players(self, positions: list[Position]) -> Iterator[Phrase]:
        question = self._question
        if any(position.moves_to_come for position in positions):
            yield _MIXED.of() if question.style is None else _ONE_STYLE.of(style=question.style)
        if question.seat is not None:
            yield _FROM_A_SEAT.of(seat=question.seat)
        if used := _names(positions, known=True):
            yield _HANDS_USED.of(names=used)
        if drawn := _names(positions, known=False):
            yield _HANDS_DRAWN.of(names=drawn)
        if any(position.contested and UNKNOWN in position.table.cards.board for position in positions):
            yield _BOARD_DRAWN.of()

    def _citation(self, answer: Json, positions: list[Position]) -> str:
        """It names no hole card, and leaves room in a dispute's reason for the writer's own words."""
        lang = self._lang
        opening = [f"{answer['title']}.", answer["caution"]]
        opening += [words.say(lang) for words in self._cards_and_players(positions)]
        opening += [_SEED.say(lang, seed=answer["seed"])] * answer["estimate"]
        branches = [self._cited(number, branch) for number, branch in enumerate(answer["branches"], 1)]
        kept = len(branches)
        while kept and len(" ".join(opening + branches[:kept])) > MAX_REASON * 3 // 4:
            kept -= 1
        left_out = [_LEFT_OUT.say(lang, count=len(branches) - kept)] * (kept < len(branches))
        return " ".join(opening + branches[:kept] + left_out)

    def _cited(self, number: int, branch: Json) -> str:
        figures = "; ".join(f"{name} {net}" for name, _, net, *_ in branch["rows"] if net != "0") or "0"
        said = {"text": branch["text"], "method": branch["method"], "net": _NET, "figures": figures}
        return _CITED_BRANCH.say(self._lang, number=number, **said)


def _caution(positions: list[Position], samples: int) -> Text:
    if any(position.moves_to_come for position in positions):
        return _ON_PLAYERS
    return _ON_CARDS if samples else _ALL_EXACT


def _method(outcome: Outcome) -> Phrase:
    if not outcome.exact:
        return _SAMPLED.of(samples=len(outcome.rows))
    return _COUNTED.of(boards=outcome.boards) if outcome.boards > 1 else _SETTLED.of()


def _names(positions: list[Position], *, known: bool) -> list[str]:
    """Of those who still play for the pot in some branch."""
    names = {
        seat: position.table.seats.player(seat)
        for position in positions
        for seat in (position.table.turn.live if position.contested else ())
        if (UNKNOWN not in position.holes[seat]) == known
    }
    return [names[seat] for seat in sorted(names)]


def _json(estimate: Estimate | None, scale: int) -> Json | None:
    if estimate is None:
        return None
    return {key: round((chips or 0) / 10**scale, scale + 4) for key, chips in estimate._asdict().items()}
