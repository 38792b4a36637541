"""Stories that leave much out and put much else in: each gets its ruling or a question, and never another ruling."""

import tomllib

import pytest

from support import CASES
from support.rulings import only
from tallador.histories.notes.from_log import notes_of_hand
from tallador.projections.table import Table
from tallador.views.narration import story

VOICES = tomllib.loads((CASES / "voices.toml").read_text("utf-8"))["case"]
LISTED = "blinds 1/2\nbutton A\nA 200, B 200, C 200, D 200\n"
FLOP = "Ciegas 500/1.000. En el flop Ana apuesta 4.000"
SIDE_POT = "Ana all in 10.000. Beto y Caro ponen 25.000 cada uno. Mejor mano Ana, después Beto. Le pagan 60.000 a Ana"


def remedies(audit):
    assert audit.error is None, audit.error.say("en")
    return [each["remedy"] for each in audit.as_json()["findings"] if each["remedy"]]


def outline(audit):
    return [(each["kind"], each["player"], each["to"]) for each in remedies(audit)]


@pytest.mark.parametrize("case", VOICES, ids=lambda case: case["name"])
def test_a_story_gets_its_remedy_and_reads_back_to_it(case):
    audit = only(case["text"], case["rulebook"])
    assert bool(audit.questions) == case.get("asks", False)
    if not audit.questions:
        found = remedies(audit)
        assert [each["kind"] for each in found] == ([] if case["remedy"] == "none" else [case["remedy"]])
        assert all(str(found[0][key]).lower().endswith(str(case[key]).lower()) for key in {"player", "to"} & set(case))
        owed = {row.player.split()[-1]: row.due - row.paid for row in audit.payout if row.due != row.paid}
        assert owed == case.get("owed", {})
        assert remedies(only(audit.read_as("es"), case["rulebook"])) == found


@pytest.mark.parametrize(
    ("notes", "remedy"),
    [
        (f"{FLOP} y yo (Maxi) tiré una de 25.000", ("call", "Maxi", 4000)),
        (f'{FLOP} y Beto tira una de 25.000. Yo canté "sube"', ("call", "Beto", 4000)),
        (f"{FLOP}, Beto sube a 12.000 y Caro que no vio nada pone 4.000 callada", ("floor_decides", "Caro", None)),
        (f"{FLOP}, Beto all in 5.000, Caro paga, Ana quiere aislar y hace 20k", ("call", "Ana", 5000)),
        (f"{FLOP} y Beto pone 6.500 (5.000 + 1.000 + 500) sin hablar", ("raise", "Beto", 8000)),
        (f'{FLOP}. Beto dice "subo 9.000"', ("raise", "Beto", 9000)),
        ("500/1.000, flop. maya bets 4,000, Beto tosses one 25k chip", ("call", "Beto", 4000)),
        ("ciegas quinientos mil en el river Ana apuesta cuatro mil y Beto sube a siete mil", ("raise", "Beto", 8000)),
        (f"{FLOP} y yo tiré una de 25.000. Saludos, Maxi Paz", ("call", "Maxi Paz", 4000)),
        (f"{FLOP} y me tocaba a mí, pero Beto pagó sin esperarme. Soy Caro", ("back_up", "Caro", None)),
        (
            f"{FLOP}, Beto sube a 7.000, Ana paga. Only after the turn was dealt did I say he cannot",
            ("stands", None, None),
        ),
        ("El tallador mató la mano de Ana y no es nada fácil identificarla", ("dead_hand", "Ana", None)),
        ("The dealer put the river out while Noor was thinking about Pete's 4,000 turn bet", ("redeal", None, None)),
        ("500/1.000. Ana sube a 3bb, Beto resube a 4bb", ("raise", "Beto", 5000)),
        ("500/1.000, flop. Sena apuesta 4.000 y Beto sube a 7.000", ("raise", "Beto", 8000)),
        ("no mirá con ciegas de mil y dos mil Ana apostó mil en el flop", ("raise", "Ana", 2000)),
        ("Flop dado sin quemar. Se advierte después de que Luna apuesta 2.000", ("stands", None, None)),
        (f"{FLOP}, Beto all in 5.000, Caro paga. Ana quiere subir a 20.000", ("call", "Ana", 5000)),
        (f"{FLOP}, Beto all in 5.000, paga Caro con 70.000 atrás, Ana sube a 20.000", ("call", "Ana", 5000)),
        ("500/1.000. Ana apuesta 5.000 y Beto sube a 8.000", ("raise", "Beto", 10000)),
        ("500/1.000, turn. Sale Ana con 4.000 y Beto tira una de 25.000", ("call", "Beto", 4000)),
        ("100/200. Si en el flop Ana apuesta 600 y Beto sube a 1.000, ¿qué hago?", ("raise", "Beto", 1200)),
    ],
)
def test_a_way_of_telling(notes, remedy):
    assert outline(only(notes, "pba")) == [remedy]


@pytest.mark.parametrize(
    "notes",
    [
        f"{FLOP}, el de gorra pone 4.000 y agrega 8.000",
        f"{FLOP}. Beto tira una de 25.000. Caro dice que Dani subió a 50.000",
        "Ana dice que no hubo quema en el turn. Se revisó la cámara",
        "El tallador quemó dos cartas antes del turn. Para entonces corrió bastante apuesta rara",
        "El tallador levantó las cartas de Ana en el turn. Las dejó a un costado del paño",
        "Ciegas 500/1.000. River, pozo 40.000. Ana y Beto muestran. Le pagan 40.000 a Beto",
        "Empataron Ana y Beto. Pozo 4.500, ficha mínima 100. Le di 2.300 a Beto y 2.200 a Ana",
        "Ciegas 500/1.000. En el flop Ana paga",
        f"{FLOP}, Beto all in 9.000, Caro se plega, Ana resube a 30.000",
        f'{FLOP}, Beto dice "redoblo" y tira una de 25.000',
        f"{FLOP}, Beto sube a 7.000 y Ana paga. Después salió la siguiente barajita",
        "100/200, river. Agus clavetea 1000, Beto pone dos de 500",
        f"{FLOP} y Beto anunció que trepaba a 7.000",
        f"{FLOP}, Beto sube a 12.000 y pone 3.000",
        f"{FLOP} y Beto las tira juntas sin hablar",
        f"{FLOP} y Beto paga, incluidos 9.000",
        "500/1.000, river. Ana all in 20.000, Beto paga all in 14.000. No le devolvieron los 6.000 a Ana",
        "Ana dice que no hubo quema en el turn. Se revisó la cámara. ¿Es así?",
        "500/1.000. Mesa Qs Qd 7c 7h 2s. Ana muestra Qh 3c y Beto muestra As 7d. Pozo a Beto",
        "Ana all in 20.000, Beto paga all in 14.000. Ganó Beto y le empujé todo, me olvidé de devolver los 9.000",
        f'{FLOP}, Beto tira una de 25.000 y a las cansadas dice "subo"',
        "Ciegas 500/1.000. En la antesala del flop Ana sube a 6.000 y Beto pone ocho de 1.000 sin hablar",
        "Mesa con tres corazones: 9, 6 y 2. Ana muestra Ah 3h, Beto muestra Kh Qh. Pozo de 52.000 a Ana",
        "Ciegas 500/1.000. Se levantó Ana. El botón quedó dos manos seguidas en Beto",
        "Flop, 500/1.000, cuatro jugadores: uno apostó 3.000, otro subió a 11.000, y él, callado, puso 3.000",
        'Cacho dijo "pago" a los 4000 de Mili y después tiró 12000. flop, 500/1000',
        "El pagador expuso el segundo naipe destinado al quinto jugador, un rey de picas",
        "Empataron los tres con Costa un pozo de 90.000. A Costa le dieron 50.000 y a ellos 20.000 a cada uno",
        "Tom and Alice both tabled ace-jack. Should've been a chop, but Tom got the 28,000",
        "500/1,000. Taylor in the big blind raises to 4,000",
        "500/1.000, turn. Flor apuesta 6.000, Leo all in 7.500, Caro paga y Flor quiere trepar a 20.000",
        f"{LISTED}D calls, A calls, B calls, C checks\nflop\nB bets <img src=x onerror=alert(1)>",
    ],
)
def test_what_could_be_misread_is_asked_about(notes):
    assert only(notes, "pba").questions


def test_a_second_incident_in_a_story_is_confirmed_first():
    notes = f'{FLOP}, Beto tira una de 25.000 y Caro dice "pago" y pone 10.000'
    (question,) = only(notes, "pba").questions
    assert outline(only(question.answers[0].given(notes, "es"), "pba")) == [
        ("call", "Beto", 4000),
        ("call", "Caro", 4000),
    ]


@pytest.mark.parametrize("excess", ["me olvidé de devolver los 6.000", "including the 6,000 uncalled"])
def test_an_uncalled_bet_that_went_to_the_winner_is_owed(excess):
    audit = only(f"Ana all in 20.000, Beto paga all in 14.000. Ganó Beto y le empujé todo, {excess}", "pba")
    owed = {row.player: row.due - row.paid for row in audit.payout if row.due != row.paid}
    assert owed == {"Ana": 6000, "Beto": -6000}


def test_a_player_called_c_bets():
    audit = only(f"{LISTED}D calls, A calls, B calls, C checks\nflop\nB checks\nC bets 20", "pba")
    assert (audit.read_as().splitlines()[-1], audit.findings) == ("C bets 20", [])


def test_a_side_pot_that_is_paid_wrongly_is_told_as_the_side_pot():
    told = [text for _, text in story(Table(), only(SIDE_POT, "pba").log, "en") if " wins " in text]
    assert [text.partition(" wins ")[2] for text in told] == ["30,000 from the main pot.", "30,000 from side pot 1."]


@pytest.mark.parametrize(
    ("terms", "after"),
    [
        ("", "D straddle 4\nA calls 4"),
        ("", "wrong number of cards: A"),
        ("terms ante 1\nante 1\n", "D calls 2"),
    ],
)
def test_what_follows_a_misdeal_stays_after_it(terms, after):
    audit = only(f"{LISTED}{terms}A has three cards\nfloor ruling: misdeal\n{after}", "standard")
    notes = notes_of_hand(audit.log)
    assert notes.endswith(f"floor ruling: misdeal\n{after}\n")
    assert {each.rule for each in only(notes).findings} == {"deal.misdeal"}


def test_a_payment_to_each_and_a_word_that_looks_like_cards():
    notes = "Board Ts Jd Qc Kh Ad. Wes has 9c 9d, Yuki has As 3c. Pot 12,000, paid 6,000 each. She asks why"
    audit = only(notes, "pba")
    assert (outline(audit), audit.noted.awards) == ([], {1: 6000, 2: 6000})
