"""An audit finds the remedy for what a record shows, and follows the floor where the record does."""

import pytest

from tallador.audit.floor.mended import mended
from tallador.audit.hands.log_audit import audit_log
from tallador.audit.hands.record_audit import audit_records
from tallador.events import incidents as i
from tallador.histories.record import HandRecord, Player, Step
from tallador.projections.table import Table

B, C, D, A = range(1, 5)
FLOP, OTHER_FLOP = ("2c", "7d", "9h"), ("3s", "Jd", "9h")
BOTH = pytest.mark.parametrize("book", ["caba", "pba"])
NOTICED = Step("noticed")


def moves(words):
    """`D raise 600, A fold`."""
    parts = [each.split() for each in words.split(", ")]
    return [Step(kind, "BCDA".index(name) + 1, int(to[0]) if to else None) for name, kind, *to in parts]


def board(*cards, street="flop"):
    return Step("board", cards=cards, street=street)


def told(incident):
    return Step("incident", incident=incident)


def ruled(remedy, **more):
    return Step("ruled", remedy=remedy, **more)


LIMPED = moves("D call, A call, B call, C check")
ON_THE_FLOP = [*LIMPED, board(*FLOP)]
TURN = board("Js", street="turn")


def record(*steps, stacks=None, **more):
    blinds = [Step("small", 0, 100, inferred=True), Step("big", 0, 200, inferred=True)]
    listed = [
        step
        for each in steps
        for step in (moves(each) if isinstance(each, str) else each if isinstance(each, list) else [each])
    ]
    return HandRecord(
        source="notes",
        number=1,
        terms={"small_blind": 100, "big_blind": 200, "seats": 4},
        players=[Player(seat, name, (stacks or {}).get(name, 20_000)) for seat, name in enumerate("BCDA", 1)],
        button=A,
        small=B,
        big=C,
        steps=[*blinds, *(step.__copy__() for step in listed)],
        typed=True,
        stops_anywhere=True,
        **more,
    )


def summary(audit):
    return [
        (each.rule, each.by, each.remedy and each.remedy.kind, each.applied and each.applied.right)
        for each in audit.findings
    ]


def audited(book, *steps, **more):
    """Whatever is said of the record must be said of its stored log too."""
    (audit,) = audit_records([record(*steps, **more)], book)
    (stored,) = audit_log("stored", audit.log)
    assert [row[:3] for row in summary(stored)] == [row[:3] for row in summary(audit)]
    return audit


def next_to_act(audit):
    table, remedy, _ = mended(Table(audit.log), audit)
    return remedy.kind, table.turn.to_act, table.reopen.bet


def test_a_short_raise_that_was_called_is_made_up_until_the_next_card():
    called = [ON_THE_FLOP, "B bet 600, C raise 1000, D call, A call"]
    audit = audited("pba", *called)
    assert (summary(audit), audit.findings[0].remedy.to) == ([("raise.minimum", "player", "raise", None)], 1200)
    assert next_to_act(audit) == ("raise", B, 1200)
    assert summary(audited("pba", *called, "B call", TURN)) == [("raise.minimum", "player", "stands", None)]
    assert summary(audited("pba", *called, NOTICED, "B call", TURN))[0][2] == "raise"
    assert summary(audited("caba", *called)) == []


def test_a_ruling_on_a_short_raise_is_followed_and_judged():
    short = [ON_THE_FLOP, "B bet 600, C raise 1000, D call 1000"]
    audit = audited("pba", *short, ruled("raise", amount=1200), "A call 1200, B fold", TURN)
    assert (summary(audit), Table(audit.log).pot.total) == ([("raise.minimum", "player", "raise", True)], 5000)
    audit = audited("pba", *short, ruled("call"), "A call 600", TURN)
    assert summary(audit) == [("raise.minimum", "player", "raise", False), ("floor.remedy", "dealer", "raise", None)]
    late = audited("pba", *short, "A call, B call", TURN, ruled("stands"), "B check")
    assert summary(late) == [("raise.minimum", "player", "stands", True)]


@BOTH
def test_a_barred_raise_is_a_call_until_the_next_card(book):
    barred = [ON_THE_FLOP, "B bet 1000, C all_in, D call, A fold, B raise 5000"]
    audit = audited(book, *barred, stacks={"C": 1300})
    assert (summary(audit), audit.findings[0].remedy.to) == ([("raise.not-reopened", "player", "call", None)], 1100)
    assert audited(book, *barred, "D call", TURN, stacks={"C": 1300}).findings[0].remedy.kind == "stands"


@BOTH
def test_going_all_in_over_all_ins_is_only_a_call_and_a_note(book):
    audit = audited(book, "D all_in, A fold, B fold, C all_in", board(*FLOP), stacks={"D": 3000})
    call = audit.findings[0]
    assert (audit.violations, call.rule, call.remedy.kind, call.remedy.to) == ([], "raise.no-opponent", "call", 3000)


@BOTH
@pytest.mark.parametrize(
    ("then", "kind", "seat", "to_act"),
    [
        ("", "back_up", C, C),
        ("C call", "binding", D, A),
        ("C call, D raise 800", "binding", D, A),
        ("C raise 900", "released", D, D),
        ("C raise 900, D fold", "released", D, A),
        ("A call", "floor_decides", C, B),
    ],
)
def test_a_move_out_of_turn_is_one_finding_whatever_follows(book, then, kind, seat, to_act):
    audit = audited(book, ON_THE_FLOP, "B bet 300, D raise 800", *[then] * bool(then))
    (finding,) = audit.findings
    assert (finding.rule, finding.by, finding.seat, finding.remedy.kind, finding.remedy.seat) == (
        "turn.order",
        "player",
        D,
        kind,
        seat,
    )
    assert mended(Table(audit.log), audit).table.turn.to_act == to_act


@BOTH
def test_letting_a_player_take_back_a_binding_move_is_the_wrong_remedy(book):
    audit = audited(book, ON_THE_FLOP, "B bet 300, D raise 800, C call, D call, A fold")
    assert summary(audit) == [("turn.order", "player", "binding", False), ("floor.remedy", "dealer", "binding", None)]


@BOTH
def test_an_early_flop_is_the_dealers_fault_and_one_finding_when_dealt_again(book):
    early = ["D call, A call, B call", board(*FLOP)]
    audit = audited(book, *early)
    assert (summary(audit), audit.findings[0].seat) == ([("turn.order", "dealer", "redeal", None)], None)
    assert next_to_act(audit) == ("redeal", C, 200)
    for said in ([], [ruled("redeal")], ["B check", NOTICED, ruled("redeal")]):
        audit = audited(book, *early, *said, "C check", board(*OTHER_FLOP), "B bet 400")
        assert (summary(audit), Table(audit.log).cards.board) == (
            [("turn.order", "dealer", "redeal", True)],
            OTHER_FLOP,
        )
    assert summary(audited(book, *early, "B bet 400, C call"))[0][2] == "stands"


@BOTH
def test_a_flop_with_no_burn_or_four_cards(book):
    unburned, four = [LIMPED, Step("no_burn"), board(*FLOP)], [LIMPED, board(*FLOP, "4s")]
    assert (
        summary(audited(book, *unburned))
        == summary(audited(book, *four))
        == [("deal.burn", "dealer", "scramble", None)]
    )
    assert summary(audited(book, *unburned, "B check"))[0][2] == "stands"
    for bad, remade in ((unburned, ("2c", "9h", "5s")), (four, ("4s", "2c", "9h"))):
        for said in ([ruled("scramble")], []):
            audit = audited(book, *bad, *said, board(*remade), "B check")
            assert (summary(audit), Table(audit.log).cards.board) == (
                [("deal.burn", "dealer", "scramble", True)],
                remade,
            )
    assert summary(audited(book, *unburned, board("3s", "Jd", "Qh")))[1][0] == "floor.remedy"


@BOTH
def test_a_turn_after_two_burns(book):
    bad = [ON_THE_FLOP, "B check, C check, D check, A check", TURN, told(i.BadStreet(street="turn", fault="two_burns"))]
    assert summary(audited(book, *bad)) == [("deal.burn", "dealer", "redeal", None)]
    assert summary(audited(book, *bad, "B check"))[0][2] == "stands"
    audit = audited(book, *bad, ruled("redeal"), board("4d", street="turn"), "B check")
    assert (summary(audit), Table(audit.log).cards.board[-1]) == ([("deal.burn", "dealer", "redeal", True)], "4d")


@BOTH
def test_three_hole_cards(book):
    for three in (Step("hole", A, cards=("As", "Kd", "2h")), told(i.BadDeal(fault="card_count", seat=A))):
        kinds = [
            next(audit_records([record(three, then)], book)).findings[0].remedy.kind
            for then in ("D fold", "D call, A call")
        ]
        assert kinds == ["misdeal", "dead_hand"]
        (audit,) = audit_records(
            [record(three, "D call", ruled("misdeal"), "D fold, A fold, B fold", winners=[C])], book
        )
        assert ([row[2:] for row in summary(audit)], audit.stacks) == (
            [("misdeal", True)],
            [19_900, 20_100, 20_000, 20_000],
        )


@BOTH
def test_a_duplicate_card_voids_the_hand_even_if_it_was_paid(book):
    twice = [ON_THE_FLOP, "B check, C check, D check, A check", board("2c", street="turn")]
    assert summary(audited(book, *twice, "B bet 200, C fold, D fold, A fold", winners=[B])) == [
        ("card.duplicate", "dealer", "void", None)
    ]
    audit = audited(book, *twice, ruled("void"))
    assert (summary(audit), audit.stacks) == ([("card.duplicate", "dealer", "void", True)], [20_000] * 4)


@BOTH
def test_an_act_is_a_note_and_play_goes_on_from_its_remedy(book):
    one_chip = [ON_THE_FLOP, "B bet 300", told(i.ChipsAndWords(seat=C, pushed=5000, chips=(5000,)))]
    audit = audited(book, *one_chip)
    assert (audit.violations, summary(audit)) == ([], [("bet.one-chip", "player", "call", None)])
    assert next_to_act(audit) == ("call", D, 300)
    assert summary(audited(book, *one_chip, "D call 300, A fold", TURN)) == summary(audit)
    assert [row[3] for row in summary(audited(book, *one_chip, "C raise 5000"))] == [False, None]


@BOTH
def test_play_cannot_be_followed_past_a_choice_that_the_record_does_not_give(book):
    short = [ON_THE_FLOP, "B bet 300, C raise 900", told(i.ChipsAndWords(seat=D, pushed=300))]
    audit = audited(book, *short, "A fold")
    assert (summary(audit), "after_the_floor" in audit.unchecked) == (
        [("call.short", "player", "floor_decides", None)],
        True,
    )
    assert summary(audited(book, *short, "D fold, A fold"))[0][3] is True


SHOWDOWN = [
    "D raise 600, A call, B fold, C fold",
    board("Ah", "8h", "3c"),
    "D check, A check",
    board("2h", street="turn"),
    "D check, A check",
    board("Ks", street="river"),
    "D check, A check",
    Step("show", D, cards=("As", "Kd")),
    Step("show", A, cards=("9h", "6h")),
]


@BOTH
@pytest.mark.parametrize("thrown", [Step("fold", A), Step("muck", A), told(i.LostCards(seat=A, by="dealer"))])
def test_a_shown_flush_that_is_thrown_away_still_wins(book, thrown):
    assert audited(book, *SHOWDOWN, thrown, awards={A: 1500}).verdict == "clean"
    audit = audited(book, *SHOWDOWN, thrown, awards={D: 1500})
    (wrong,) = audit.violations
    remedy = wrong.as_json("es", 0)["remedy"]
    assert (remedy["kind"], remedy["source"], remedy["authority"]) == ("repay", "TDA 2024, 12, 13-C", "house")
    assert remedy["text"] == "Se corrige el pago: el asiento D devuelve 1.500 y el asiento A recibe 1.500."


def test_a_repayment_says_when_the_next_hand_had_begun():
    first, second = record(*SHOWDOWN, awards={D: 1500}, session="s"), record(session="s")
    wrong = next(audit_records([first, second], "pba")).findings[0]
    assert "The next hand had begun" in wrong.as_json("en", 0)["remedy"]["text"]


def test_rake_under_the_stated_rate_is_no_violation():
    folded = ["D raise 600, A call, B fold, C fold", board(*FLOP), "D bet 400, A fold"]
    rounded, less = [
        next(audit_records([record(*folded, awards={D: paid}, rake_basis_points=500)], "caba")) for paid in (1450, 1493)
    ]
    assert (rounded.verdict, rounded.findings[0].citation.numbers) == ("clean", {"rake": 50, "exact": 75, "chip": 50})
    assert (less.verdict, less.findings) == ("clean", [])


def test_what_is_not_covered_is_said_and_is_never_clean():
    audit = audited("pba", "D fold, A fold, B fold", Step("not_covered", matter="gesture"), winners=[C])
    assert (audit.verdict, summary(audit)) == ("incomplete", [("floor.not-covered", "dealer", None, None)])
