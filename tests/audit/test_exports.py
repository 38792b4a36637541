import csv
import io
import json
import warnings
from functools import cache

import pytest
from msgspec.structs import replace
from pokerkit import HandHistory

from support import real_data
from support.rulings import audits, faults, story
from support.sessions import played
from tallador.audit.hands.record_audit import audit_records
from tallador.db.log.integrity import Log
from tallador.events import hand as h
from tallador.events.session import BreakStarted, FeePaid, PlayerSeated
from tallador.histories.detect import read_files
from tallador.histories.session_hands import hands_of_session
from tallador.histories.stars.hand_names import name_of_hand
from tallador.views.exporting import export_of

FORMS = pytest.mark.parametrize("form", ["phh", "ohh", "pokerstars", "csv", "csv-es"])
BUSY = {"arrivals_per_hour": 14, "departures_per_hour": 1.2, "breaks_per_hour": 2, "quiet_nights": 0, "stack": 60}
NIGHTS = {
    "caba": ("caba", {"rake_basis_points": 500, "rake_cap": 9}, {"players": 7, **BUSY}),
    "pba": ("pba", {"seat_fee": 11, "min_buy_in": 20, "min_rebuy": 10}, {"players": 7, **BUSY}),
    "heads-up": ("standard", {"minutes": 40, "seats": 3, "scale": 3}, {"players": 2, "steady": True}),
    "antes": ("standard", {"minutes": 50, "ante": 1, "scale": 1}, {"players": 6, "stack": 9}),
    "big-blind-ante": ("standard", {"minutes": 50, "big_blind_ante": 2, "scale": 2}, {"players": 5, "stack": 15}),
}


def is_hard_to_write_down(name, log):
    hands = list(hands_of_session("", log))
    if name == "caba":
        return (
            any(hand.button.small is None for hand in hands)
            and any(hand.button.seat not in hand.started.seats for hand in hands)
            and any(hand.waiting for hand in hands)
            and any(isinstance(event, h.RakeTaken) and event.pot for event in log)
        )
    if name == "pba":
        return (
            {event.amount for event in log if isinstance(event, FeePaid)} == {11, 5}
            and any(isinstance(event, BreakStarted) for event in log)
            and any(player.bought for hand in hands[1:] for player in hand.players)
        )
    return len(hands) > 20


@cache
def night(name):
    rulebook, terms, settings = NIGHTS[name]
    logs = (played(rulebook, seed, 1, terms, **settings).table.log for seed in range(300))
    return next(log for log in logs if is_hard_to_write_down(name, log))


def written(log, form):
    form, _, lang = form.partition("-")
    return "".join(export_of(Log("0123456789abcdef", log, []), form, lang or "en").text)


def read_back(log, form):
    rulings = audits(written(log, form).encode())
    assert [ruling.error for ruling in rulings if ruling.error] == []
    return rulings


@FORMS
@pytest.mark.parametrize("name", NIGHTS)
def test_a_session_reads_back_as_one_session_of_the_same_hands(name, form):
    log = night(name)
    rulings = read_back(log, form)
    assert [(ruling.hand, faults(ruling)) for ruling in rulings if ruling.verdict != "clean"] == []
    assert story(rulings[-1].log) == story(log)


@pytest.mark.parametrize("form", ["phh", "ohh", "pokerstars", "csv"])
def test_the_sites_hands_survive_an_export(form):
    """Straddles, dead blinds, run-outs, caps, cash-outs and wrong payouts."""
    folders = [real_data("ggpoker"), real_data("pokerstars"), real_data("pokernow", "log4.csv"), real_data("ohh")]
    sessions = {}
    for ruling in audit_records(read_files(folders)):
        if ruling.error is None:
            sessions.setdefault(id(ruling.log), []).append(ruling)
    for rulings in sessions.values():
        again = read_back(rulings[0].log, form)
        assert [faults(each) for each in again] == [faults(each) for each in rulings], rulings[0].source
        assert [each.finishing_stacks and sorted(each.finishing_stacks) for each in again] == [
            each.finishing_stacks and sorted(each.finishing_stacks) for each in rulings
        ], rulings[0].source


@pytest.mark.parametrize("name", NIGHTS)
def test_pokerkit_loads_our_phh_with_the_same_tables(name):
    """It cannot play every hand out: it refuses CABA's small raises, and a raise that nobody could match."""
    log = night(name)
    states = [history.create_state() for history in HandHistory.loads_all(written(log, "phh"))]
    chips = [[stack * 10 ** log[0].terms.scale for stack in state.starting_stacks] for state in states]
    assert chips == [[player.stack for player in hand.players] for hand in hands_of_session("", log)]


@pytest.mark.parametrize("players", [2, 6])
def test_pokerkit_plays_our_phh_to_the_same_stacks(players):
    log = played("standard", 5, 1, {"minutes": 60}, players=players, steady=True, mix={"coin": 1.0}).table.log
    for history in HandHistory.loads_all(written(log, "phh")):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # It deals random burns, and warns when the board then shows one.
            *_, state = history
        assert not state.status
        assert all(abs(a - b) <= 1 for a, b in zip(state.stacks, history.finishing_stacks, strict=True))


NAMES = ["=1+1", "@SUM(A1)", "-2, folds", "'quoted", 'a "b": calls 5', "3"]


def with_names(names):
    hand = f"""
        variant = "NT"
        blinds_or_straddles = [1, 2, 0, 0, 0, 0]
        starting_stacks = [9, 9, 9, 9, 9, 9]
        players = {json.dumps(names)}
        actions = ["p3 f", "p4 f", "p5 cc", "p6 f", "p1 f", "p2 cbr 6", "p5 f"]
    """
    return audits(hand)[0].log


@FORMS
def test_awkward_names_read_back(form):
    log = with_names(NAMES)
    assert story(read_back(log, form)[0].log) == story(log)


def test_no_cell_is_a_formula():
    rows = list(csv.reader(io.StringIO(written(with_names(NAMES), "csv"))))
    assert "'=1+1" in [row[4] for row in rows]
    assert [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))] == []


@pytest.mark.parametrize("form", ["phh", "ohh", "pokerstars", "csv", "jsonl"])
def test_export_then_audit_ask_and_import(cli, tmp_path, form):
    hands = cli("simulate --json --rulebook caba --sessions 1 --minutes 60 --workers 1").only["hands"]
    assert cli(f"export last --format {form} -o night.out").code == 0
    rulings = cli("audit --json night.out").lines
    assert [(each["rulebook"], each["verdict"]) for each in rulings] == [("caba", "clean")] * hands
    assert cli("ask --json --hand 2 night.out").only["to_act"] is None
    assert cli("import --json --db other.db night.out").only["hands"] == hands


@pytest.mark.parametrize("players", [2, 6])
def test_pokerkit_pays_our_pokerstars_showdowns_as_we_do(players):
    log = played("standard", 5, 1, {"minutes": 60}, players=players, steady=True, mix={"coin": 1.0}).table.log
    hands = list(hands_of_session("", log))
    assert sum(any(isinstance(event, h.CardsShown) for event in hand.events) for hand in hands) > 3
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        histories = HandHistory.from_pokerstars(written(log, "pokerstars"), error_status=True)
        for history, hand in zip(histories, hands, strict=True):
            *_, state = history
            seats = {player.name: player.seat for player in hand.players}
            ours = dict(zip(hand.started.seats, hand.ended.stacks, strict=True))
            gaps = [abs(ours[seats[name]] - stack) for name, stack in zip(history.players, state.stacks, strict=True)]
            assert max(gaps) <= 1, hand.started.number


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("6c 6d", "a pair of Sixes"),
        ("Kc ??", "high card King"),
        ("Ac 2d 3h 4s 5c Kd Kh", "a straight, Ace to Five"),
        ("2c 2d Ah As 2h Kd Kh", "a full house, Deuces full of Aces"),
        ("9c 9d Ah As 3h 3d Kh", "two pair, Aces and Nines"),
        ("9h 2h Qh As 3h 3d 7h", "a flush, Queen high"),
        ("Ah Kh Qh Jh Th", "a Royal Flush"),
    ],
)
def test_a_shown_hand_is_named(cards, name):
    assert name_of_hand(cards.split()[:2], cards.split()[2:]) == name


@FORMS
def test_names_with_spaces_round_them_read_back(form):
    names = {1: " Ana", 2: "Ana", 3: "Beto "}
    log = played("standard", 5, 1, {"minutes": 10, "seats": 3}, players=3, steady=True).table.log
    log = [replace(each, player=names[each.seat]) if isinstance(each, PlayerSeated) else each for each in log]
    rulings = read_back(log, form)
    assert [each.verdict for each in rulings] == ["clean"] * len(list(hands_of_session("", log)))
