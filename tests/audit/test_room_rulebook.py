"""A room's own rulebook: its file, and the sessions and audits made under it."""

from pathlib import Path

import msgspec
import pytest

import tallador
from support import ROOT
from support.felt import Felt
from tallador.events.incidents import BadDeal, ChipsAndWords, EarlyMove, OutOfTurn
from tallador.events.opening.room import RoomTerms
from tallador.events.opening.terms import Terms
from tallador.histories.room.keys import KEYS
from tallador.histories.room.reader import MAX_BYTES, chosen_rulebook, read_rulebook
from tallador.rules.citation import Citation
from tallador.rules.floor.calls import ruling_on
from tallador.simulator.study.definition import study_from

EXAMPLE = ROOT / "examples" / "sala.toml"
TOP = 'nombre = "Sala Ñandú"\nbase = "pba"\n'
SHORT_RAISE = "ciegas 500/1.000\nbotón A\nA 90.000, B 90.000, C 90.000, D 90.000\n\nD sube a 4.000\nA sube a 6.000\n"


def room(text, top=TOP):
    return read_rulebook("sala.toml", (top + text).encode())


@pytest.fixture
def sala():
    Path("mi sala.toml").write_bytes(EXAMPLE.read_bytes())
    return Path("mi sala.toml")


def test_the_example_reads_as_it_says_however_it_is_saved():
    book = chosen_rulebook(EXAMPLE)
    assert (book.name, book.title, book.conventions.half_rule) == ("pba", "Sala de ejemplo (PBA)", False)
    assert book.room_terms().items() >= {"small_blind": 500, "big_blind": 1000, "min_buy_in": 40_000}.items()
    text = EXAMPLE.read_text("utf-8").replace("\n", "\r\n")
    assert {read_rulebook("-", text.encode(encoding)) for encoding in ("utf-8-sig", "utf-16", "cp1252")} == {book}


def test_both_languages_and_any_way_of_writing_an_amount_give_one_rulebook():
    spanish = '[Condiciones]\n"comisión" = "2,5 %"\ntope_de_comision = "$ 10 mil"\n[citas]\nfee.rake = "Art. 3"'
    english = '[terms]\nrake = 2.5\nrake_cap = 10000\n[citations]\n"fee.rake" = "Art. 3"'
    assert room(spanish, 'nombre = "S"\nbase = "CABA"\n') == room(english, 'name = "S"\nbase = "caba"\n')


def test_every_term_of_a_room_has_a_key_and_is_a_term():
    keyed = {field for key in KEYS["terms"] for field in key.sets or [key.english]}
    assert keyed == set(RoomTerms.__struct_fields__) < set(Terms.__struct_fields__)


@pytest.mark.parametrize(
    ("text", "line", "english", "spanish"),
    [
        ("[convenciones]\nregla_de_la_mitda = false", 4, "mean regla_de_la_mitad?", "regla_de_la_mitda: No existe"),
        ("[condicones]\nasientos = 9", 3, "mean condiciones?", "condicones: No existe"),
        ("half_rule = false", 3, "under [conventions]", "sección [convenciones]"),
        ("[condiciones]\ncompra_minima = 40.000", 4, "compra_minima: A number with a point", "entre comillas"),
        ("[condiciones]\ncompra_minima = 40.000.000", 4, "compra_minima = 40.000.000", "monto entre comillas"),
        ("[condiciones]\ncomisión = 3", 4, "no accents", "sin tildes"),
        ('[condiciones]\nasientos = 9\ncomision = "3%"', 5, "comision: A room that builds on PBA", "fee.rake"),
        ("[condiciones]\nasientos = 3", 4, "asientos: A room", "table.size: texto de PBA"),
        ("[condiciones]\nminutos = 180", 4, "minutos: A room", "session.duration"),
        ('[terms]\nfull_raise = "big_blind"', 4, "full_raise: A room", "raise.minimum"),
        ('[terms]\nblinds = "500/1.500"', 4, "blinds: A room", "blind.amounts"),
        ('[terms]\nblinds = "500/1.000"\nchip = "1k"', 5, "chip: A room", "bet.whole-chips"),
        ("[terms]\nbig_blind = 10", 4, "both blinds", "las dos ciegas"),
        ("[terms]\nseats = 9\nasientos = 8", 5, "repeats seats", "Repite seats"),
        ("[terms]\nseats = 9\nseats = 8", 5, "already set", "Ya figura"),
        ("[terms]\nseats = true", 4, "seats: ", "no es un monto"),
        ('[citas]\nraise.minimun = "x"', 4, "mean raise.minimum?", "Ninguna regla"),
        (f'[citas]\n"raise.minimum/size" = "{"x" * 301}"', 4, "300 characters", "300 caracteres"),
        ('[citas]\nfee.seat = "\\u001b[2J"', 4, "control codes", "códigos de control"),
    ],
)
def test_a_refusal_names_the_key_and_its_line(text, line, english, spanish):
    with pytest.raises(tallador.BadInput) as refused:
        room(text)
    assert refused.value.say("en").startswith(f"sala.toml, line {line}: ")
    assert english in refused.value.say("en")
    assert spanish in refused.value.say("es")


def test_a_file_with_no_base_or_too_large_is_refused():
    with pytest.raises(tallador.BadInput, match="base is missing"):
        room("", 'nombre = "S"')
    with pytest.raises(tallador.BadInput, match="at most 30,000 bytes"):
        room("#" * MAX_BYTES)


def test_an_audit_follows_the_rooms_conventions_and_shows_its_citation_as_its_own(cli, sala):
    Path("mano.txt").write_text(SHORT_RAISE, "utf-8")
    usual, theirs = (cli("audit mano.txt --json --rulebook", book).lines[0] for book in ("pba", sala))
    (before,), (after,) = usual["findings"], theirs["findings"]
    assert (before["remedy"]["kind"], before["remedy"]["source"]) == ("raise", "TDA 2024, 43-A")
    assert (after["remedy"]["kind"], after["remedy"]["source"]) == ("call", None)
    assert (theirs["rulebook"], theirs["room"], after["authority"]) == ("pba", "Sala de ejemplo", before["authority"])
    assert after["room_citation"] == {"room": "Sala de ejemplo", "text": "Reglamento interno de ejemplo, punto 12"}
    said = " ".join(cli("ask mano.txt --lang es --rulebook", sala).out.split())
    assert "según Sala de ejemplo (PBA)" in said
    assert "La sala «Sala de ejemplo» da su propia cita, que Tallador no comprobó" in said
    assert cli("import mano.txt --rulebook", sala).code == 0
    assert cli("audit last --json").lines[0]["findings"][0]["remedy"]["kind"] == "call"
    assert cli("audit last --json --rulebook pba").lines[0]["findings"][0]["remedy"]["kind"] == "raise"


@pytest.mark.parametrize("keep", ["events", "summary"])
def test_a_session_carries_its_rulebook_through_every_export_that_can_hold_it(cli, sala, keep):
    sala.write_text(sala.read_text("utf-8") + '"fee.seat" = \'Año "1" \\ <b>\'', "utf-8")
    stored = chosen_rulebook(sala).room
    tallador.simulate(sala, players=4, keep=keep, settings={"move_seconds": 200, "steady": True})
    sala.unlink()
    assert {(audit.terms.room, audit.verdict) for audit in tallador.audit_session("last")} == {(stored, "clean")}
    for form in ("jsonl", "phh", "ohh", "pokerstars"):
        assert cli(f"export last --format {form} -o night.{form}").code == 0
        assert {(a.terms.room, a.verdict) for a in tallador.audit_file(f"night.{form}")} == {(stored, "clean")}, form
    refused = cli("export last --format csv")
    assert (refused.code, "cannot hold a room's own rulebook" in refused.err) == (2, True)


def test_a_rooms_terms_outrank_those_of_a_record_from_elsewhere(sala):
    sala.write_text('name = "S"\nbase = "caba"\n[terms]\nrake = 2\nblinds = "5/10"', "utf-8")
    tallador.simulate("caba", players=4, settings={"move_seconds": 200, "steady": True}, style="calling")
    audits = list(tallador.audit_session("last", rulebook=sala))
    assert {finding.rule for audit in audits for finding in audit.violations} == {"fee.rake"}
    assert (audits[0].terms.big_blind, audits[0].terms.rake_basis_points) == (2, 200)


def test_a_rooms_amounts_are_money_at_any_scale(sala):
    with tallador.open_table(sala, scale=2):
        pass
    assert msgspec.to_builtins(next(tallador.replay("last")).as_json())["event"]["terms"]["big_blind"] == 100_000


def test_a_study_names_a_file_beside_it_and_a_request_never_does(cli, sala):
    Path("studies").mkdir()
    Path("studies/a.toml").write_text('[settings]\nmove_seconds = 300\n[sweep]\nrulebook = ["../mi sala.toml", "pba"]')
    sets = cli("compare studies/a.toml --workers 1 --json").lines[0]["sets"]
    assert [(each["name"], each["terms"]["big_blind"]) for each in sets] == [
        ("Sala de ejemplo (PBA)", 1000),
        ("PBA", 2),
    ]
    run = cli(
        "compare --sessions 1 --workers 1 --json --terms pba,move_seconds=300 --terms", f"{sala},move_seconds=300"
    )
    assert run.lines[0]["sets"][1]["terms"]["room"]["name"] == "Sala de ejemplo"
    for values in ({"rulebook": str(sala)}, {"rulebook": "pba", "terms": {"room": {"name": "x"}}}):
        with pytest.raises(tallador.BadInput, match=r"must be caba, pba or standard|no setting called"):
            study_from(values)


def at_a_table(conventions):
    felt = Felt(room(f"[conventions]\n{conventions}"), 6, button=1)
    return felt.deal()


@pytest.mark.parametrize(
    ("conventions", "played", "incident", "usual", "theirs"),
    [
        ("half_rule = false", "P4 raises to 10", ChipsAndWords(seat=5, pushed=15, chips=(5, 5, 5)), "raise", "call"),
        ("substantial_moves = 2", "P4 folds, P5 folds", BadDeal(fault="first_card"), "misdeal", "stands"),
        ("substantial_moves_with_chips = 3", "P4 calls, P5 calls", BadDeal(fault="first_card"), "stands", "misdeal"),
        ("early_move_binds = false", "P4 calls", OutOfTurn(moves=(EarlyMove(6, "call"),)), "back_up", "released"),
        (
            "substantial_moves_with_chips = 3",
            "P4 calls",
            OutOfTurn(moves=(EarlyMove(6, "call"), EarlyMove(1, "call"))),
            "floor_decides",
            "back_up",
        ),
    ],
)
def test_a_remedy_that_rests_on_a_switched_convention_cites_nobody(conventions, played, incident, usual, theirs):
    for switched, kind in (("", usual), (conventions, theirs)):
        felt = at_a_table(switched)
        felt.play(played)
        remedy = ruling_on(felt.table, incident).remedy
        assert (remedy.kind, remedy.source is None) == (kind, bool(switched))
        assert "{" not in Citation(remedy.words, felt.table.terms).text("es")
