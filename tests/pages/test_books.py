"""Finding and accounting in the pages."""

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from support.browser import HOSTILE, check_looks, press
from support.nights import noted
from tallador.audit.evidence.importing import import_files
from tallador.db.log.store import Store


@pytest.fixture(scope="module")
def nights(room, tmp_path_factory):
    with Store(room.db) as store:
        list(import_files(store, noted(tmp_path_factory.mktemp("nights"))))
    return room


def fill(page, label, value):
    page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Enter")


def test_an_inspector_goes_from_a_months_figure_to_its_hand_and_back(nights, visit):
    page = visit(nights.link("/inspection", "auditor"), locale="es-AR")
    fill(page, "Desde", "navidad")
    expect(page.get_by_role("alert")).to_contain_text("24/12/2026")
    visit.excuse("422")
    fill(page, "Desde", "12/2026")
    expect(page.locator(".notice")).to_contain_text("1 sesión sin fecha")
    check_looks(page)
    with page.expect_download() as download:
        press(page, "Guardar para Excel")
    download.value.save_as("month.xlsx")
    assert load_workbook("month.xlsx")["Resumen"]["D2"].value == 3500

    press(page, "Imprimir")
    printed = page.frame_locator("iframe")
    printed.get_by_role("row", name="Subida mínima").first.get_by_role("link").click()
    expect(printed.locator(".listing").first.locator("tbody tr:visible")).to_have_count(1)
    press(page, "Cerrar")

    page.get_by_role("group", name="Comisión y su límite").get_by_role("link", name="950").click()
    expect(page.locator("tbody tr")).to_have_count(1)
    check_looks(page)
    page.locator("tbody a").click()
    for words in ("24/12/2026", "Carla", "ciegas 500/1.000", "Íntegra"):
        expect(page.locator(".facts")).to_contain_text(words)
    press(page, "Liquidación")
    expect(page.get_by_role("dialog")).to_contain_text("Cierra: se vendieron 400.000")
    page.go_back()
    page.go_back()
    expect(page.get_by_label("Desde")).to_have_value("12/2026")


def test_the_list_of_sessions_keeps_its_filters_page_and_scroll(nights, visit):
    for number in range(45):
        nights.manager.open(players=0, name=f"Salón {number}", dealer="Ñata")
    page = visit(nights.link(), locale="es-AR")
    fill(page, "Tallador", "NATA")
    expect(page.locator("tbody tr")).to_have_count(25)
    press(page, "Anteriores")
    expect(page.locator("tbody tr")).to_have_count(20)
    link = page.locator("tbody").get_by_role("link", name="Salón 0", exact=True)
    link.scroll_into_view_if_needed()
    top = page.evaluate("scrollY")
    link.click()
    expect(page.locator(".facts")).to_contain_text("Ñata")
    page.go_back()
    expect(link).to_be_in_viewport()
    assert page.evaluate("scrollY") == pytest.approx(top, abs=60) and top > 300
    expect(page.get_by_label("Tallador", exact=True)).to_have_value("NATA")


def test_a_table_gets_its_name_and_dealers_and_ends_with_its_account(room, visit):
    page = visit(room.link("/console"), locale="es-AR")
    page.get_by_label("Nombre de la mesa").fill("Mesa 7")
    page.get_by_label("Tallador", exact=True).fill("Carla")
    press(page, "Abrir la mesa")
    press(page, "Tallador: Carla")
    page.get_by_label("Quién reparte").fill(HOSTILE)
    press(page, "Cambiar")
    expect(page.get_by_role("button", name=f"Tallador: {HOSTILE}")).to_be_visible()
    (listed,) = room.manager.get("/api/sessions", table='"Mesa 7"')["sessions"]
    assert listed["dealers"] == ["Carla", HOSTILE]
    orders = [{"do": "seat", "player": name, "chips": 50_000, "seat": n} for n, name in enumerate(("Ana", HOSTILE), 1)]
    for order in [*orders, {"do": "leave", "seat": 1}, {"do": "end"}]:
        room.manager.post(f"/api/sessions/{listed['id']}/commands", order)
    expect(page.locator(".account").get_by_role("row", name="Ana")).to_contain_text("50.000")
    check_looks(page)
