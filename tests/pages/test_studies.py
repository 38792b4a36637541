import re

from playwright.sync_api import expect

from support.browser import check_looks, press
from support.room import PATIENCE


def fill(page, label, typed):
    page.get_by_label(label, exact=True).fill(typed)
    page.keyboard.press("Tab")


def test_amounts_follow_the_blinds_until_typed_over_and_absurd_ones_get_a_warning(room, visit):
    page = visit(room.link("/studies"), locale="es-AR")
    fields = [page.get_by_label(label, exact=True) for label in ("Ficha mínima", "Compra habitual", "Asiento PBA")]

    def shows(*values):
        for field, value in zip(fields, values, strict=True):
            expect(field).to_have_value(value)

    shows("100", "100.000", "5.000")
    fill(page, "Ciega grande", "10.000")
    fill(page, "Ciega chica", "5.000")
    shows("1.000", "1.000.000", "50.000")
    fill(page, "Asiento PBA", "20")
    expect(page.locator("form .notice")).to_contain_text("El derecho de asiento de 20 es casi nada")
    fill(page, "Ciega grande", "15.000")
    shows("1.000", "1.500.000", "20")
    fill(page, "Ciega chica", "7.500")
    with page.expect_response(lambda answer: "time_charge" in (answer.request.post_data or "")):
        fill(page, "Probar también, por media hora", "900.000")
    expect(page.locator("form .notice").last).to_contain_text("El cobro por media hora de 900.000 supera la mitad")
    fill(page, "Comisión CABA, %", "7")
    press(page, "Empezar el estudio")
    expect(page.locator("form .problem")).to_contain_text(re.compile("^Comisión: .*5%"))
    assert room.manager.get("/api/batches")["batches"] == []


def test_a_study_is_started_once_read_saved_and_gives_way_to_the_next(room, visit, tmp_path):
    page = visit(room.link("/studies"))
    fill(page, "Sessions", "3")
    page.get_by_role("button", name="Start the study").dblclick(delay=80)
    report = page.frame_locator("iframe")
    expect(report.locator(".answer").first).to_contain_text("House take per session: ", timeout=PATIENCE * 1000)
    press(page, "Start the study")
    expect(page.locator("tbody tr")).to_have_text(
        [re.compile(r".*\d\d/\d\d/\d{4}.*Blinds 500/1,000.*3 sessions.*Done18 of 18 .*")]
    )
    check_looks(page, [390])
    page.set_viewport_size({"width": 390, "height": 720})
    assert report.locator(".wide").evaluate_all("all => all.filter(each => each.scrollWidth > each.clientWidth)") == []
    with page.expect_download() as saving:
        press(page, "Save as a file")
    saved = saving.value.path().read_text("utf-8")
    assert "House take" in saved and "href=" not in saved
    address = report.get_by_role("link").first.get_attribute("href")

    fill(page, "Sessions", "10,000")
    press(page, "Start the study")
    expect(page.locator("iframe")).to_have_count(0)
    press(page, "Cancel")
    press(page, "Resume")
    press(page, "Cancel")
    expect(page.locator("tbody tr").first).to_contain_text("Cancelled")
    assert len(room.manager.get("/api/batches")["batches"]) == 2

    press(page, "Read")
    report.locator(f'a[href="{address}"]').first.click()
    expect(page.locator(".viewer .turn")).to_contain_text("To act")
