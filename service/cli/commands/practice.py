"""`practice`."""

import sys
from typing import TYPE_CHECKING, Any

from tallador.cli.bilingual import Whole, command, option
from tallador.cli.common import RulebookOrFile, json_option
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import print_json, print_line, write_file
from tallador.text.words import Text

if TYPE_CHECKING:
    from tallador.events.opening.rulebooks import Book

_WRITTEN = Text("Wrote {path}. Open it in a browser.", "Se escribió {path}. Abrilo en un navegador.")
_LEVEL = Text("Level {number}: {title}", "Nivel {number}: {title}")
_STACKS = Text("Chips behind: {stacks}.", "Fichas que quedan: {stacks}.")
_PROMPT = Text("Your answer, 1 to {last} (q to stop): ", "Tu respuesta, de 1 a {last} (q para salir): ")
_RIGHT = Text("Right.", "Correcto.")
_WRONG = Text("No. {mistake}. {why} The answer: {answer}.", "No. {mistake}. {why} La respuesta: {answer}.")
_SCORE = Text(
    "{right} of {asked} right. The same drills again: --seed {seed}",
    "{right} de {asked} correctas. Los mismos ejercicios: --seed {seed}",
)


@command(
    "practice",
    "Drill turns, raises, short all-ins, the button and the floor's rulings. It asks in the terminal, or writes a "
    "page that needs no server.",
    "Ejercita turnos, subidas, all-in cortos, el botón y las decisiones del jefe de sala. Pregunta en la terminal, o "
    "escribe una página que no necesita servidor.",
)
@option("--html", metavar="FILE", en="Write the drill as one page.", es="Escribe la práctica como una sola página.")
@option(
    "--rulebook",
    type=RulebookOrFile("pba", "caba"),
    default="pba",
    en="The rulebook, or a room's own file.",
    es="El reglamento, o el archivo de una sala.",
)
@option(
    "--seed",
    type=Whole(0, 2**32 - 1),
    en="The same seed gives the same drills. By default, a new one.",
    es="La misma semilla da los mismos ejercicios. Por defecto, una nueva.",
)
@json_option
def practice(html: str | None, rulebook: "Book", seed: int | None, as_json: bool) -> None:
    import secrets

    from tallador.pages.offline import LANGUAGES, offline_page
    from tallador.practice.lesson import MAX_SEED, lesson_json, lessons_for_a_file

    seed = secrets.randbelow(MAX_SEED) if seed is None else seed
    if html is not None:
        lessons = {lang: lessons_for_a_file(rulebook, seed, lang) for lang in LANGUAGES}
        write_page(html, offline_page("practice", LANGUAGE.get(), lessons), quietly=as_json)
        return
    lesson = lesson_json(rulebook, seed, LANGUAGE.get())
    if not as_json:
        _quiz(lesson)
        return
    for number, level in enumerate(lesson["levels"], 1):
        for drill in level["drills"]:
            asked = {key: drill[key] for key in ("question", "choices", "explanation", "sources", "convention")}
            story = [line["text"] for line in drill["story"]]
            print_json({"rulebook": lesson["rulebook"], "seed": seed, "level": number, "story": story, **asked})


def write_page(path: str, page: str, *, quietly: bool) -> None:
    write_file(path, [page])
    if path != "-" and not quietly:
        print_line(say(_WRITTEN, path=path))


def _quiz(lesson: dict[str, Any]) -> None:
    print_line(lesson["notice"])
    drills = [(n, level["title"], drill) for n, level in enumerate(lesson["levels"], 1) for drill in level["drills"]]
    results = []
    for number, title, drill in drills:
        print_line()
        print_line(say(_LEVEL, number=number, title=title), "bold")
        _pose(drill)
        chosen = _answer(len(drill["choices"]))
        if chosen is None:
            break
        results.append(_mark(drill, drill["choices"][chosen - 1]))
    print_line()
    print_line(say(_SCORE, right=sum(results), asked=len(results), seed=lesson["seed"]))


def _pose(drill: dict[str, Any]) -> None:
    for line in drill["story"]:
        print_line(f"  {line['text']}")
    seats = [drill["scene"][f"seat{seat}"] for seat in range(1, drill["terms"]["seats"] + 1)]
    stacks = [f"{seat['name']}: {seat['stack']}" for seat in seats if seat and seat["state"] != "folded"]
    print_line(f"  {say(_STACKS, stacks='; '.join(stacks))}")
    print_line(" ".join(filter(None, [drill["question"], drill["convention"]])), "bold")
    for number, choice in enumerate(drill["choices"], 1):
        print_line(f"  {number}) {choice['text']}")


def _answer(last: int) -> int | None:
    while True:
        print(say(_PROMPT, last=last), end="", flush=True)
        typed = sys.stdin.readline()
        if not typed or typed.strip().lower() == "q":
            return None
        if typed.strip() in [str(number) for number in range(1, last + 1)]:
            return int(typed)


def _mark(drill: dict[str, Any], choice: dict[str, Any]) -> bool:
    right = next(each for each in drill["choices"] if each["mistake"] is None)
    wrong = _WRONG.of(mistake=choice["mistake"], why=choice.get("why"), answer=right["text"])
    print_line(say(_RIGHT) if choice is right else wrong.say(LANGUAGE.get()), "bold")
    print_line(f"{drill['explanation']} [{'; '.join(source['source'] for source in drill['sources'])}]")
    return choice is right
