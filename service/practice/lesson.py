"""A lesson: five levels of drills and a self-test, all made from one seed."""

from collections.abc import Callable
from hashlib import sha256
from random import Random
from typing import Final

from tallador.audit.hands.other_rulebook import ARGENTINE
from tallador.events import hand as h
from tallador.events.opening.rulebooks import Book, rulebook_named
from tallador.events.session import PlayerLeft
from tallador.histories.room.reader import MAX_BYTES, read_rulebook
from tallador.practice import floor_situations as floor
from tallador.practice import situations as s
from tallador.practice.drill import Choice, Drill
from tallador.practice.floor_mistakes import FLOOR_MISTAKES
from tallador.practice.mistakes import MISTAKES
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.text.errors import BadInput
from tallador.text.toml_file import text_of
from tallador.text.words import Lang, Text
from tallador.views.scene import Json, cited, felt, terms_card
from tallador.views.written_hand import line

MAX_SEED: Final = 2**32 - 1
LESSONS_IN_A_FILE: Final = 20  # For each rulebook. A file has no engine to make more.

Situation = Callable[[Book, Random], Drill]

LEVELS: Final[dict[Text, tuple[Situation, ...]]] = {
    Text("Before the flop", "Antes del flop"): (
        s.first_before_the_flop,
        s.first_raise,
        s.second_raise,
        s.blind_calls,
        s.blind_goes_all_in,
        s.big_blind_only_called,
    ),
    Text("After the flop", "Después del flop"): (
        s.first_after_the_flop,
        s.first_bet,
        s.facing_a_bet,
        s.raise_of_a_raise,
        s.biggest_bet,
    ),
    Text("Short all-ins", "All-in cortos"): (
        s.short_all_in_after_acting,
        s.short_all_in_before_acting,
        s.full_all_in,
        s.lone_opponent_all_in,
        s.short_all_ins_add_up,
    ),
    Text("When someone leaves", "Cuando alguien se va"): (
        s.small_blind_leaves,
        s.big_blind_leaves,
        s.another_leaves,
        s.both_blinds_leave,
        s.hand_after_the_big_blind_left,
    ),
}
FLOOR_LEVEL: Final = Text("The floor's rulings", "Decisiones del jefe de sala")
FLOOR: Final[tuple[Situation, ...]] = (
    floor.one_chip,
    floor.every_chip_needed,
    floor.half_as_much_again,
    floor.one_chip_over,
    floor.string_bet,
    floor.words_against_chips,
    floor.out_of_turn,
    floor.exposed_card,
    floor.first_card_to_the_wrong_seat,
    floor.early_turn,
)
SELF_TEST: Final[tuple[Situation, ...]] = (s.first_after_the_flop, s.second_raise, s.short_all_in_after_acting)

NOTICE: Final = Text(
    "Amounts are example units, and nothing is wagered. Play is for those over 18. If it stops being a pastime for "
    "you or for someone close, help exists: ask at the casino or a health centre for your province's "
    "responsible-gambling service.",
    "Los montos son unidades de ejemplo y no se apuesta nada. El juego es para mayores de 18 años. Si para vos o para "
    "alguien cercano ya no es un pasatiempo, existe ayuda: preguntá en el casino o en un centro de salud por el "
    "servicio de juego responsable de tu provincia.",
)
_ON_A_CONVENTION = Text(
    "This answer rests in part on a house convention. The known excerpts of the {book} rulebook do not settle it.",
    "Esta respuesta depende en parte de una convención de la casa. Los fragmentos conocidos del reglamento de {book} "
    "no la resuelven.",
)
_A_REMEDY = Text(
    "The known excerpts of the {book} rulebook give no remedies. This ruling is a house convention.",
    "Los fragmentos conocidos del reglamento de {book} no dicen cómo se corrige un error. Esta decisión es una "
    "convención de la casa.",
)
_FOLLOWS = Text("Taken from {source}. {line}", "Tomado de {source}. {line}")
_NOT_ARGENTINE = Text(
    "Practice is under CABA or PBA, or a room's rulebook that builds on one of them.",
    "La práctica es con CABA o PBA, o con el reglamento de una sala que se base en uno de ellos.",
)
_SEAT = Text("Seat {seat}", "Asiento {seat}")
_THE_SEAT = Text("Seat {seat}", "El asiento {seat}")
_YOUR_SEAT = Text("Seat {seat} (you)", "El asiento {seat} (vos)")
_YOU = Text("You", "Vos")


def lesson(rulebook: Book, seed: int) -> list[list[Drill]]:
    """The levels, then the self-test. The floor's level has luck of its own, so it changes no seed's other drills."""
    book = rulebook_named(rulebook)
    if not book.regulates_a_casino:
        raise BadInput(_NOT_ARGENTINE.of())
    *levels, self_test = _made(book, Random(f"{book.name}/{seed}"), *LEVELS.values(), SELF_TEST)
    return [*levels, *_made(book, Random(f"{book.name}/{seed}/floor"), FLOOR), self_test]


def _made(book: Book, luck: Random, *situations: tuple[Situation, ...]) -> list[list[Drill]]:
    parts = [[situation(book, luck) for situation in part] for part in situations]
    for part in parts:
        for drill in part:
            luck.shuffle(drill.choices)
    return parts


def _edition(*parts: list[Drill]) -> str:
    """Saved answers hold only for the same options."""
    claims = [[choice.claim for choice in drill.choices] for part in parts for drill in part]
    return sha256(repr(claims).encode()).hexdigest()[:16]


def lesson_json(rulebook: Book, seed: int, lang: Lang) -> Json:
    *levels, self_test = lesson(rulebook, seed)
    return {
        "rulebook": rulebook_named(rulebook).name,
        "seed": seed,
        "edition": _edition(*levels[:-1], self_test),
        "floor_edition": _edition(levels[-1]),
        "levels": [
            {"title": title.say(lang), "drills": [drill_json(drill, lang) for drill in drills]}
            for title, drills in zip([*LEVELS, FLOOR_LEVEL], levels, strict=True)
        ],
        "self_test": [drill_json(drill, lang) for drill in self_test],
        "notice": NOTICE.say(lang),
    }


def rooms_lesson(name: str, content: bytes, seed: int, lang: Lang) -> Json:
    """From the bytes of a room's rulebook. Its text goes back too, for the browser to keep and send again."""
    book = read_rulebook(name, content)
    return lesson_json(book, seed, lang) | {"rulebook": book.title, "room_rulebook": text_of(name, content, MAX_BYTES)}


def lessons_for_a_file(rulebook: Book, seed: int, lang: Lang) -> Json:
    """A room's file holds its lessons alone, under a name of their own, by which their progress is kept."""
    chosen = rulebook_named(rulebook)
    seeds = [(seed + later) % (MAX_SEED + 1) for later in range(LESSONS_IN_A_FILE)]
    books = {chosen.title: chosen} if chosen.room else {book.name: book for book in ARGENTINE}
    lessons = {
        name: [lesson_json(book, each, lang) | {"rulebook": name} for each in seeds] for name, book in books.items()
    }
    return {"rulebook": chosen.title if chosen.room else chosen.name, "lessons": lessons}


def drill_json(drill: Drill, lang: Lang) -> Json:
    table, book = drill.table, drill.table.terms.rulebook.upper()
    reasons = [cited(Citation(ruling, table.terms), lang) for ruling in drill.rulings]
    if drill.remedy is not None and drill.remedy.source is not None:
        reasons[-1]["source"] = _FOLLOWS.say(lang, line=reasons[-1]["source"], source=drill.remedy.source)
    on_a_convention = any(reason["authority"] == "house" for reason in reasons)
    return {
        "terms": terms_card(table.terms, lang),
        "scene": _scene(drill, lang),
        "you": drill.you,
        "story": _story(drill, lang),
        "question": drill.question.say(lang),
        "choices": [_choice(drill, choice, lang) for choice in drill.choices],
        "explanation": drill.explanation.say(lang) if drill.explanation else " ".join(r["text"] for r in reasons),
        "sources": [{"authority": reason["authority"], "source": reason["source"]} for reason in reasons],
        "convention": (_A_REMEDY if drill.remedy else _ON_A_CONVENTION).say(lang, book=book)
        if on_a_convention
        else None,
    }


def _choice(drill: Drill, choice: Choice, lang: Lang) -> Json:
    if choice.mistake is None:
        return {"text": choice.words.say(lang), "mistake": None}
    name, why = (FLOOR_MISTAKES if drill.remedy else MISTAKES)[choice.mistake]
    book = drill.table.terms.rulebook
    other = next(each.name for each in ARGENTINE if each.name != book)
    said = why.say(lang, book=book.upper(), other=other.upper(), **drill.numbers)
    return {"text": choice.words.say(lang), "mistake": name.say(lang), "why": said}


def _scene(drill: Drill, lang: Lang) -> Json:
    scene = felt(drill.table, lang)
    for seat in drill.table.seats.occupied:
        scene[f"seat{seat}"]["name"] = (_YOU if seat == drill.you else _SEAT).say(lang, seat=seat)
    return scene


def _story(drill: Drill, lang: Lang) -> list[Json]:
    """The moves of the hand, or between hands, who sat where and who has left."""
    seats = range(1, drill.table.terms.seats + 1)
    names = {seat: (_YOUR_SEAT if seat == drill.you else _THE_SEAT).say(lang, seat=seat) for seat in seats}
    told: tuple[type, ...] = (h.ButtonMoved, h.BlindPosted)
    told += (h.Wager, h.Checked, h.Folded, h.BoardDealt) if drill.table.turn.in_hand else (h.HandEnded, PlayerLeft)
    table, lines = Table(), []
    for event in drill.table.log:
        if isinstance(event, told):
            lines.append(line(event, table, lang, names))
        table.apply(event)
    return lines
