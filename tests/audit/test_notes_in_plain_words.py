"""Notes as floor staff write them. The samples in `cases/` are model-written and model-labelled."""

import re
import tomllib
from random import Random

import pytest

from support import CASES
from support.incidents import KINDS, Hand
from support.rulings import audits, only
from tallador.audit.hands.log_audit import audit_log
from tallador.histories.notes.from_log import notes_of_hand
from tallador.histories.notes.hand.kinds import MOVES
from tallador.histories.notes.sentences.reading import statements_in
from tallador.text.amounts import BadAmount, read_amount


def cases(*names):
    return [case for name in names for case in tomllib.loads((CASES / f"{name}.toml").read_text("utf-8"))["case"]]


LABELLED = cases("disputes", "misread")
JOTTINGS = {case["name"][:2]: case["text"] for case in cases("jottings")}
ON_THE_FLOP = (
    "Ciegas 500/1.000, seis jugadores. Ana chica, Beto grande, Caro botón.\n"
    "Caro sube a 3 mil, pagan las dos ciegas.\nEn el flop Ana apuesta 4 lucas.\n"
)
LISTED = "ciegas 1/2\nbotón A\nA 200, B 200, C 200, D 27\nD paga, A paga, B paga, C pasa\nflop\n"


def ruling(audit):
    """All of it that does not depend on how the hand was worded."""
    said = audit.as_json()
    assert said["error"] is None, said["error"]
    findings = [{key: each[key] for key in ("rule", "severity", "seat", "remedy", "text")} for each in said["findings"]]
    return said["verdict"], findings, said["payout"], said["finishing_stacks"]


def remedies(audit):
    return [(each["remedy"]["kind"], each["remedy"]["to"]) for each in ruling(audit)[1] if each["remedy"]]


@pytest.mark.parametrize("case", LABELLED, ids=lambda case: case["name"])
def test_a_labelled_dispute_gets_its_remedy(case):
    _, findings, payout, _ = ruling(only(case["text"], case["rulebook"]))
    found = [each["remedy"] for each in findings if each["remedy"]]
    assert [each["kind"] for each in found] == ([] if case["remedy"] == "none" else [case["remedy"]])
    for key in {"player", "to"} & set(case):
        assert str(found[0][key]).lower() == str(case[key]).lower()
    assert {row["player"]: row["difference"] for row in payout if row["difference"]} == case.get("owed", {})


def test_rougher_jottings_get_their_remedy_or_a_question():
    due = """01 binding, 02 call, 03 call, 04 call, 05 call, 06 raise, 07 call, 08 floor_decides, 09 replace_card,
        10 dead_hand, 11 redeal, 12 redeal, 13 redeal, 14 scramble, 15 stands, 16 repay, 17 ?, 18 ?, 19 floor_decides,
        20 repay, 21 repay, 22 call, 23 call, 24 -, 25 repay, 26 released, 27 raise, 28 call, 29 repay, 30 dead_hand"""
    found = {}
    for number, text in JOTTINGS.items():
        audit = audits(text)[-1]
        found[number] = "?" if audit.questions else " ".join(kind for kind, _ in remedies(audit)) or "-"
    assert found == dict(each.split() for each in due.split(","))


@pytest.mark.parametrize("case", LABELLED, ids=lambda case: case["name"])
def test_the_hand_as_it_was_read_gets_the_same_ruling(case):
    audit = only(case["text"], case["rulebook"])
    for lang in ("es", "en"):
        assert ruling(only(audit.read_as(lang), case["rulebook"])) == ruling(audit)


@pytest.mark.parametrize("kind", KINDS)
def test_a_hand_of_a_log_reads_back_with_its_incident(kind):
    def outcome(audit):
        assert audit.error is None, audit.error.say("en")
        found = [(each.rule, each.remedy and each.remedy.kind) for each in audit.findings]
        return found, dict(zip(audit.players, audit.stacks, strict=True))

    hands = [hand for hand in (Hand(seed).play(kind) for seed in range(10)) if hand.incident is not None]
    assert hands
    for place, hand in enumerate(hands):
        notes = notes_of_hand(hand.table.log, ("es", "en")[place % 2])
        assert outcome(only(notes)) == outcome(next(iter(audit_log("log", hand.table.log, None))))


def understood(text, rulebook):
    return [audit.questions or audit.read_as() for audit in audits(text, rulebook)]


@pytest.mark.parametrize("case", LABELLED[::4], ids=lambda case: case["name"])
def test_a_move_that_is_deleted_is_missed(case):
    lines, whole = case["text"].splitlines(), understood(case["text"], case["rulebook"])
    for said in statements_in(enumerate(lines, 1)):
        if said.kind in MOVES and not said.mood:
            line, source, start, end, _ = said.span
            without = [*lines[: line - 1], source[:start] + source[end:], *lines[line:]]
            assert understood("\n".join(without), case["rulebook"]) != whole, said.span.text


@pytest.mark.parametrize(
    "start", [ON_THE_FLOP, LISTED.replace("B", "Beto") + "Beto apuesta 4, C paga, D paga, A sube a 9\n"]
)
@pytest.mark.parametrize(
    "wording",
    [
        "{}",
        "{}. ¿Puede?",
        "¿{}?",
        "{}, puede?",
        "({})",
        "Reclamo: {}",
        "Nota: {}",
        "Dicen que {}",
        "[12/03 23:14] Sol: {}",
        "Si bien es tarde, {}",
        "Parece mentira pero {}",
    ],
)
def test_a_move_that_is_added_counts_or_is_asked_about(start, wording):
    audit = only(start + wording.format("Beto sube a 77.000"), "pba")
    assert audit.questions or "Beto sube a 77.000" in audit.read_as("es").splitlines()


@pytest.mark.parametrize(
    "talk",
    [
        "Ana quería subir",
        "Ana pide que se anule la mano",
        "Beto pregunta cuánto era el mínimo",
        "Si Beto sube, Ana se enoja",
        "Caro says she would have folded",
    ],
)
def test_a_wish_or_a_complaint_is_no_move(talk):
    audit = only(ON_THE_FLOP + talk, "pba")
    moves = [line for line in audit.read_as().splitlines() if not line.startswith("#")]
    assert (moves[-1], audit.findings, audit.assumed[0].kind) == ("Ana bets 4,000", [], "claim")


@pytest.mark.parametrize(
    ("play", "remedy"),
    [
        ("Beto tira un fichón de 25 mil, callado", ("call", 4000)),
        ('Beto throws in a single 25,000 chip and then says "raise"', ("call", 4000)),
        ('Beto dice "subo" y tira una ficha de 25.000', ("raise", 25000)),
        ("Beto pone primero 4.000 y después otros 8.000", ("call", 4000)),
        ("Caro paga antes de que hable Beto. Beto sube a 12.000", ("released", None)),
        ("Beto paga y el tallador, sin esperar a Caro, quema y da el turn", ("redeal", None)),
        ("Beto paga, Caro paga. En el turn se olvidó de quemar", ("redeal", None)),
        ("The dealer scoops Caro's cards into the muck. They can be identified", ("floor_decides", None)),
    ],
)
def test_an_incident_in_other_words(play, remedy):
    assert remedies(only(ON_THE_FLOP + play, "pba")) == [remedy]


@pytest.mark.parametrize(
    ("notes", "remedy"),
    [
        ("500/1000. Ana apuesta 6.000 en el turn y Beto sube a 10.000", ("raise", 12000)),
        ("200/400. Facing a 2,000 bet on the turn, Lee silently tosses in a 5,000 chip", ("call", 2000)),
        ("500/1000. El flop salió antes de que hablara la grande. Habían pagado UTG y el botón", ("redeal", None)),
        ("River, pozo de 40 mil. Ana muestra color, Beto muestra escalera. Le pagan a Beto", ("repay", None)),
        ("El tallador dio el river sin quemar. Todavía no apostó nadie", ("redeal", None)),
    ],
)
def test_notes_that_give_only_the_dispute(notes, remedy):
    assert remedies(only(notes, "pba")) == [remedy]


def test_a_ruling_that_the_notes_give_is_judged():
    act = ON_THE_FLOP + "Beto tira una ficha de 25.000 sin hablar. "
    right, wrong = (only(act + f"El jefe lo toma como {taken}", "pba") for taken in ("pago", "subida"))
    assert (right.findings[0].applied.right, wrong.findings[0].applied.right) == (True, False)


def test_a_matter_that_is_not_covered_is_never_clean():
    audit = only(ON_THE_FLOP + "Los demás se tiran. Beto insulta al tallador", "pba")
    assert ([each.rule for each in audit.findings], audit.verdict) == (["floor.not-covered"], "incomplete")


def test_every_question_comes_at_once_and_an_answer_settles_it():
    notes = LISTED + "B apusta 10\nC sube 15\nhace calor\nD se va\n"
    audit = only(notes, "pba")
    assert ([each.line for each in audit.questions], audit.verdict) == ([6, 7, 9], "unreadable")
    assert [each.text for each in audit.ignored] == ["hace calor"]
    for question in audit.questions:
        notes = question.answers[0].given(notes, "es")
    assert only(notes, "pba").read_as("es").splitlines()[-3:] == ["B apuesta 10", "C sube a 15", "D se tira"]


def test_a_move_that_a_story_leaves_out_is_asked_for():
    notes = ON_THE_FLOP + "Caro paga.\nBeto protesta."
    (question,) = only(notes, "pba").questions
    rulings = [remedies(only(answer.given(notes, "es"), "pba")) for answer in question.answers]
    assert rulings == [[], [], [("back_up", None)]]


def test_a_finding_says_what_it_rests_on():
    audit = only("Ciegas 500/1.000. En el river Ana apuesta 9.000 y Beto sube a 15.000", "pba")
    (finding,) = audit.as_json()["findings"]
    assert {each["kind"] for each in finding["assumed"]} >= {"seats", "stack"}
    assert "pot" in {each.kind for each in audit.assumed}
    assert only(LISTED + "B apuesta 10, C sube a 15", "pba").assumed == ()


def test_hands_by_rank_are_asked_about_where_the_suits_could_decide():
    river = "Ciegas 1/2. River, pozo 50. Mesa: {}. Ana muestra AK, Beto muestra par de nueves. Ana cobra 50"
    assert remedies(only(river.format("2h 7h Qs 4c Jd"), "pba")) == [("repay", None)]
    assert only(river.format("2h 7h Qh 4c Jd"), "pba").questions


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("15 lucas", 15_000),
        ("treinta mil", 30_000),
        ("dieciséis mil quinientos", 16_500),
        ("cuarenta y cinco lucas", 45_000),
        ("luca y media", 1_500),
        ("twenty-five thousand", 25_000),
        ("un palo", 1_000_000),
    ],
)
def test_amounts_in_words(typed, amount):
    assert read_amount(typed) == amount


@pytest.mark.parametrize("typed", ["dos tres", "mil mil", "treinta y", "-treinta"])
def test_words_that_make_no_amount(typed):
    with pytest.raises(BadAmount):
        read_amount(typed)


def test_shuffled_notes_get_a_ruling_or_a_question_and_never_a_crash():
    luck = Random(1)
    texts = [re.findall(r"\S+|\n", text) for text in [*JOTTINGS.values(), *[case["text"] for case in LABELLED]]]
    for _ in range(300):
        words, other = luck.choice(texts).copy(), luck.choice(texts)
        for _ in range(luck.randint(1, 4)):
            place, start = luck.randrange(len(words)), luck.randrange(len(other))
            words[place : place + luck.randint(0, 2)] = other[start : start + luck.randint(0, 5)]
        for audit in audits(" ".join(words), "pba"):
            said = audit.as_json("es")
            assert said["error"] or said["read_as"]
