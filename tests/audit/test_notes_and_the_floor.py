"""Notes that go on to what the dealer made of it, or that end in a question."""

import pytest

from support.rulings import only
from tallador.views.wording.remedy_words import remedy_words
from tallador.views.wording.ruling_words import headline

FLOP = "Ciegas 500/1.000. En el flop Ana apuesta 4.000"
RIVER = "Ciegas 500/1.000. En el river Ana apuesta 10.000 y Beto paga. Ana muestra Ah Qd y Beto muestra Ad Jc"
STOPPED = "Ciegas 500/1.000. En el turn Ana apostó 10.000, Beto se jugó el resto, {}, Caro pagó y Ana quiso resubir a \
60.000 pero el tallador no la dejó"


@pytest.mark.parametrize(
    ("notes", "due", "right"),
    [
        (f"{FLOP}. Beto pone dos fichas de 5.000 sin hablar. El tallador dijo que era pago", "raise", False),
        (f"{FLOP}. Beto pone una de 25.000 sin hablar. El tallador dijo que era pago", "call", True),
        (f"{FLOP}. Beto pone una de 25.000 sin hablar. El jefe dijo que era subida. Ana se tira", "call", False),
        (f"{FLOP} y Beto sube a 6.000. El tallador lo hizo completar a 8.000. Ana paga", "raise", True),
        (f"{FLOP} y Beto sube a 6.000. El tallador lo hizo completar a 7.000. Ana paga", "raise", False),
        (STOPPED.format("14.000"), "call", True),
        (STOPPED.format("24.000"), "raise", False),
    ],
)
def test_the_dealers_ruling_is_judged(notes, due, right):
    finding = only(notes, "pba").findings[0]
    assert (finding.remedy.kind, finding.applied.right) == (due, right)


def test_a_raise_that_was_stopped_moved_no_chips():
    assert only(STOPPED.format("14.000"), "pba").findings[0].remedy.returned == 0


def test_a_player_is_not_blamed_for_a_lawful_act_that_was_misruled():
    audit = only(f"{FLOP}. Beto pone una de 25.000 sin hablar. El tallador lo tomó como subida", "pba")
    assert [remedy_words(each, "es").fault for each in audit.findings] == [None, "Responsable: la sala."]


def test_the_starting_pot_is_asked_for_in_words_that_mean_the_same_on_any_line():
    notes = f"{RIVER}. Mesa: As Kd 9h 7c 3s. El tallador dijo que ganaba Beto"
    (question,) = only(notes, "pba").questions
    assert '"pozo inicial 48.000"' in question.words.say("es")
    for answered in (f"{notes}\npozo inicial 30.000", f"pozo inicial 30.000\n{notes}"):
        assert {row.player: row.due for row in only(answered, "pba").payout if row.due} == {"Ana": 50_000}


@pytest.mark.parametrize(("board", "winners"), [("As Kd 9h 7c 3s", "Ana"), ("As Kd 8h 8c 3s", "Ana y Beto")])
def test_notes_that_end_at_the_showdown_are_told_who_wins(board, winners):
    assert headline(only(f"{RIVER}. Mesa: {board}. ¿Quién gana?", "pba"), "es").endswith(f"el pozo es para {winners}")


def test_a_move_that_is_only_alleged_is_confirmed_or_kept_as_a_remark():
    notes = f"{FLOP}. Ana se queja de que Beto subió a 5.000."
    (question,) = only(notes, "pba").questions
    confirmed, set_aside = (only(answer.given(notes, "es"), "pba") for answer in question.answers)
    assert [each.rule for each in confirmed.findings] == ["raise.minimum"]
    assert set_aside.findings == []
    assert any(each.text.endswith("Beto subió a 5.000") for each in set_aside.ignored)


def test_c_is_asked_about_beside_hearts_in_words():
    notes = "Mesa Kc 9c 4c 2d 7d. Ana muestra A de corazones y 3 de corazones. Beto muestra Kd Qd. Pozo de 40.000 a Ana"
    assert "La carta Kc no es clara" in only(notes, "pba").questions[0].words.say("es")
    assert not only(notes.replace("2d", "2s"), "pba").questions
