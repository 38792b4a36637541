"""Puts a question to a hand, and gives the answer that the terminal, the API and the page all show."""

from collections.abc import Sequence
from dataclasses import replace

from tallador.audit.hands.findings import options_json
from tallador.audit.hands.log_audit import under
from tallador.audit.hands.other_rulebook import ARGENTINE
from tallador.events.base import Event
from tallador.events.floor import CardExposed, Misdealt
from tallador.events.hand import CardsShown, HandEnded, HandStarted
from tallador.events.opening.rulebooks import rulebook_of
from tallador.events.session import Retracted
from tallador.events.visibility import hidden_fields
from tallador.projections.retraction import standing_versions
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.hand.options import Options
from tallador.text.errors import BadInput
from tallador.text.words import Lang, Text
from tallador.views.narration import tell
from tallador.views.playback import seen_from, version_at
from tallador.views.scene import Json, ways
from tallador.whatif.branches import Branch, Brancher
from tallador.whatif.expected import outcomes
from tallador.whatif.moments import Moment, moment_at, moments_of, turning_point, under_any
from tallador.whatif.playing_on import Hole, Position
from tallador.whatif.question import MOST_MOVES, Hand, Question, TimeLimit
from tallador.whatif.typed_moves import read_move
from tallador.whatif.words import Played, Writer

_TOO_MANY_MOVES = Text("Compare at most {most} moves at once.", "Compará hasta {most} jugadas por vez.")
_NOT_IN_THE_HAND = Text(
    "Moment {version} is not in this hand, which runs from {first} to {last}.",
    "El momento {version} no es de esta mano, que va del {first} al {last}.",
)
_REFUSED = Text("{why}", "{why}")


def what_if(hand: Hand, question: Question, lang: Lang, limit: TimeLimit | None = None) -> Json:
    limit = limit or TimeLimit()
    if len(question.moves) > MOST_MOVES:
        raise BadInput(_TOO_MANY_MOVES.of(most=MOST_MOVES))
    hand = replace(hand, log=seen_from(hand.log[: hand.last], question.seat))
    logs = _under_each_rulebook(hand, question)
    moment = _moment(hand, logs, question)
    branchers = [Brancher(hand, log, lang, limit) for log in logs]
    # A seat could not know then what the showdown would turn up.
    shown_later = _shown_later(hand.log, moment.version) if question.seat is None else {}
    played = [
        _prepared(brancher, branch, shown_later, lang)
        for brancher, branch in _branches(branchers, moment, question.moves)
    ]
    playable = [each for each in played if each.refusal is None]
    if not playable:
        raise BadInput(_REFUSED.of(why=played[0].refusal))
    turn = _turn(branchers[0], moment, lang)
    found = outcomes([each.positions for each in playable], question, limit)
    started = hand.log[hand.first - 1]
    assert isinstance(started, HandStarted)
    return {
        "source": hand.source,
        "hand": hand.number,
        "at": moment.version,
        "turn": turn,
        **Writer(hand, question, started, lang).answer(_told(hand, moment.version, lang), moment, played, found),
    }


def moments_told(hand: Hand, lang: Lang) -> list[Json]:
    """Each moment that a question may name, with what had just happened."""
    table, told = Table(hand.log[: hand.first]), []
    for moment in moments_of(hand.log, hand.first, hand.last):
        table.extend(list(hand.log[table.version : moment.version - 1]))
        text = tell(hand.log[moment.version - 1], table, lang, hand.seat_names)
        player = None if moment.to_act is None else table.seats.player(moment.to_act)
        told.append({"at": moment.version, "text": text, "to_act": moment.to_act, "player": player})
    return told


def _told(hand: Hand, version: int, lang: Lang) -> str:
    """What had just happened. A hole card is not named, so that the answer can be passed on."""
    event = hand.log[version - 1]
    return "" if hidden_fields(type(event)) else tell(event, Table(hand.log[: version - 1]), lang, hand.seat_names)


def _under_each_rulebook(hand: Hand, question: Question) -> list[Sequence[Event]]:
    own = Table(hand.log[:1]).terms.rulebook
    others = ARGENTINE if question.other_rulebook or hand.names_no_rulebook else ()
    return [hand.log, *(under(hand.log, book) for book in others if book.name != own)]


def _moment(hand: Hand, logs: list[Sequence[Event]], question: Question) -> Moment:
    moments = under_any(*(moments_of(log, hand.first, hand.last) for log in logs))
    finished = any(isinstance(event, HandEnded) for event in hand.log[hand.first :])
    if question.at is not None:
        version = version_at(hand.log, question.at)
        if version < hand.first or (version > hand.last and not hand.played_under):
            raise BadInput(_NOT_IN_THE_HAND.of(version=version, first=hand.first, last=hand.last))
        if not finished or version <= moments[-1].version:
            return moment_at(moments, version)
    return turning_point(moments, finished=finished, for_a_move=bool(question.moves))


def _branches(branchers: list[Brancher], moment: Moment, typed: Sequence[str]) -> list[tuple[Brancher, Branch]]:
    """A move that every rulebook refuses is the asker's mistake."""
    found = [(brancher, branch) for brancher in branchers for branch in brancher.as_recorded(moment)]
    starts = [(each, start) for each in branchers for start in each.before_a_move(moment)] if typed else []
    for move, to in dict.fromkeys(read_move(words, branchers[0].terms.scale) for words in typed):
        tried = [(brancher, brancher.with_move(start, move, to)) for brancher, start in starts]
        if all(branch.refusal for _, branch in tried):
            raise BadInput(_REFUSED.of(why=(tried or found)[0][1].refusal))
        found += tried
    return found


def _prepared(brancher: Brancher, branch: Branch, shown_later: dict[int, Hole], lang: Lang) -> Played:
    positions, refusal = [Position(table, shown_later) for table in branch.tables], branch.refusal
    for position in positions:
        if (repeated := position.repeated_card) is not None:
            refusal = Citation(repeated, brancher.terms).say(lang)
    return Played(branch.kind, branch.text, rulebook_of(brancher.terms), brancher.terms, positions, refusal)


def _shown_later(log: Sequence[Event], version: int) -> dict[int, Hole]:
    """Hands that a record gives only at the showdown, unless they may have changed on the way."""
    stands, shown = set(standing_versions(log, version)), {}
    for later, event in enumerate(log[version:], version + 1):
        if isinstance(event, Misdealt | CardExposed) or (isinstance(event, Retracted) and event.to_version < version):
            break
        if isinstance(event, CardsShown) and later in stands:
            shown[event.seat] = event.cards
    return shown


def _turn(brancher: Brancher, moment: Moment, lang: Lang) -> Json | None:
    """Whose move another one would replace, and what is open to them."""
    table = next((table for start in brancher.before_a_move(moment) for table in start.tables), None)
    if table is None or table.turn.to_act is None:
        return None
    options, scale = Options(table, table.turn.to_act), table.terms.scale
    return options_json(options, scale) | {
        "player": table.seats.player(options.seat),
        "ways": ways(options, scale, lang),
    }
