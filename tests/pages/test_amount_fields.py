"""Every form, in a Chromium whose own language is Spanish, at blinds of 500/1.000."""

import pytest
from playwright.sync_api import expect

from support import ROOT
from support.browser import check_looks, chromium, press
from support.room import PATIENCE


@pytest.fixture(scope="module")
def browser():
    with chromium(language="es") as started:
        yield started


def enter(page, label, typed, understood):
    field = page.get_by_label(label, exact=True)
    field.fill("")
    field.press_sequentially(typed)
    expect(field).to_have_accessible_description(f"Se lee {understood}")


def play(page, name):
    version = page.locator(".live").get_attribute("data-version")
    press(page, name)
    expect(page.locator(".live")).not_to_have_attribute("data-version", version)


def test_no_field_leaves_a_number_to_the_browser():
    scripts = list((ROOT / "service" / "pages" / "static").glob("*.js"))
    assert scripts
    assert [script.name for script in scripts if 'type: "number"' in script.read_text("utf-8")] == []


def test_a_table_is_opened_played_and_corrected_in_thousands(room, visit):
    page = visit(room.link("/console"), locale=None)
    assert page.evaluate("navigator.language").startswith("es")
    page.get_by_label("Reglamento", exact=False).first.select_option("caba")
    enter(page, "Ciega chica", "500", "500")
    enter(page, "Comisión, %", "2,5", "2,5%")
    page.get_by_label("Ciega grande").fill("1.00.0")
    press(page, "Abrir la mesa")
    expect(page.get_by_role("alert")).to_contain_text("Ciega grande: '1.00.0' no es un monto")
    check_looks(page)
    enter(page, "Ciega grande", "1.000", "1.000")
    page.get_by_text("Duración, compras").click()
    enter(page, "Máximo por jugador", "1.000.000", "1.000.000")
    press(page, "Abrir la mesa")

    for number, typed in enumerate(["50.000", "50,000", "$ 50.000", "50k"], 1):
        press(page, "Sentar a un jugador")
        expect(page.get_by_label("Fichas que compra")).to_have_value("100.000")
        page.get_by_label("Nombre").fill(f"J{number}")
        enter(page, "Fichas que compra", typed, "50.000")
        page.locator("dialog select").select_option(str(number))
        play(page, "Sentar")
    path = f"/api/sessions/{page.evaluate('new URLSearchParams(location.hash.slice(1)).get(`session`)')}"
    state = room.manager.get(path)
    terms = [state["terms"][key] for key in ("small_blind", "big_blind", "rake_basis_points", "max_buy_in")]
    assert (terms, [seat["stack"] for seat in state["seats"]]) == ([500, 1000, 250, 10**6], [50_000] * 4)

    press(page, "Comprar: J1")
    enter(page, "Fichas", "20 mil", "20.000")
    play(page, "Comprar")
    expect(page.locator(".players")).to_contain_text("70.000")
    page.get_by_label("Primer botón").select_option("4")
    play(page, "Empezar la primera mano")
    play(page, "Repartidas boca abajo")
    page.get_by_label("Total de la ronda").fill("2,5")
    press(page, "Subir a")
    expect(page.get_by_role("alert")).to_contain_text("debe ser un número entero")
    enter(page, "Total de la ronda", "10.000", "10.000")
    check_looks(page)
    for move in ("Subir a 10.000", "Retirarse", "Retirarse", "Igualar 9.000"):
        play(page, move)
    for cards in ("2c 7d 9h", "Js", "3s"):
        page.get_by_role("textbox", name="Cartas").fill(cards)
        for move in ("Poner en la mesa", "Pasar", "Pasar"):
            play(page, move)
    play(page, "No vi las cartas")
    play(page, "No vi las cartas")
    expect(page.locator(".controls")).to_contain_text("Pozo: 19.988")  # 20.500, less 2,5%.
    page.get_by_role("checkbox", name="J3 (asiento 3)").check()
    play(page, "Pagar el pozo")
    assert [seat["stack"] for seat in room.manager.get(path)["seats"]] == [69_500, 40_000, 59_988, 50_000]

    page.get_by_role("link", name="Repetición").click()
    press(page, "Disputas")
    press(page, "Abrir disputa")
    page.get_by_label("Qué se disputa").fill("Ganó J2")
    press(page, "Abrir la disputa")
    press(page, "Resolver")
    page.get_by_label("Resolución").select_option("correct")
    enter(page, "J2 · Asiento 2", "$19.988", "19.988")
    page.get_by_label("Motivo").fill("Tenía color")
    page.get_by_label("Tu nombre").fill("Inspectora")
    press(page, "Registrar la resolución")
    expect(page.locator("dialog .dispute")).to_contain_text("+19.988")
    assert [seat["stack"] for seat in room.manager.get(path)["seats"]] == [69_500, 59_988, 40_000, 50_000]


def test_a_study_is_started_in_thousands(room, visit):
    page = visit(room.link("/studies"), locale=None)
    enter(page, "Sesiones", "2", "2")
    enter(page, "Ciega chica", "500", "500")
    enter(page, "Ciega grande", "1.000", "1.000")
    enter(page, "Compra habitual", "100k", "100.000")
    enter(page, "Comisión CABA, %", "2,5%", "2,5%")
    enter(page, "Asiento PBA", "5.000", "5.000")
    with page.expect_request(lambda request: request.method == "POST" and "/batches?" in request.url) as sent:
        press(page, "Empezar el estudio")
    study = sent.value.post_data_json
    assert study["terms"] == {"small_blind": 500, "big_blind": 1000, "chip": 100}
    assert study["settings"]["stack"] == 100_000
    assert study["compare"] == [
        {"name": "CABA, comisión de 2,5%", "rulebook": "caba", "rake_basis_points": 250},
        {"name": "PBA, asiento de 5.000", "rulebook": "pba", "seat_fee": 5000},
    ]
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(
        "PBA, asiento de 5.000", timeout=PATIENCE * 1000
    )
