from decimal import Decimal

import pytest

from tallador.text.amounts import BadAmount, read_amount, read_percent
from tallador.text.words import Text, chips_text, number_text


@pytest.mark.parametrize(
    "typed",
    ["50000", "50.000", "50,000", "$ 50.000", "$50.000.-", "AR$ 50.000,00", "50k", "50 K", "50 mil", "50 lucas",
     "50 000", "50\u00a0000", " 50.000 pesos ", "0,05 millones", "050000"],
)  # fmt: skip
def test_fifty_thousand_as_people_type_it(typed):
    assert read_amount(typed) == 50_000


@pytest.mark.parametrize(
    ("typed", "places", "read"),
    [("1.000.000", 0, 10**6), ("1 millón", 0, 10**6), ("2,5", 2, 250), ("2.5k", 0, 2500), ("1,234.50", 2, 123450),
     ("0.125", 3, 125), (",5", 1, 5), ("0", 0, 0)],
)  # fmt: skip
def test_fractions_and_millions(typed, places, read):
    assert read_amount(typed, places) == read


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("", "no es un monto"), ("mucho", "no es un monto"), ("1.00.000", "no es un monto"), ("5 5", "no es un monto"),
     ("1e3", "no es un monto"), ("5M", "no es un monto"), ("5%", "no es un monto"), ("9" * 500, "no es un monto"),
     ("-5", "menor que 0"), ("2,5", "se lee como 2,5"), ("1000.000", "miles o decimales"),
     ("1'000.000", "miles o decimales")],
)  # fmt: skip
def test_what_is_not_understood_is_refused_with_the_reason(typed, reason):
    with pytest.raises(BadAmount) as refusal:
        read_amount(typed)
    assert reason in refusal.value.say("es")


def test_a_rate_has_no_thousands():
    assert [read_percent(typed) for typed in ("2,5", "2.5 %", "2.500", "5%", "100")] == [250, 250, 250, 500, 10_000]
    for typed in ("", "101", "-1", "2,555", "nan", "5k", "1,2,3"):
        with pytest.raises(BadAmount):
            read_percent(typed)


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("scale", [0, 2])
def test_what_is_written_reads_back(lang, scale):
    for chips in (0, 7, 999, 1000, 123_456, 10_950_000, 10**15):
        assert read_amount(chips_text(chips, scale, lang), scale) == chips


def test_thousands_are_grouped():
    assert [chips_text(10_950_000, 0, "es"), chips_text(1000, 0, "es"), chips_text(-123_450, 2, "en")] == [
        "10.950.000",
        "1.000",
        "-1,234.50",
    ]
    assert chips_text(Decimal("1234.5"), 0, "es") == "1.234,5"
    assert [number_text(1234.56, "es", 1), number_text(-0.001, "en", 2)] == ["1.234,6", "0.00"]
    assert [Text("{n:percent}", "{n:percent}").say("es", n=n) for n in (250, 1000, 0)] == ["2,5%", "10%", "0%"]


def test_plurals():
    hands = Text("{n:# hand is|# hands are} left", "{n:Queda # mano|Quedan # manos}")
    assert [hands.say("es", n=n) for n in (0, 1, 2000)] == ["Quedan 0 manos", "Queda 1 mano", "Quedan 2.000 manos"]
    assert hands.say("en", n=["one"]) == "1 hand is left"


@pytest.mark.parametrize(
    ("seat", "en", "es"),
    [
        (3, "Seat 3 pays seat 3 at seat 3", "El asiento 3 le paga al asiento 3 del asiento 3"),
        ("C", "Seat C pays seat C at seat C", "El asiento C le paga al asiento C del asiento C"),
        ("Lucía", "Lucía pays Lucía at Lucía's seat", "Lucía le paga a Lucía del asiento de Lucía"),
        ("el Tano", "el Tano pays el Tano at el Tano's seat", "el Tano le paga a el Tano del asiento de el Tano"),
        ([3, 4], "Seats 3 and 4 pays seats 3 and 4 at seats 3 and 4",
         "Los asientos 3 y 4 le paga a los asientos 3 y 4 de los asientos 3 y 4"),
    ],
)  # fmt: skip
def test_a_seat_is_said_by_its_number_or_its_player(seat, en, es):
    text = Text("{s:Seat} pays {s:seat} at {s:place}", "{s:Seat} le paga a {s:seat} de {s:place}")
    assert (text.say("en", s=seat), text.say("es", s=seat)) == (en, es)
