"""The leads of some play, with an account of what was looked at and what was left out."""

from itertools import islice
from typing import Any, Final, NamedTuple

from tallador.audit.room.leads.flows import Flow
from tallador.audit.room.leads.lead import Lead, Pair
from tallador.audit.room.leads.survey import Survey
from tallador.db.log.search import fits_name
from tallador.events.commit import BrokenChain
from tallador.text.words import Lang, Phrase, Text

_FLOWS_SHOWN: Final = 5

_NO_HANDS = Text("There are no hands to look at.", "No hay manos para revisar.")
_LOOKED_AT = Text(
    "{leads:# lead|# leads} in {hands:# hand|# hands} of {play}, among {players:# player|# players} and "
    "{pairs:# pair|# pairs} who met.",
    "{leads:# indicio|# indicios} en {hands:# mano|# manos} de {play}, entre {players:# jugador|# jugadores} y "
    "{pairs:# pareja que se cruzó|# parejas que se cruzaron}.",
)
_REAL = Text("real play", "juego real")
_SIMULATED = Text("simulated play", "juego simulado")
_CLEARS_NOBODY = Text(
    "That clears nobody: a few hands between two players look like luck.",
    "Eso no descarta nada: unas pocas manos entre dos jugadores se confunden con la suerte.",
)
_CARDS_MISSING = Text(
    "Some cards are unknown in {n:# hand|# hands}. There, what counts is where the chips went and the cards shown.",
    "En {n:# mano|# manos} hay cartas que no se conocen. Ahí cuenta a quién van las fichas, y lo que se mostró.",
)
_RUNNING = Text(
    "{n:# session has|# sessions have} not ended, so the cards that nobody showed were not used.",
    "{n:# sesión no terminó|# sesiones no terminaron}, así que no se usaron las cartas que nadie mostró.",
)
_UNFINISHED = Text(
    "{n:# hand stops|# hands stop} before anybody wins the pot.",
    "{n:# mano se corta|# manos se cortan} sin un ganador.",
)
_REPEATED = Text(
    "Left out: {n:# hand that repeats|# hands that repeat} another.",
    "No se revisó: {n:# mano repetida|# manos repetidas}.",
)
_OTHER_PLAY = Text(
    "Left out: {n:# simulated session|# simulated sessions}.",
    "No se revisó: {n:# sesión simulada|# sesiones simuladas}.",
)
_SUMMARIES = Text(
    "Left out: {n:# session|# sessions} of which only a summary was kept.",
    "No se revisó: {n:# sesión guardada|# sesiones guardadas} solo como resumen.",
)
_BAD_PLAY = Text(
    "No lead was made of {n:# glaring play|# glaring plays} by players who play like that against everybody.",
    "No se tomó como indicio: {n:# jugada grosera|# jugadas groseras} de quienes juegan así contra todos.",
)
_LONE_CALLS = Text(
    "No lead was made of {n:# hopeless call that was|# hopeless calls that were} never repeated. So many hands hold a "
    "few by mistake.",
    "No se tomó como indicio: {n:# pago sin chances que no se repitió|# pagos sin chances que no se repitieron}. En "
    "tantas manos hay algunos por error.",
)
_LOST_MOST = Text(
    "Who lost most to whom, less what they won back and without the rake. Losing is no lead in itself.",
    "Quién perdió más con quién, restando lo que recuperó y sin la comisión. Perder no es un indicio por sí solo.",
)
_FLOW = Text(
    "{loser} lost {chips:count} to {winner}: {lost:# hand|# hands} lost and {won:count} won.",
    "{loser} perdió {chips:count} con {winner}: {lost:# mano perdida|# manos perdidas} y {won:# ganada|# ganadas}.",
)
_BROKEN = Text("Left out: {cause}", "No se revisó: {cause}")


class Gathered:
    """Real and simulated play are never mixed, so each has its own."""

    def __init__(self, simulated: bool) -> None:
        self.simulated = simulated
        self.survey = Survey()
        self.sessions = 0
        self.running = 0
        self.summaries = 0
        self.simulated_left_out = 0
        self.broken: list[BrokenChain] = []

    def review(self, players: list[str]) -> "Review":
        leads = [each for each in self.survey.leads() if _concerns(each.players, players)]
        flows = (each for each in self.survey.flows.largest_first() if _concerns(each.players, players))
        return Review(leads, list(islice(flows, _FLOWS_SHOWN)), self)


def _concerns(pair: Pair, asked: list[str]) -> bool:
    """With one name, any pair of that player's. With several, the pairs among them."""
    named = sum(any(fits_name(player, name) for name in asked) for player in pair)
    return named >= min(len(asked), len(pair))


class Review(NamedTuple):
    leads: list[Lead]
    flows: list[Flow]
    gathered: Gathered

    def summary(self, lang: Lang) -> str:
        survey, play = self.gathered.survey, _SIMULATED if self.gathered.simulated else _REAL
        if not survey.hands:
            return _NO_HANDS.say(lang)
        figures = {"hands": survey.hands, "players": survey.players, "pairs": survey.pairs}
        said = _LOOKED_AT.say(lang, leads=len(self.leads), play=play, **figures)
        return said if self.leads else f"{said} {_CLEARS_NOBODY.say(lang)}"

    def notes(self) -> list[Phrase]:
        gathered, survey = self.gathered, self.gathered.survey
        counts = {
            _CARDS_MISSING: survey.hands - survey.with_all_cards,
            _RUNNING: gathered.running,
            _UNFINISHED: survey.unfinished,
            _BAD_PLAY: survey.single_hands.put_down_to_bad_play,
            _LONE_CALLS: survey.single_hands.lone_calls,
            _REPEATED: survey.repeated,
            _SUMMARIES: gathered.summaries,
            _OTHER_PLAY: gathered.simulated_left_out,
        }
        broken = [_BROKEN.of(cause=each.cause) for each in gathered.broken]
        return broken + [words.of(n=count) for words, count in counts.items() if count]

    def losses(self, lang: Lang) -> list[str]:
        """A heading, and then a line for each pair."""
        lines = [
            _FLOW.say(lang, loser=loser, winner=winner, chips=chips, lost=lost, won=won)
            for (loser, winner), chips, lost, won in self.flows
        ]
        return [_LOST_MOST.say(lang), *lines] if lines else []

    def as_json(self, lang: Lang) -> dict[str, Any]:
        return {
            "leads": [lead.as_json(lang) for lead in self.leads],
            "simulated": self.gathered.simulated,
            "hands": self.gathered.survey.hands,
            "broken": [each.session for each in self.gathered.broken],
            "summary": self.summary(lang),
            "notes": [note.say(lang) for note in self.notes()],
            "losses": self.losses(lang),
        }
