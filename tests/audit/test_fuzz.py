"""Whatever is done to a file, the outcome is hands or a clear error."""

import json
import os
import re
from functools import cache
from random import Random

import pytest

from support import CASES
from support.rulings import audits
from support.sessions import played
from tallador.db.log.integrity import Log
from tallador.events import codec
from tallador.views.exporting import export_of

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "250"))
ODD = [
    "", " ", "0", "-1", "1", "3", "11", "0.001", "1e9", "9" * 30, "1,500", "nan", "inf", "null", "true",
    "[]", "{}", '""', "??",
    "As", "p9", "A", "todos", "\n", ",", ";", "(", '"', "\x00", "\x1b[2J", "é", "٣", "²", "=1+1", "#", "*** FLOP "
    "***", "-", ":",
]  # fmt: skip
NOTES = """\
reglamento CABA
inicio 20:00, duración 90 minutos, compra mínima 20
mano 1, hora 20:05
ciegas 1/2, botón Ana
Ana 200, Eva 30, vacío, Luz 200, Sol 1.500
Ana tiene As Kd
Sol sube a 6, Ana paga, Eva va el resto, Luz se tira, Sol paga 30, Ana sube 40 más, Sol paga
quema 2c
flop 7h 8h 9h
todos pasan
turn 2d, Sol apuesta 10, Ana se tira, Sol recupera 10
river Qs
Sol muestra Ah Ad, Eva muestra Th Jh
comisión 5%
Eva cobra 88, Sol gana
Luz se levanta
mano 2, botón Eva
asiento 3 Paz se sienta con 50, Paz espera, Eva compra 10
sin ciega chica
todos se tiran
fichas finales: Ana 1, Eva 2, Sol 3
"""
POKERNOW = '''\
entry,at,order
-- ending hand #1 --,2024-03-09T21:00:00Z,9
"""A @ 1"" collected 20 from pot",,8
"River (second run): 2♣, 7♦, J♥, 3♠ [5♠]",,7
"River: 2♣, 7♦, J♥, 3♠ [9♠]",,7
"""A @ 1"" shows a A♠, A♥.",,6
"Uncalled bet of 2 returned to ""A @ 1""",,6
"""B @ 2"" calls 8 and go all in",,5
"""A @ 1"" bets 10",,5
"""B @ 2"" checks",,5
"Turn: 2♣, 7♦, J♥ [3♠]",,4
"""A @ 1"" checks",,4
"""B @ 2"" checks",,4
"Flop:  [2♣, 7♦, J♥]",,4
"""B @ 2"" checks",,3
"""A @ 1"" calls 2",,3
"""B @ 2"" posts a big blind of 2",,2
"""A @ 1"" posts a small blind of 1",,2
"Your hand is A♠, A♥",,1
"Player stacks: #1 ""A @ 1"" (100) | #2 ""B @ 2"" (10)",,1
"-- starting hand #1  (No Limit Texas Hold'em) (dealer: ""A @ 1"") --",2024-03-09T21:00:00Z,0
'''


@cache
def samples():
    log = played("standard", 2, 1, {"minutes": 2, "ante": 1, "rake_basis_points": 500}, players=4, stack=20).table.log
    texts = {
        form: "".join(export_of(Log("0" * 16, log, []), form).text) for form in ("phh", "ohh", "pokerstars", "csv")
    }
    texts["foreign pokerstars"] = re.sub("Tallador: .*", "", texts["pokerstars"])
    texts["foreign ohh"] = texts["ohh"].replace('"tallador"', '"other"')
    return texts | {
        "notes": NOTES,
        "pokernow": POKERNOW,
        "payouts": (CASES / "payouts.phhs").read_text("utf-8").partition("\n[4]")[0],
    }


def spoiled(text, random):
    for _ in range(random.randint(1, 3)):
        parts = re.split(random.choice([r"(?<=\n)", r"\b", r"([0-9.]+)"]), text)
        here, there = random.randrange(len(parts)), random.randrange(len(parts))
        change = random.randrange(7)
        if change < 3:
            parts[here] = random.choice(ODD)
        elif change == 3:
            parts[here], parts[there] = parts[there], parts[here]
        elif change == 4:
            parts.insert(here, parts[there])
        else:
            del parts[here : here + (1 if change == 5 else random.choice([3, 10_000]))]
        text = "".join(parts)
    return text


@pytest.mark.parametrize(
    "name", ["phh", "payouts", "ohh", "foreign ohh", "pokerstars", "foreign pokerstars", "csv", "notes", "pokernow"]
)
def test_a_spoiled_file(name):
    assert all(audit.error is None for audit in audits(samples()[name].encode()))
    random, verdicts = Random(name), set()
    for _ in range(ROUNDS):
        text = spoiled(samples()[name], random)
        try:
            for audit in audits(text.encode(), random.choice([None, None, "caba", "pba"])):
                verdicts.add(audit.verdict)
                assert "\x1b" not in json.dumps(audit.as_json("es")["error"]).encode().decode("unicode_escape")
                codec.decode(codec.encode(audit.log), codec.FORMAT)  # What was heard can be stored, and read again.
        except Exception as error:
            error.add_note(text)
            raise
    assert {"violation", "unreadable"} <= verdicts
