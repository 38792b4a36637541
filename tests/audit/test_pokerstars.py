"""The hands here were written for these tests, in the sites' wording."""

import pytest

from support.rulings import audits, error, faults, only, stacks

TOP = """\
PokerStars Hand #1001:  Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/09 21:00:00 ET
Table 'Vega II' 6-max Seat #1 is the button
Seat 1: Ana ($100 in chips)
Seat 2: Bo: calls ($40.50 in chips)
Seat 4: Bo ($1,000 in chips)
"""
BLINDS = "Bo: calls: posts small blind $0.50\nBo: posts big blind $1\n"
RAISED = """\
*** HOLE CARDS ***
Dealt to Ana [As Ah]
Ana: raises $2 to $3
Bo said, "Ana: folds, PokerStars Hand #5: 1/2"
Bo: calls: folds
Bo: calls $2
*** FLOP *** [2c 7d Jh]
Bo: checks
Ana: bets $4
Bo has timed out
Bo: folds
Uncalled bet ($4) returned to Ana
Ana collected $6.20 from pot
Ana: doesn't show hand
*** SUMMARY ***
Total pot $6.50 | Rake $0.30
Seat 1: Ana (button) collected ($6.20)
"""
HAND = TOP + BLINDS + RAISED
AFTER = {"Ana": "103.20", "Bo: calls": "40.00", "Bo": "997.00"}
ALL_IN = (
    TOP
    + BLINDS
    + """\
*** HOLE CARDS ***
Ana: raises $99 to $100 and is all-in
Bo: calls: folds
Bo: calls $99
*** FLOP *** [2c 7d Jh]
*** TURN *** [2c 7d Jh] [3s]
*** RIVER *** [2c 7d Jh 3s] [9s]
*** SHOW DOWN ***
Bo: shows [Ks Kh] (a pair of Kings)
Ana: shows [As Ah] (a pair of Aces)
Ana collected $198.50 from pot
*** SUMMARY ***
Total pot $200.50 | Rake $2
"""
)


@pytest.mark.parametrize(
    "data",
    [
        HAND.encode(),
        HAND.encode("utf-16"),
        HAND.encode("utf-16-le"),
        HAND.replace("\n", "\r").encode("utf-8-sig"),
        HAND.replace("\n", " \r\n\r\n  ").encode(),
        HAND.replace("$", "€").encode("cp1252"),
        f"Transcript for your last hand\n\n*********** # 1 **************\n{HAND}".encode(),
        HAND.replace("Uncalled bet ($4) returned to Ana\n", "").encode(),
        HAND.replace("PokerStars Hand #1001:  ", "PokerStars Home Game Hand #1001: {Club #7}  ").encode(),
        HAND.partition("*** SUMMARY")[0].encode(),
        HAND.replace(" ", "\xa0").encode(),
    ],
    ids=[
        "plain",
        "utf-16",
        "no mark",
        "cr",
        "indented",
        "cp1252",
        "archive",
        "no return",
        "home game",
        "no summary",
        "pasted",
    ],
)
def test_one_hand_as_files_hold_it(data):
    audit = only(data)
    assert (stacks(audit), audit.label, audit.findings, "lines" in audit.unchecked) == (AFTER, "1001", [], False)


SPANISH = """\
*********** n. 1 **************
Mano n.º 77 de Zoom de PokerStars:  Hold'em No Limit (0.50 €/1 €) - 25-03-2024 1:04:09 CET [24-03-2024 19:04:09 ET]
Mesa "Vega" 6-max El asiento n.º 1 es el botón
Asiento 1: Ana (100 € en fichas)
Asiento 2: Íñigo (40.50 € en fichas)
Asiento 3: Luz 2 (6 € en fichas)
Íñigo: pone la ciega pequeña 0.50 €
Luz 2: pone la ciega grande 1 €
*** CARTAS DE MANO ***
Repartidas a Ana [As Ah]
Ana: sube 2 € a 3 €
Íñigo no tiene conexión
Íñigo: se retira
Luz 2: iguala 2 €
*** FLOP *** [2c 7d Jh]
Luz 2: pasa
Ana: apuesta 4 €
Luz 2: iguala 3 € y está all-in
La apuesta no igualada (1 €) ha sido devuelta a Ana
*** TURN *** [2c 7d Jh] [3s]
*** RIVER *** [2c 7d Jh 3s] [9s]
*** SHOW DOWN ***
Ana: muestra [As Ah] (pareja de ases)
Luz 2: descarta su mano sin mostrar
Ana se lleva 12.20 € del bote
*** RESUMEN ***
Bote total 12.50 € | Comisión 0.30 €
Asiento 3: Luz 2 (ciega grande) descartó sin mostrar [Jd 4c]
"""


@pytest.mark.parametrize(
    "text", [SPANISH, SPANISH.replace(".50", ",50").replace(".20", ",20").replace(".30", ",30").replace(" €", "\xa0€")]
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_spanish_client(text, encoding):
    audit = only(text.encode(encoding))
    assert stacks(audit) == {"Ana": "106.20", "Íñigo": "40.00", "Luz 2": "0.00"}
    assert {"lines", "winner"}.isdisjoint(audit.unchecked)


LATIN_AMERICAN = """\
Mano #78 de PokerStars:  Hold'em sin límite ($0.50/$1.00 USD) - 2024/03/25 11:04:09 ART [2024/03/25 10:04:09 ET]
Mesa 'Vega' 6-max El asiento n.º 1 es el botón
Asiento n.º 1: Ana ($100 en fichas)
Asiento n.º 2: Íñigo ($40.50 en fichas)
Asiento n.º 3: Luz ($6 en fichas)
Íñigo: pone ciega pequeña $0.50
Luz: pone ciega grande $1
*** CARTAS PROPIAS ***
Repartido a Ana [As Ah]
Ana: sube $7 a $8
Íñigo: se retira
Luz: iguala $5 y está all-in
La apuesta no igualada ($2) se ha devuelto a Ana
*** FLOP *** [2c 7d Jh]
*** TURN *** [2c 7d Jh] [3s]
*** RIVER *** [2c 7d Jh 3s] [9s]
*** CONFRONTACIÓN ***
Luz: muestra [Ks Kh] (par de reyes)
Ana se llevó $12.20 del pozo
*** RESUMEN ***
Pozo total $12.50 | Comisión $0.30
Asiento 1: Ana (botón) se llevó ($12.20)
"""


@pytest.mark.parametrize(
    ("old", "new", "luz"),
    [
        ("", "", "0.00"),
        ("Ana se llevó $12.20 del pozo\n", "", "0.00"),
        ("Ana se llevó", "Luz retiró fondos de la mano por $2.10\nAna se llevó", "2.10"),
    ],
    ids=["plain", "paid in the summary", "cash-out"],
)
def test_the_latin_american_client(old, new, luz):
    audit = only(LATIN_AMERICAN.replace(old, new))
    assert stacks(audit) == {"Ana": "106.20", "Íñigo": "40.00", "Luz": luz}
    assert {"lines", "winner"}.isdisjoint(audit.unchecked)


@pytest.mark.parametrize(("old", "new", "rule"), [("($2)", "($1)", "pot.uncalled"), ("$0.30", "$0.10", "pot.award")])
def test_the_latin_american_clients_amounts_are_judged(old, new, rule):
    assert faults(only(LATIN_AMERICAN.replace(old, new)))[0] == rule


def test_a_tournament_with_antes_a_sitter_and_a_blind_that_the_ante_put_all_in():
    audit = only("""
        PokerStars Hand #9: Tournament #55, $0.46+$0.04 Hold'em No Limit - Level IX (500/1,000) - 2024/03/09 9:00:00
        Table '55 1' 9-max Seat #3 is the button
        Seat 1: Ana (9,000 in chips, $0.50 bounty)
        Seat 2: Eva (4000 in chips) is sitting out
        Seat 3: Luz (5000 in chips)
        Seat 5: New (7000 in chips) out of hand (moved from another table into small blind)
        Seat 6: Sol (3000 in chips)
        Seat 8: Tiny (60 in chips)
        Ana: posts the ante 100
        Eva: posts the ante 100
        Luz: posts the ante 100
        Sol: posts the ante 100
        Tiny: posts the ante 60 and is all-in
        Sol: posts small blind 500
        *** HOLE CARDS ***
        Ana: raises 1000 to 2000
        Eva: folds
        Luz: folds
        Sol: folds
        Uncalled bet (1500) returned to Ana
        *** FLOP *** [2c 7d Jh]
        *** TURN *** [2c 7d Jh] [3s]
        *** RIVER *** [2c 7d Jh 3s] [9s]
        *** SHOW DOWN ***
        Ana: shows [Ks Kh] (a pair of Kings)
        Ana collected 1160 from side pot
        Tiny: shows [As Ah] (a pair of Aces)
        Tiny collected 300 from main pot
        *** SUMMARY ***
        Total pot 1460 Main pot 300. Side pot 1160. | Rake 0
    """)
    assert stacks(audit) == {"Ana": "9560", "Eva": "3900", "Luz": "4900", "Sol": "2400", "Tiny": "300"}


@pytest.mark.parametrize(
    ("post", "ana"),
    [
        ("posts big blind $1", "103.20"),
        ("posts small & big blinds $1.50", "102.70"),
        ("posts small blind $0.50", "102.70"),
    ],
)
def test_a_returning_players_posts(post, ana):
    """A dead post is in the pot, and here the house takes that much more."""
    rake = "0.30" if ana == "103.20" else "0.80"
    assert stacks(only(TOP + BLINDS + f"Ana: {post}\n" + RAISED.replace("Rake $0.30", f"Rake ${rake}")))["Ana"] == ana


def test_no_small_blind():
    text = TOP + "Bo: calls: posts big blind $1\n*** HOLE CARDS ***\nBo: folds\nAna: folds\n"
    text += "Uncalled bet ($1) returned to Bo: calls\n*** SUMMARY ***\nTotal pot $0 | Rake $0\n"
    assert stacks(only(text))["Bo: calls"] == "40.50"


def test_a_return_listed_after_the_board_is_not_doubled():
    text = ALL_IN.replace("Bo: calls $99", "Bo: raises $900 to $1,000 and is all-in").replace(
        "Bo: calls: folds", "Bo: calls: calls $40"
    )
    text = text.replace("Ana: raises $99 to $100 and is all-in", "Ana: folds").replace(
        "Bo: calls: calls $40", "Bo: calls: raises $9 to $10"
    )
    text = text.replace("*** FLOP", "Bo: calls: calls $30.50 and is all-in\n*** FLOP").replace(
        "Ana: shows", "Bo: calls: shows"
    )
    text = text.replace("Ana collected $198.50", "Uncalled bet ($959.50) returned to Bo\nBo: calls collected $79")
    assert stacks(only(text)) == {"Ana": "100.00", "Bo: calls": "79.00", "Bo": "959.50"}


@pytest.mark.parametrize("won", ["won ($198.50)", "won"])
def test_a_cash_out_is_paid_in_place_of_the_pot(won):
    text = ALL_IN.replace("Ana collected $198.50 from pot", "Ana cashed out the hand for $160 | Cash Out Fee $1.60")
    text += f"Seat 1: Ana showed [As Ah] and {won} with a pair of Aces (pot not awarded as player cashed out)\n"
    assert stacks(only(text))["Ana"] == "160.00"


def test_a_losers_cash_out():
    text = ALL_IN.replace("Ana collected", "Bo cashed out the hand for $35 | Cash Out Fee $0.35\nAna collected")
    assert stacks(only(text)) == {"Ana": "198.50", "Bo: calls": "40.00", "Bo": "935.00"}


def test_run_twice_from_the_turn():
    runs = "*** FIRST RIVER *** [2c 7d Jh 3s] [9s]\n*** SECOND RIVER *** [2c 7d Jh 3s] [Kd]\n"
    text = ALL_IN.replace("*** RIVER *** [2c 7d Jh 3s] [9s]\n", runs)
    assert faults(only(text)) == ["pot.award"]
    split = text.replace("Ana collected $198.50", "Ana collected $99.25 from pot\nBo collected $99.25")
    assert stacks(only(split))["Bo"] == "999.25"
    assert "feature.not-described" in faults(only(split, "caba"))


def test_a_cap():
    text = ALL_IN.replace("$1.00 USD", "$1.00 - $100 Cap -  USD").replace("Seat 1: Ana ($100", "Seat 1: Ana ($300")
    assert stacks(only(text.replace("and is all-in", "and has reached the $100 cap")))["Ana"] == "398.50"


GG = HAND.replace("PokerStars Hand #1001", "Poker Hand #RC1001").replace(
    "Rake $0.30", "Rake $0.20 | Jackpot $0.10 | Tax $0"
)


def test_ggpoker_drops_count_as_rake_and_a_cash_drop_is_the_houses():
    assert stacks(only(GG)) == AFTER
    dropped = GG.replace(BLINDS, f"Cash Drop to Pot : total $10\n{BLINDS}").replace("$6.20", "$16.20")
    assert stacks(only(dropped))["Ana"] == "113.20"


NEW_LEVEL = """\
Poker Hand #TM31: Tournament #8, Nightly $3 Hold'em No Limit - Level5(150/300) - 2024/03/09 21:00:00
Table '2' 8-max Seat #1 is the button
Seat 1: Ana (9,000 in chips)
Seat 2: Eva (4,000 in chips)
Seat 3: Luz (5,000 in chips)
Eva: posts small blind 100
Luz: posts big blind 200
*** HOLE CARDS ***
Ana: raises 200 to 400
Eva: folds
Luz: folds
Uncalled bet (200) returned to Ana
Ana collected 500 from pot
*** SUMMARY ***
Total pot 500
"""


def test_a_ggpoker_hand_dealt_just_before_a_new_level_keeps_its_blinds():
    assert stacks(only(NEW_LEVEL)) == {"Ana": "9300", "Eva": "3900", "Luz": "4800"}


@pytest.mark.parametrize(
    ("old", "new"),
    [("(150/300)", "(100/300)"), ("(150/300)", "(50/100)"), ("Poker Hand #TM", "PokerStars Hand #"), ("5,000", "200")],
    ids=["one blind", "higher blinds", "another site", "all-in"],
)
def test_no_other_blinds_overrule_the_first_line(old, new):
    assert faults(only(NEW_LEVEL.replace(old, new)))[0] == "blind.amounts"


def test_a_straddle_from_the_button_and_a_cash_out_risk():
    text = ALL_IN.replace(BLINDS, f"{BLINDS}Ana: straddle $2\n").replace(
        "*** SHOW DOWN", "Ana: Pays Cashout Risk ($30)\n*** SHOWDOWN"
    )
    play = "Ana: raises $99 to $100 and is all-in\nBo: calls: folds\nBo: calls $99"
    text = text.replace(play, "Bo: calls: folds\nBo: calls $1\nAna: raises $98 to $100 and is all-in\nBo: calls $98")
    assert stacks(only(text))["Ana"] == "168.50"


@pytest.mark.parametrize(
    ("old", "new", "rule", "line"),
    [
        ("$2 to $3", "$0.50 to $1.50", "raise.minimum", 10),
        ("Bo: checks\n", "", "turn.order", 15),
        ("2c 7d", "As 7d", "card.duplicate", 14),
        ("bet ($4)", "bet ($3)", "pot.uncalled", 19),
        ("Ana collected", "Bo collected", "pot.award", 20),
    ],
)
def test_a_fault_has_its_line(old, new, rule, line):
    first = only(HAND.replace(old, new)).violations[0]
    assert (first.rule, first.line) == (rule, line)


def test_one_bad_hand_hides_no_other():
    hands = [
        HAND.replace("Ana: bets $4", "Ana: wagers $4"),
        HAND.replace("Hold'em No Limit", "Omaha Pot Limit"),
        HAND.replace("Hold'em No Limit", "6+ Hold'em No Limit"),
        HAND.replace("Bo: checks", "Zoe: checks"),
        HAND.partition("\n")[2],
        TOP + "Hand cancelled\n*** SUMMARY ***\nTotal pot $0 | Rake $0\n",
        HAND.partition("Ana: bets")[0],
        HAND.rstrip(),
        HAND,
    ]
    rulings = audits("".join(hands))
    verdicts = ["unreadable", "unsupported", "unsupported", "unreadable", "unreadable", "unsupported", "incomplete"]
    assert [ruling.verdict for ruling in rulings] == [*verdicts, "clean", "clean"]
    assert error(rulings[0]) == (16, "The line 'Ana: wagers $4' is not understood.")


def test_a_line_that_is_passed_over_is_owned_up_to():
    assert "lines" in only(HAND.replace("Bo has timed out", "Bo whistles")).unchecked


def test_a_gap_between_hands_is_a_note_and_a_file_that_runs_backwards_has_none():
    later = HAND.replace("21:00:00", "21:30:00")
    gap = audits(HAND + later)[1]
    assert (gap.verdict, {finding.rule for finding in gap.findings}) == ("clean", {"button.move", "stack.continuity"})
    assert [ruling.findings for ruling in audits(later + HAND)] == [[], []]


def test_a_player_who_sits_out_all_in_on_the_blind_is_folded():
    hand = (
        TOP.replace("($1,000 in chips)", "($0.60 in chips) is sitting out")
        + "Bo: calls: posts small blind $0.50\nBo: posts big blind $0.60 and is all-in\n*** HOLE CARDS ***\n"
        + "Ana: raises $2 to $3\nBo: calls: folds\nBo: folds\nUncalled bet ($2.40) returned to Ana\n"
        + "Ana collected $1.70 from pot\n"
    )
    audit = only(hand)
    assert stacks(audit) == {"Ana": "101.10", "Bo: calls": "40.00", "Bo": "0.00"}
    assert [(each.rule, each.seat) for each in audit.findings] == [("turn.order", 4)]
    assert "turn.order" in faults(only(hand, "pba"))
