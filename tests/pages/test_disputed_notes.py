"""A hand told in notes, which stop at the fault and give few stacks, from the desk to the signed record."""

import re

import pytest
from playwright.sync_api import expect

from support.browser import check_looks, press
from tallador.events.opening.rulebooks import PBA
from tallador.histories.record import could_stand_in
from tallador.pages.desk import desk_view

NOTES = """Mesa 2. Ciegas 500/1.000.
Jugaban Marta, Julián, Colo y Héctor. Marta tenía el botón.
Héctor subió a 3.000, Marta pagó, Julián se tiró y Colo pagó.
Flop Ks 9h 4c.
Colo pasó, Héctor apostó 5.000, Marta se fue all in por 7.000, Colo pagó y Héctor resubió a 20.000.
"""
REMEDY = "Héctor solo iguala, y queda en 7.000."


def test_the_report_prints_no_stack_that_the_notes_do_not_give():
    report = desk_view("notas", NOTES.encode(), None, "es", PBA)["report"]
    assert "Julián sin anotar, Colo sin anotar, Héctor sin anotar, Marta 10.000." in report
    assert "990.000" not in report


def test_many_unused_passages_leave_room_for_the_reason():
    chatter = "".join(f"# comentario {number} de un espectador aburrido\n" for number in range(100))
    caveats = desk_view("notas", (NOTES + chatter).encode(), None, "es", PBA)["hand"]["caveats"]
    assert caveats.endswith("…]") and len(caveats) <= 1200


@pytest.mark.parametrize(
    ("stack", "could"), [(1_000_000, True), (100_000_000, True), (100_000, False), (2_000_000, False), (0, False)]
)
def test_only_the_figures_that_notes_get_could_stand_in(stack, could):
    assert could_stand_in(stack, 1000) is could


def test_its_dispute_opens_at_the_fault_names_people_and_offers_what_can_be_done(room, visit):
    page = visit(room.link("/desk"), locale="es-AR")
    page.get_by_label("Notas").fill(NOTES)
    page.get_by_label("Reglamento").select_option("pba")
    press(page, "Auditar")
    expect(page.locator(".reopen b")).to_have_text(["Colo: cerrada.", "Héctor: cerrada."])
    expect(page.locator(".clock")).to_have_count(0)
    press(page, "Guardar y abrir disputa")
    page.get_by_label("Qué se disputa").fill("No podía resubir")
    press(page, "Abrir la disputa")
    page.get_by_role("link", name="Verla y resolverla").click()
    expect(page.locator(".pot")).to_have_text("Pozo 28.500")
    expect(page.locator("main")).to_contain_text(re.compile(r"supuestas, y no contadas\W*Julián, Colo, Héctor"))

    press(page, "Resolver")
    expect(page.get_by_role("dialog").last).to_contain_text(REMEDY)
    ruling = page.get_by_label("Resolución")
    expect(ruling).to_have_value("")
    expect(ruling.locator("option[value=correct]")).to_have_count(0)
    check_looks(page, [390])
    ruling.select_option("uphold")
    page.get_by_label("Motivo").fill("Igualó, y se siguió")
    page.get_by_label("Tu nombre").fill("Rita")
    press(page, "Registrar la resolución")
    expect(page.locator("dialog .dispute")).to_contain_text("mano confirmada")
    press(page, "Acta para imprimir")
    for words in (REMEDY, "Mesa: 2.", "Las fichas de Julián, Colo y Héctor pueden no haberse contado"):
        expect(page.frame_locator("iframe").locator("body")).to_contain_text(words)


def test_a_dispute_keeps_what_was_set_aside_and_says_when_the_hand_has_no_date(room, visit):
    page = visit(room.link("/desk"), locale="es-AR")
    page.get_by_label("Notas").fill(NOTES.replace("Mesa 2.", "Mesa 9.") + "La propina del mozo fue 80.000 redondos.")
    page.get_by_label("Reglamento").select_option("pba")
    press(page, "Auditar")
    press(page, "(solo un comentario)")
    press(page, "Guardar y abrir disputa")
    expect(page.get_by_role("dialog")).to_contain_text("La mano no tiene fecha")
    page.get_by_label("Qué se disputa").fill("No podía resubir")
    press(page, "Abrir la disputa")
    page.get_by_role("link", name="Verla y resolverla").click()
    expect(page.locator(".notice.dispute")).to_contain_text(re.compile(r"resubir \[No se usó: .*propina del mozo"))


def test_on_a_phone_the_numbers_wrap_with_their_lines(room, visit):
    page = visit(room.link("/desk"), 390, locale="es-AR")
    box = page.get_by_label("Notas")
    box.fill(NOTES * 3)
    numbered = page.locator(".gutter div").evaluate_all("all => all.reduce((sum, each) => sum + each.offsetHeight, 0)")
    assert numbered + 2 * 8 == box.evaluate("box => box.scrollHeight")  # With the box's padding.
