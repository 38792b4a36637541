import pytest

from support import CASES
from support.rulings import audits, error, faults, only, stacks

TABLE = "blinds 1/2\nbutton A\nA 200, B 200, C 200, D 27\n"
LIMPED = TABLE + "D calls, A calls, B calls, C checks\nflop As Ks 2d\n"
TO_THE_RIVER = LIMPED + "all check\nturn 7h\nall check\nriver 9c\nall check\n"
B_WINS_THE_BLINDS = {"A": "200", "B": "202", "C": "198", "D": "27"}


def pba(text):
    return only(text, "pba")


@pytest.mark.parametrize("name", ["corto.txt", "corto.csv", "short.txt"])
def test_the_disputed_hand_gets_both_rulings(cli, name):
    run = cli("audit --json", CASES / "notes" / name)
    caba, pba = run.lines
    assert (run.code, caba["rulebook"], caba["verdict"], pba["verdict"]) == (1, "caba", "incomplete", "violation")
    (finding,) = pba["findings"]
    assert (finding["rule"], finding["authority"], finding["seat"], finding["step"]) == (
        "raise.not-reopened",
        "text",
        3,
        10,
    )
    assert (finding["options"]["moves"], finding["options"]["to_call"], finding["at_stake"]) == (
        ["fold", "call"],
        5,
        40,
    )
    assert finding["text"].startswith("Seat C may not raise")
    assert (caba["other_rulebook"]["verdict"], pba["other_rulebook"]["verdict"]) == ("violation", "incomplete")


def test_ask_takes_notes(cli, tmp_path):
    (tmp_path / "n.txt").write_text(
        (CASES / "notes" / "corto.txt").read_text("utf-8").replace("C sube a 60", ""), "utf-8"
    )
    caba, pba = cli("ask --json n.txt").lines
    assert (caba["moves"], caba["min_raise_to"], pba["moves"]) == (["fold", "call", "raise"], 27, ["fold", "call"])


@pytest.mark.parametrize(
    "line", ["reglamento PBA", "Rulebook: pba", "REGLAMENTO: Provincia", "reglas de la provincia", "PBA"]
)
def test_a_rulebook_line_first_or_last_gives_one_ruling(line):
    assert only(f"{line}\n{LIMPED}").rulebook == only(f"{LIMPED}{line}").rulebook == "pba"


@pytest.mark.parametrize(
    "play",
    [
        "D se tira\nA foldea\nB sube a 6\nC se retira",
        "d NO VA; a se va al mazo; b SUBE HASTA 6; c abandona.",
        "D y A se tiran, B sube 4 más y C foldea",
        "D, A fold\nB raises by 4\nC folds\nB wins",
        "preflop: D: folds. A: folds. B: raises 4 to 6. C: folds",
        "1. D se tiró\n2. A se tiró\n3. B subió a $6 (dudó mucho)\n4. C se tiró  # de mala gana",
        "- seat D folds\n- asiento 1 se tira\n- el jugador B resube a 6 fichas\n- el resto se tira",
        "se tira D, se tira A, sube B a 6, se tira C, gana B",
        "D folds, A folds, B opens 6, C folds, B gets back 4, B collects 4",
        "D folds, A folds, B va el resto, C folds, se le paga a B 4",
        "D folds, A folds, B raises to 200 and is all-in, C folds\nB wins the pot (4)",
        "D folds, A folds, B all in 199, C folds",
        "D folds, A folds, B apuesta el resto, C folds",
        "D folds, A folds, B raises to 6, C folds\nB cobra 8",
        "D folds, A folds, B raises to 6, C folds\nfinal stacks: A 200, B 202, C 198, D 27",
        "B ciega chica 1, C ciega grande 2\nD fold, A fold, B raise to 6, C fold",
    ],
)
def test_the_ways_to_tell_one_hand(play):
    audit = pba(TABLE + play)
    assert (stacks(audit), audit.findings) == (B_WINS_THE_BLINDS, [])


@pytest.mark.parametrize(
    "table",
    [
        "CIEGAS: 1 / 2\nBOTON: a\nA: 200\nB: 200\nC: 200\nD: 27",
        "A 200 B 200 C 200 D 27\nel botón está en A\nciegas de 1 y 2",
        "Reclamo del sábado\nfecha: 3/5/2025\nmesa 4\nciegas $1-$2, botón en A\nfichas: A=200; B=200; C=200; D=27",
        "1/2\nA 200 (botón), B 200 (ciega chica), C 200 (ciega grande), D 27",
        "ciega chica 1, ciega grande 2\nA tiene 200, B tiene 200, C con 200 y D con 27\nA es el botón",
        "blinds 1/2\nseat 2: A 200\nseat 4 B 200\nseat 5 empty\nasiento 7: C 200\n9 D 27\nbutton seat 2",
        "ciegas 1/2 botón A\njugadores: A, B, C y D\ntodos 200\nD 27\n¿Quién gana?",
        "blinds 1/2\nbutton A\nA 200 As Kd, B 200, C 200, D 27, E -",
        "blinds 1/2\nA 200, B 200, C 200, D 27\nsmall blind B, big blind C",
        "hand #14\n---\nblinds 1/2 NL\nB 200, C 200, D 27, A 200\ndealer A\n---",
    ],
)
def test_the_ways_to_set_one_table(table):
    assert stacks(pba(f"{table}\nD folds, A folds, B raises to 6, C folds")) == B_WINS_THE_BLINDS


def test_names_with_spaces_accents_and_a_first_name_alone():
    audit = pba("""
        ciegas 50/100
        Juan Pérez 1.500, María 2,000, Ñato 10 000, Sr. Gómez 1.500,50
        botón maria
        JUAN PEREZ paga, María se tira, nato se tira, Gomez pasa
        flop as de picas, K de corazones y 10♦
        Sr. Gómez apuesta 1k, Juan se tira
    """)
    assert stacks(audit) == {"Juan Pérez": "1400.00", "María": "2000.00", "Ñato": "9950.00", "Sr. Gómez": "1650.50"}


def test_positions_serve_as_names():
    audit = pba("blinds 1/2\nBTN 200, SB 200, BB 200, UTG 200\nUTG folds, BTN raises to 6, SB folds, BB folds")
    assert stacks(audit) == {"BTN": "203", "SB": "199", "BB": "198", "UTG": "200"}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("C sube 10", ['"C raises by 10"', '"C raises to 10"']),
        ("C 10", ["could be a bet, a call or a raise"]),
        ("C se va\nD folds", ["folds or leaves"]),
        ("C igala", ["'C igala' is not understood", "'iguala'"]),
        ("C apusta 10", ["'apuesta'"]),
        ("Z calls", ["Nobody at the table is called 'Z'", "A, B, C and D"]),
        ("C shows Kp Qc", ["Kp is unclear"]),
        ("C shows Kh Qh Jh", ["two cards"]),
        ("C raises to 1,2,3", ["not an amount"]),
        ("pago C 8", ["calls or is paid"]),
        ("C pone 8", ["could be a bet, a call or a raise"]),
        ("river 3c", ["The river does not come next"]),
        ("C raises", ["not understood"]),
        ("board 2c 3c 4c", ["As Ks 2d"]),
        ("rulebook Vegas", ["'vegas' is no rulebook"]),
    ],
)
def test_what_is_unclear_is_asked_about_at_its_line(line, words):
    number, text = error(pba(f"{LIMPED}B bets 4\n{line}"))
    assert (number, [word for word in words if word not in text]) == (7, [])


def test_both_readings_are_named_in_spanish():
    text = error(pba(f"{LIMPED}B apuesta 4\nC sube 10"), "es")[1]
    assert '"C sube 10 más"' in text
    assert '"C sube a 10"' in text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("button A\nA 9, B 9, C 9, D 9\nD folds", "The blinds are missing"),
        ("blinds 1/2\nA 9, B 9, C 9, D 9\nD folds", "The button is missing"),
        ("blinds 1/2\nbutton A\nD folds", "The players are missing"),
        (TABLE + "D cals 2\nA folds", "'calls'"),
        (TABLE + "ronda 3\nD folds", "'ronda' is read as a player"),
        (TABLE + "B 100\nD folds", "twice"),
        (TABLE + "button B\nD folds", "twice"),
    ],
)
def test_a_table_that_is_not_all_there(text, words):
    assert words in error(pba(text))[1]


@pytest.mark.parametrize(
    ("play", "rule"),
    [
        ("C bets 4", "turn.order"),
        ("B bets 1", "bet.minimum"),
        ("B bets 10, C raises to 15", "raise.minimum"),
        ("B bets 10, C chequea", "move.available"),
        ("B bets 10, C paga 7", "move.available"),
        ("B checks, C checks, D all-in 40", "bet.maximum"),
        ("all check\nturn sin quemar 3h", "deal.burn"),
        ("all check\nturn 3h, no burn", "deal.burn"),
        ("all check\nburn Ks\nturn 3h", "card.duplicate"),
        ("B had As 3c", "card.duplicate"),
        ("B bets 10\nturn 3h", "turn.order"),
        ("B bets 10, everyone folds\nB gets back 6\nB wins 12", "pot.uncalled"),
        ("B bets 10, everyone folds\nC wins", "pot.award"),
        ("B bets 10, everyone folds\nrake 1\nB wins 7", "fee.rake"),
        ("B bets 10\nD buys 100\nC calls", "buy-in.timing"),
    ],
)
def test_each_fault_is_found_once(play, rule):
    assert faults(pba(LIMPED + play)) == [rule]


def test_cards_dealt_one_at_a_time_have_their_order_checked():
    cards = iter(["2c", "3c", "4c", "5c", "6c", "7c", "8c", "9c"])
    deal = ", ".join(f"{seat} recibe {next(cards)}" for seat in "ABCDABCD")
    assert faults(pba(TABLE + deal + "\nD folds")) == ["deal.order"]


def test_a_short_call_is_one_fault_and_the_payout_says_who_is_owed():
    audit = pba(LIMPED + "B bets 10, C calls 6, D folds, A folds\nturn\nall check\nriver\nall check\nC wins 24")
    assert [(finding.rule, finding.at_stake) for finding in audit.violations] == [("move.available", 4)]
    assert {row.player: row.due - row.paid for row in audit.payout} == {"A": 0, "B": 4, "C": -4, "D": 0}


def test_a_call_may_give_its_total_or_what_it_adds():
    for amount in (6, 5):
        assert faults(pba(f"{TABLE}D raises to 6, A folds, B paga {amount}")) == []


def test_an_all_in_that_is_not_the_whole_stack_is_noted():
    (finding,) = pba(LIMPED + "B all-in for 50").findings
    assert (finding.severity, finding.citation.numbers["most"]) == ("note", 198)


def test_a_wrong_payout_has_its_table_and_names():
    audit = pba(TO_THE_RIVER + "B muestra Ah 3c, C shows Kh Kd, D no muestra, A mucks\nse paga a B 8")
    assert faults(audit) == ["pot.award"]
    assert [(row.player, row.paid, row.due) for row in audit.payout] == [
        ("A", 0, 0),
        ("B", 8, 0),
        ("C", 0, 8),
        ("D", 0, 0),
    ]
    assert "seat B is paid 8 and is due 0" in audit.findings[0].citation.text("en")


@pytest.mark.parametrize(
    "ending",
    [
        "B muestra Ah 3c, par de ases\nC se tira\nD se tira\nA muestra Kh Kd con trío\nA recibe 8",
        "B muestra Ah 3c, gana A 8",
        "muestran: B Ah 3c, A Kh Kd\npago: A 8\nsin comisión",
        "se pagó 8 a A",
        "el pozo es para A",
        "B shows Ah 3c, C mucks, D mucks, A shows K♥ K♦ for three kings",
    ],
)
def test_the_ways_to_tell_a_showdown(ending):
    assert stacks(pba(TO_THE_RIVER + ending)) == {"A": "206", "B": "198", "C": "198", "D": "25"}


SIDE_POT = (
    TABLE
    + "D all-in, A raises to 60, B calls, C folds\nflop 2c 7d 9h\nall check\nturn Js\nall check\nriver 3d\nall check\n"
)
SHOWN = "B shows Kc Kd, D shows Ac Ad, A shows Qc Qd\n"


@pytest.mark.parametrize(
    "paid", ["", "D gana 83, B gana 66", "D gana, B gana", "gana D", "paid: D 83, B 66", "D wins 83, B wins"]
)
def test_side_pots(paid):
    assert stacks(pba(SIDE_POT + SHOWN + paid)) == {"A": "140", "B": "206", "C": "198", "D": "83"}


def test_a_short_stack_paid_the_side_pot():
    assert faults(pba(SIDE_POT + SHOWN + "D cobra 149")) == ["pot.side"]


def test_a_split_pot_and_a_board_given_at_the_end():
    play = "D all-in, A folds, B calls, C folds\nboard As Ks Qs Js Ts\nB shows 2c 2d, D shows 3c 3d\nB y D dividen"
    assert stacks(pba(TABLE + play)) == {"A": "200", "B": "201", "C": "198", "D": "28"}


def test_unknown_cards_leave_the_winner_unchecked():
    audit = pba(TABLE + "D all-in, A folds, B calls, C folds\nD cobra 56")
    assert (stacks(audit)["D"], "winner" in audit.unchecked) == ("56", True)


@pytest.mark.parametrize(
    ("rake", "caba"),
    [
        ("comisión 2\nD cobra 54", []),
        ("rake 5%\nD wins 54", []),
        ("rake 3\nD wins 53", ["fee.rake"]),
        ("rake 10%\nD wins", ["fee.rake"]),
    ],
)
def test_rake(rake, caba):
    rulings = audits(f"{TABLE}D all-in, A folds, B calls, C folds\n{rake}")
    assert [faults(ruling) for ruling in rulings] == [caba, ["fee.rake"]]


FIVE = "mano 1\nciegas 1/2\nbotón A\nA 100, B 100, C 100, D 100, E 100\ntodos se tiran\n"


def second(text, rulebook="pba", first=FIVE):
    before, audit = audits(first + text, rulebook)
    assert before.verdict == "clean"
    return audit


@pytest.mark.parametrize(
    "opening",
    [
        "mano 2",
        "botón B",
        "---\nhand 2\nbutton B\nA 100, B 99, C 101, D 100, E 100",
        "A 100, B 99, C 101, D 100, E 100",
    ],
)
def test_a_second_hand_carries_on(opening):
    audit = second(f"{opening}\nE folds, A folds, B folds, C folds")
    assert stacks(audit) == {"A": "100", "B": "99", "C": "100", "D": "101", "E": "100"}
    assert (audit.hand, "previous_hand" in audit.unchecked) == (2, False)


@pytest.mark.parametrize(
    ("opening", "rules"),
    [
        ("botón C", ["button.move"]),
        ("mano 2\nA 100, B 150, C 101, D 100, E 100", ["stack.continuity"]),
        ("B compra 51\nmano 2\nA 100, B 150, C 101, D 100, E 100", []),
        ("mano 2\nciegas 2/4", ["blind.amounts"] * 2),
        ("A se levanta\nE se levanta\nmano 2", ["session.three-players"]),
        ("mano 7\nbotón C\nA 9, B 9, C 9, D 9, E 9", []),
        ("mesa nueva\nbotón C\nA 9, B 9, C 9, D 9, E 9", []),
        ("botón Eva\nAna 9, Eva 9, Luz 9, Sol 9", []),
    ],
)
def test_across_hands(opening, rules):
    assert faults(second(f"{opening}\ntodos se tiran")) == rules


def test_each_rulebook_places_its_own_button_and_blinds():
    text = "C se levanta\nmano 2\nbotón B\ntodos se tiran"
    assert stacks(second(text, "caba")) == {"A": "100", "B": "99", "D": "100", "E": "100"}
    assert stacks(second(text, "pba")) == {"A": "100", "B": "99", "D": "99", "E": "101"}


def test_a_dead_button_on_an_empty_seat():
    text = "blinds 1/2\nAna 50, vacío, Eva 50, Luz 50, Sol 50\nbutton seat 2\neveryone folds"
    assert [faults(ruling) for ruling in audits(text)] == [[], ["button.moving"]]


def test_limits_fees_and_the_clock():
    first = "compra mínima 50, recompra mínima 30\nderecho de asiento 10\ninicio 22:30\nhora 0:31\n" + FIVE
    late = "B recompra 10\nF se sienta con 40\nF paga derecho 10\nmano 2, hora 0:35\ntodos se tiran"
    assert sorted(faults(second(late, first=first))) == [
        "buy-in.limits",
        "buy-in.limits",
        "fee.seat",
        "session.extra-hand",
    ]


def test_stacks_alone_after_a_hand_could_end_it_or_start_the_next():
    assert "final stacks:" in error(second("A 100, B 99, C 101, D 100, E 100"))[1]


@pytest.mark.parametrize("slips", ["C zube 20, D xx 25", "C zube a 20\nD xx 25", "C raizes 20"])
def test_mistyped_moves_are_named_at_their_line_and_start_no_new_hand(slips):
    line, cause = error(pba(f"{LIMPED}B bets 10\n{slips}\nA folds"))
    assert (line, cause[:3]) == (7, "'C ")


@pytest.mark.parametrize(("noted", "notes"), [(8, []), (18, []), (28, []), (27, []), (30, [(6, 30, 28)])])
def test_a_pot_that_the_moves_never_come_to_gets_a_note(noted, notes):
    audit = only(
        f"{LIMPED}pot {noted}\nB bets 10, C calls, D folds, A folds\nturn\nB bets 9, C folds\nrake 1\nB wins 27", "caba"
    )
    assert audit.verdict == "clean"
    assert [(each.line, *each.citation.numbers.values()) for each in audit.findings] == notes


def test_a_player_may_be_called_like_a_heading():
    audit = pba("ciegas 1/2\nbotón Ana\nAna 9, Eva 9, Luz 9, asiento 4 Sala 9\nSala sube a 4\ntodos se tiran")
    assert stacks(audit)["Sala"] == "12"


def test_one_bad_hand_hides_no_other():
    rulings = audits(FIVE + "mano 2\nE sube 4\n" + FIVE.replace("mano 1", "mano 3") + "mano 4\ntodos se tiran", "pba")
    assert [ruling.verdict for ruling in rulings] == ["clean", "unreadable", "clean", "clean"]


def test_stacks_are_not_carried_over_a_hand_that_was_lost():
    rulings = audits(FIVE + "mano 2\nE sube 4\nmano 3\ntodos se tiran", "pba")
    assert "cannot be carried over" in error(rulings[2])[1]


SHEET = (CASES / "notes" / "corto.csv").read_text("utf-8")


@pytest.mark.parametrize(
    "sheet",
    [
        SHEET.replace(";", ","),
        SHEET.replace(";", "\t").upper(),
        "sep=;\nMesa 4;;\n;;\n" + SHEET,
        SHEET.partition("\n")[2],
        SHEET.replace("200", "2,00E+02").replace("chica;1", "chica;1E+00"),
        SHEET.replace("\n", ";;\n").replace("monto;;", "monto;cartas;comentario").replace("flop;;", "flop;;As Ks Qs"),
        SHEET.replace(";flop;", "flop;;")
        .replace("asiento;jugada;monto", "Seat;Action;Amount ($)")
        .replace("200", '"$ 200,00"'),
        "\n".join(";".join(reversed(line.split(";"))) for line in SHEET.splitlines()),
    ],
    ids=["commas", "tabs", "title", "no heading", "exponent", "more columns", "English", "reordered"],
)
def test_spreadsheets(sheet):
    (finding,) = pba(sheet.encode("cp1252")).findings
    assert (finding.rule, finding.step, finding.options.to_call) == ("raise.not-reopened", 10, 5)


def test_a_comma_in_an_unquoted_amount_is_refused():
    assert error(pba(SHEET.replace(";", ",").replace("A,stack,200", "A,stack,1,500")))[0] == 2


@pytest.mark.parametrize("row", ["A;stak;200", "A;stack;NaN"])
def test_a_row_that_is_not_understood_is_named(row):
    assert error(pba(SHEET.replace("A;stack;200", row)))[0] == 2
    assert "is not understood" in error(pba(SHEET.replace("A;stack;200", row)))[1]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("A;stack;200", "A;stack;", 2, "empty cell where the amount goes"),
        ("A;stack;200", "A;;200", 2, "empty cell where the move goes"),
        ("C;sube a;20", "C;sube a;", 15, "empty cell where the amount goes"),
        ("C;sube a;20", ";sube a;20", 15, "empty cell where the player goes"),
    ],
)
def test_an_empty_cell_is_named(old, new, line, cause):
    at, words = error(pba(SHEET.replace(old, new)))
    assert (at, cause in words) == (line, True)


@pytest.mark.parametrize(("column", "what"), [(0, "player"), (1, "move"), (2, "amount")])
def test_a_missing_column_is_named(column, what):
    rows = [line.split(";") for line in SHEET.splitlines()]
    sheet = "\n".join(";".join(row[:column] + row[column + 1 :]) for row in rows)
    assert f"no column for the {what}" in error(audits(sheet)[0])[1]


def test_an_unclear_raise_in_a_spreadsheet_names_its_row():
    assert error(pba(SHEET.replace("sube a;20", "sube;20")))[0] == 15


@pytest.mark.parametrize("told", ["D va all-in con As Kd", "D raises to 6 with As Kd", "D tiene 27, con As Kd"])
def test_cards_told_with_a_move_or_a_stack_are_that_players_own(cli, tmp_path, told):
    (tmp_path / "n.txt").write_text(f"{TABLE.replace(', D 27', '' if 'tiene' in told else ', D 27')}{told}\n", "utf-8")
    assert "D recibe As Kd" in cli("ask n.txt --rulebook pba --lang es").out


def test_cards_said_to_be_elsewhere_are_asked_about_with_no_false_example(cli, tmp_path):
    (tmp_path / "n.txt").write_text(f"{TABLE}D paga con As Kd en la mesa\n", "utf-8")
    run = cli("ask n.txt --rulebook pba --lang es")
    assert (run.code, "No se entiende 'As Kd'" in run.err, "Por ejemplo" in run.err) == (2, True, False)
