"""The audit desk, and what it shares with the terminal and the report."""

import re
from contextvars import Context
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from support.browser import check_looks, press
from tallador.audit.hands.findings import HandAudit
from tallador.cli.rulings import print_ruling
from tallador.events import incidents
from tallador.events.cards import DECK
from tallador.events.opening.rulebooks import CABA, PBA
from tallador.histories.reading import Answer, Passage, Question
from tallador.histories.record import Unread
from tallador.pages.desk import desk_view
from tallador.pages.desk_table import NotedTable, first_notes
from tallador.reports.audit import report_html
from tallador.rules.commands import Act, ApplyRemedy, CallFloor, DealBoard, PayPot, Show
from tallador.rules.decide import decide
from tallador.rules.hand.dealing import cards_on, next_street
from tallador.rules.hand.options import Options
from tallador.rules.hand.showdown import next_to_show
from tallador.rules.procedure import dealers_command, waiting_for
from tallador.text.words import Text

SEATED = "ciegas 500/1.000\nbotón Ana\nAna 90.000, Beto 90.000, Caro 90.000, Dani 90.000\n"
UNSEEN_SHOWDOWN = (
    SEATED + "Dani se retira\nAna all-in\nBeto iguala\nCaro se retira\nflop\nturn\nriver\nAna gana 181.000\n"
)
SHORT_ALL_IN = (
    "ciegas 500/1.000\nbotón Ana\nAna 90.000, Beto 90.000, Caro 5.000, Dani 90.000\n"
    "Dani se retira\nAna sube a 4.000\nBeto iguala\nCaro all-in\nAna sube a 20.000\n"
)
WRONG_SIDE_POT = SHORT_ALL_IN.partition("Ana sube")[0] + (
    "Ana sube a 20.000\nBeto iguala\nCaro all-in\nflop 2c 7d 9h\nBeto pasa\nAna pasa\nturn Js\nBeto pasa\nAna pasa\n"
    "river 3s\nBeto pasa\nAna pasa\nBeto muestra Qd Qh\nCaro muestra As Ad\nAna muestra Ks Kd\nCaro cobra 45.000\n"
)
FOLDS = """[{0}]
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [500, 1000, 0]
min_bet = 1000
players = ["Ana", "Beto", "{1}"]
starting_stacks = [90000, 90000, 90000]
actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 ????", "p3 f", "p1 f"]
finishing_stacks = {2}
"""


def drop(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").first.set_input_files(file)


def test_an_unchecked_winner_is_in_the_headline_and_the_reading_in_view(cli):
    Path("mano.txt").write_text(UNSEEN_SHOWDOWN, "utf-8")
    out = cli("audit --lang es --rulebook pba --html informe.html mano.txt").out
    view = desk_view("mano.txt", UNSEEN_SHOWDOWN.encode(), None, "es", PBA)
    assert (view["hand"]["tone"], view["rulings"][0]["tone"]) == ("unchecked", "unchecked")
    for shown in (out, Path("informe.html").read_text("utf-8"), view["report"]):
        assert "PBA: no se pudo comprobar quién ganó" in shown
        assert "Caro se tira" in shown.partition("Así se entendió la mano")[2]
    assert "Así se entendió la mano" in cli("ask --lang es mano.txt").out


def test_every_question_is_shown_at_its_line_with_its_answers(capsys):
    who, how_much, ana = (Text(words, words).of() for words in ("Who?", "How much?", "Ana folds"))
    questions = (Question(2, who, (Answer(ana, 2),)), Question(5, how_much))
    unread = Unread("a.txt", 1, 2, who, questions=questions, ignored=(Passage(1, "Hello"),))
    audit = HandAudit.of_unread(unread, None)
    Context().run(print_ruling, audit)  # In the default language, whatever command ran before.
    for shown in (capsys.readouterr().out, report_html([audit])):
        for words in ("ine 2: Who? For example: “Ana folds”.", "ine 5: How much?", "Line 1: “Hello”"):
            assert words in shown


def test_the_list_the_screen_and_the_report_rule_under_the_chosen_rulebook():
    for book, tone in ((CABA, "incomplete"), (PBA, "violation")):
        view = desk_view("mano.txt", SHORT_ALL_IN.encode(), None, "es", book)
        (ruling,) = [each for each in view["rulings"] if not each["compared"]]
        assert view["hands"][0]["tone"] == ruling["tone"] == tone
        assert f"<h4>{book.title}: {ruling['said']}</h4>" in view["report"]


def test_a_ruling_goes_stale_notes_outlive_a_file_and_any_hand_is_found(room, visit):
    page = visit(room.link("/desk"), locale="es-AR")
    notes = page.get_by_label("Notas", exact=True)
    notes.fill(SHORT_ALL_IN)
    page.get_by_label("Reglamento").select_option("pba")
    press(page, "Auditar")
    expect(page.locator(".tag.violation")).to_have_count(1)
    expect(page.locator(".read-as")).to_contain_text("Ana sube a 20.000")
    typed = "# " + "una línea larga " * 12 + "\n" + SHORT_ALL_IN
    notes.fill(typed)
    expect(page.locator(".stale")).to_contain_text("Las notas cambiaron")
    assert notes.evaluate("box => box.scrollWidth <= box.clientWidth")
    assert page.locator(".gutter div").first.bounding_box()["height"] > 60

    drop(page, "otra.txt", UNSEEN_SHOWDOWN)
    expect(page.locator(".tag.unchecked")).to_contain_text("No se pudo comprobar quién ganó")
    press(page, "Notas anteriores (1)")
    press(page, "Recuperar")
    expect(notes).to_have_value(typed)

    page.get_by_label("Reglamento").select_option("")
    right, wrong = [89500, 90500, 90000], [91000, 89000, 90000]
    hands = [FOLDS.format(n, "Lucía" if n == 320 else "Caro", wrong if n == 310 else right) for n in range(1, 322)]
    drop(page, "noche.phhs", "\n".join(hands))
    choice = page.locator(".finder select").last
    expect(choice).to_have_value("309")
    page.get_by_label("Número o jugador").fill("lucia")
    expect(choice.locator("option:enabled")).to_have_text(["Mano 320: sin infracciones"])
    choice.select_option("319")
    expect(page.locator(".replayed")).to_contain_text("Lucía")
    page.get_by_label("Número o jugador").fill("")
    page.locator(".finder select").first.select_option("violation")
    expect(choice.locator("option:enabled")).to_have_text(["Mano 310: infracción"])
    check_looks(page, [390])


def test_a_dispute_goes_from_the_desk_to_its_record_and_a_lost_answer_makes_one(room, visit):
    page = visit(room.link("/desk", "auditor"), locale="es-AR")
    page.get_by_label("Notas").fill(WRONG_SIDE_POT)
    press(page, "Auditar")
    press(page, "Guardar y abrir disputa")
    page.get_by_label("Se jugó según").select_option("pba")
    page.get_by_label("Qué se disputa").fill("Caro cobró el lateral")
    page.route("**/disputes?*", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Abrir la disputa")
    expect(page.get_by_role("alert")).to_contain_text("No hay conexión")
    visit.excuse("ERR_FAILED")
    press(page, "Abrir la disputa")
    expect(page.locator(".results .dispute")).to_contain_text("-1.")

    page.get_by_role("link", name="Verla y resolverla").click()
    press(page, "Resolver")
    resolving = page.get_by_role("dialog").last
    expect(resolving).to_contain_text("El pozo fue de 45.000")
    expect(resolving.locator("tbody tr").first.locator("td")).to_have_text(
        ["1", "Ana", "20.000", "0", "30.000", "+30.000"]
    )
    page.get_by_label("Resolución").select_option("correct")
    page.get_by_label("Motivo").fill("Caro estaba all-in por menos")
    page.get_by_label("Tu nombre").fill("Rita")
    press(page, "Registrar la resolución")
    expect(page.locator("dialog .dispute")).to_contain_text("pago corregido")
    press(page, "Acta para imprimir")
    record = page.frame_locator("iframe")
    expect(record.locator("h1")).to_contain_text("Acta de la disputa")
    expect(record.locator(".dispute")).to_have_count(1)
    expect(record.locator(".pots")).to_contain_text("Caro 30.000▲ Mal pagado. Corresponde: Ana 30.000")


def test_a_hand_is_built_by_taps_and_the_table_follows_the_notes(room, visit):
    page = visit(room.link("/desk", "auditor"), locale="es-AR")
    notes = page.get_by_label("Notas", exact=True)
    press(page, "Armar con toques")
    page.get_by_label("Se jugó según").select_option("pba")
    page.get_by_label("Jugadores").select_option("4")
    page.get_by_label("Asiento 4").fill("Lucía")
    press(page, "Empezar la mano")
    press(page, "Subir a 2.000")
    expect(notes).to_have_value(re.compile("Lucía sube a 2.000\n$"))
    press(page, "Retirarse")
    expect(notes).to_have_value(re.compile("1 se tira\n$"))
    press(page, "Deshacer")
    expect(notes).to_have_value(re.compile("Lucía sube a 2.000\n$"))

    typed = notes.input_value() + "asiento 1 sube a 9.000 # lo dijo fuerte\n"
    notes.fill(typed)
    press(page, "Igualar 8.500")
    expect(notes).to_have_value(typed + "asiento 2 paga 9.000\n")
    expect(page.locator(".results .read-as")).to_contain_text("asiento 2 paga")
    check_looks(page, [390])
    press(page, "Llamar al jefe de sala")
    page.get_by_role("dialog").get_by_role("button", name=re.compile("repetida")).click()
    press(page, "No se anotó cuál")
    press(page, "Ver qué corresponde")
    expect(page.locator(".built .read-out")).to_be_visible()
    expect(page.locator(".results .ruling").first).to_contain_text("Qué hace la sala")


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_tapped_reads_back_as_the_same_table(seed):
    chance, lang = Random(seed), ("en", "es")[seed % 2]
    stacks = [("Ana", 90_000), ("Juan Cruz", 30_000), ("Cata", 4500), ("Dani", 90_000)]
    noted = NotedTable(first_notes("pba", (500, 1000), stacks, 1, lang), None)
    direct, deck = noted.table.copy(), chance.sample(DECK, 13)
    while direct.turn.in_hand:
        match waiting_for(direct):
            case "move":
                options = Options(direct, direct.turn.to_act)
                move = chance.choice([*options.moves, "call" if options.to_call else "check"])
                command = Act(options.seat, move, options.least if move in ("bet", "raise") else None)
            case "board":
                command = DealBoard(tuple(deck.pop() for _ in range(cards_on(next_street(direct)))))
            case "show":
                command = Show(next_to_show(direct), (deck.pop(), deck.pop()))
            case _:
                command = PayPot()
        noted = noted.after(command, lang)
        while command is not None:
            direct.extend(decide(direct, command, 0))
            command = dealers_command(direct, None) if direct.turn.in_hand else None
        assert (noted.table.turn.to_act, noted.table.pot.total) == (direct.turn.to_act, direct.pot.total)
    assert [noted.table.seats.stack(seat) for seat in range(1, 5)] == [direct.seats.stack(seat) for seat in range(1, 5)]
    assert desk_view("notas", noted.notes.encode(), None, lang)["hand"]["tone"] == "clean"


@pytest.mark.parametrize(
    ("incident", "to_act"),
    [
        (incidents.OutOfTurn(moves=(incidents.EarlyMove(2, "raise", 9000),)), 1),
        (incidents.ChipsAndWords(seat=1, pushed=5000, chips=(5000,)), 2),
        (incidents.EarlyStreet(cards=("2c", "3c", "4d")), 1),
        (incidents.BadDeal(fault="card_count", seat=2), 4),
        (incidents.MisplacedButton(seat=1, due=2), 1),
        (incidents.ExposedCard(seat=2, nth=2), 1),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_call_to_the_floor_waits_for_its_ruling_and_play_goes_on(incident, to_act):
    noted = NotedTable(f"reglamento PBA\n{SEATED}Dani sube a 3.000\n", None).after(CallFloor(incident), "es")
    assert noted.view("es")["ruling"]
    noted = noted.after(ApplyRemedy(), "es")
    assert (noted.view("es")["ruling"], noted.table.turn.to_act) == (None, to_act)
    assert noted.after(Act(to_act, "call"), "es").table.turn.to_act != to_act


def test_a_question_is_answered_with_a_tap(room, visit):
    page = visit(room.link("/desk"), locale="es-AR")
    page.get_by_label("Notas").fill(f"{SEATED}Dani sube 3.000\nAna hace algo raro con 5.000\n")
    press(page, "Auditar")
    expect(page.locator(".question b")).to_have_text(["Línea 4", "Línea 5"])
    press(page, "Dani sube a 3.000")
    expect(page.locator(".question b")).to_have_text(["Línea 5"])
    expect(page.get_by_label("Notas")).to_have_value(f"{SEATED}Dani sube a 3.000\nAna hace algo raro con 5.000\n")
