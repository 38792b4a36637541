"""What sites, converters and the formats' specs allow, and the nearest thing to each that they do not."""

import pytest

from support import CASES
from support.rulings import audits, error, faults, only, stacks
from tallador.audit.hands.log_audit import audit_log

HISTORIES = CASES / "histories"
CLEAN = {
    "converter-no-limit-texas-holdem.txt": [],
    "gg-split-uneven-fees.txt": ["pot.award/uneven-fees"],
    "ohh-no-blind-amounts.ohh": [],
    "ohh-null-rake.ohh": [],
    "ohh-wrong-pot-amount.ohh": ["record.value/pot"],
    "phh-bracket-in-string.phh": [],
    "phh-foreign-field.phh": [],
    "phh-short-ante.phh": [],
    "pokerbros-header.txt": [],
    "pokernow-call-logged-as-raise.csv": [],
    "pokernow-full-call-of-short-big-blind.csv": [],
    "pokernow-plain-text-log.txt": [],
    "pokernow-short-raise-covers-opponent.csv": ["raise.minimum/covers"],
    "pokernow-tournament-table-move.csv": [],
    "runitonce-summary-parts-read-as-rake.txt": [],
    "stars-split-one-winner-pays-extra-rake.txt": ["pot.award/uneven-fees"],
}
REPEATS = "stars-big-blind-repeats-button-on-sitter-out.txt"


def case(name, *changes):
    text = (HISTORIES / name).read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def clauses(audit):
    return [finding.citation.ruling.message.clause for finding in audit.findings]


@pytest.mark.parametrize("name", CLEAN)
def test_what_is_allowed_is_clean_with_its_notes(name):
    audit = only(case(name))
    assert (audit.verdict, [each for each in clauses(audit) if "showdown" not in each]) == ("clean", CLEAN[name])


def test_stored_sessions_are_ruled_on_alike(cli):
    sessions = cli("import --json", *(HISTORIES / name for name in [*CLEAN, REPEATS])).lines
    verdicts = [each["verdict"] for session in sessions for each in cli(f"audit --json {session['id']}").lines]
    assert verdicts == ["clean"] * (len(CLEAN) + 1) + ["violation"] * 3


@pytest.mark.parametrize(
    ("name", "changes", "rule"),
    [
        ("pokernow-short-raise-covers-opponent.csv", [("(30)", "(31)")], "raise.minimum"),
        ("pokernow-call-logged-as-raise.csv", [('raises to 300"', 'raises to 200"')], "raise.no-opponent"),
        ("pokernow-full-call-of-short-big-blind.csv", [("calls 20", "calls 18"), ("of 5", "of 3")], "move.available"),
        ("gg-split-uneven-fees.txt", [("$4.69", "$4.41"), ("$4.73", "$5.01")], "pot.award"),
        ("gg-split-uneven-fees.txt", [("$4.69", "$4.60")], "pot.award"),
        ("runitonce-summary-parts-read-as-rake.txt", [("collected $10", "collected $9")], "pot.award"),
        ("phh-short-ante.phh", [("min_bet", "ante_trimming_status = true\nmin_bet")], "pot.side"),
        ("phh-min-bet.phh", [], "bet.minimum"),
        ("phh-min-bet.phh", [("p3 cc", "p3 cbr 5"), ("cbr 2", "cbr 4")], "raise.minimum"),
        ("ohh-null-rake.ohh", [("null,", "0,")], "pot.award"),
    ],
)
def test_what_goes_further_is_a_violation(name, changes, rule):
    assert faults(only(case(name, *changes)))[:1] == [rule]


@pytest.mark.parametrize("posted", [5, 10])
def test_a_small_blind_may_complete_though_it_already_covers_the_big_blind(posted):
    changes = [("bet of 5", f"bet of {20 - posted}"), ("(15)", f"({posted})"), ("blind of 15", f"blind of {posted}")]
    text = case("pokernow-full-call-of-short-big-blind.csv", *changes, ("collected 30", f"collected {2 * posted}"))
    assert stacks(only(text)) == {"Ana": str(1000 + posted), "Beto": "0"}


def test_a_bet_of_the_stated_minimum_is_clean():
    assert faults(only(case("phh-min-bet.phh", ("cbr 2", "cbr 4")))) == []


def test_the_log_keeps_the_stated_minimum():
    log = only(case("phh-min-bet.phh")).log
    assert (log[0].terms.min_bet, faults(next(iter(audit_log("log", log, None))))) == (4, ["bet.minimum"])


def test_a_short_bet_that_covers_the_opponent_is_a_note():
    changes = [("(1000)\n", "(25)\n"), ('"Beto @ bbb222" bets 20', '"Beto @ bbb222" checks\n"Ana @ aaa111" bets 5')]
    changes += [
        ('"Ana @ aaa111" folds', '"Beto @ bbb222" folds'),
        ('20 returned to "Beto @ bbb222"', '5 returned to "Ana @ aaa111"'),
    ]
    audit = only(case("pokernow-plain-text-log.txt", *changes, ('"Beto @ bbb222" coll', '"Ana @ aaa111" coll')))
    assert (audit.verdict, clauses(audit)) == ("clean", ["bet.minimum/covers"])


@pytest.mark.parametrize("name", ["pokernow-short-raise-covers-opponent.csv", "gg-split-uneven-fees.txt"])
def test_a_sites_ways_excuse_nothing_in_a_casino(name):
    assert {"raise.minimum", "pot.award"} & set(faults(only(case(name), "caba")))


def test_the_big_blind_twice_running_is_a_violation_unless_a_hand_may_be_missing():
    assert [faults(each) for each in audits(case(REPEATS))] == [[], *[["blind.post"]] * 3]
    hands = case(REPEATS).split("\n\n\n")
    assert [faults(each) for each in audits(f"{hands[0]}\n\n{hands[2]}")] == [[], []]


@pytest.mark.parametrize("site", ["ClubGG", "PPPoker", "Suprema", "Suprema Poker", "SupremaPoker"])
@pytest.mark.parametrize("game", ["Hold'em No Limit", "NL Hold'em", "No-Limit Holdem", "NLH"])
def test_pokerstars_wording_under_other_names(site, game):
    text = case("pokerbros-header.txt", ("PokerBros", site), ("Hold'em No Limit", game))
    assert [stacks(each) for each in audits(text * 2)] == [{"ana": "54.50", "beto": "45.00"}] * 2


@pytest.mark.parametrize(
    "game", ["6+ NL Hold'em", "Short Deck No Limit Texas Hold'em", "NLH 6+", "Limit Texas Hold'em"]
)
def test_other_games_stay_unsupported(game):
    assert only(case("pokerbros-header.txt", ("Hold'em No Limit", game))).verdict == "unsupported"


@pytest.mark.parametrize(
    ("site", "text"),
    [
        ("888poker", case("other-site-read-as-notes-888.txt")),
        ("another site", "Stage #7000001: Holdem\nTable: X\nSeat 1 - ana ($9)\nSeat 2 - beto ($9)\nana folds\n"),
        ("another site", "Table #7000001 - X\nSeat 1: ana - $9\nSeat 2: beto - $9\nana folds\n"),
        ("partypoker", "***** Hand History for Game 700000001 *****\nana folds\n"),
        ("Winamax", "Winamax Poker - CashGame - HandId: #7-1-1 - Holdem no limit (1€/2€)\nana folds\n"),
        ("WPN", "Game started at: 2025/3/1 20:0:0\nPlayer ana folds\n"),
        ("WPN", "Hand #700000001 - Holdem(No Limit) - $1/$2 - 2025/03/01 20:00:00 UTC\nana folds\n"),
        ("iPoker", '<?xml version="1.0"?><session sessioncode="7">\n'),
        ("iPoker", "GAME #700000001: Texas Hold'em NL $1/$2 2025-03-01 20:00:00\nana: Fold\n"),
    ],
)
def test_a_site_that_is_not_read_is_named_once(site, text):
    assert f"from {site}, which Tallador does not read" in error(only(text * 3))[1]


def test_a_plain_log_may_keep_its_times():
    lines = case("pokernow-plain-text-log.txt").splitlines()
    text = "entry,at,order\n" + "".join(f"{line},2025-03-01T20:00:00.000Z,17\n" for line in reversed(lines))
    assert stacks(only(text)) == {"Ana": "980", "Beto": "1020"}


def test_a_string_that_is_never_closed_hides_no_later_hand():
    hand = case("phh-bracket-in-string.phh")
    rulings = audits(f'[1]\n{hand}\n[2]\n{hand}\n_more = """\n[3]\n{hand}')
    assert [each.verdict for each in rulings] == ["clean", "unreadable", "clean"]
