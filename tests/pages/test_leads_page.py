"""The page of leads on collusion."""

from msgspec.structs import replace
from playwright.sync_api import expect

from support.browser import HOSTILE, check_looks, press
from support.felt import Felt
from support.sessions import with_fresh_hashes
from tallador.db.log.store import Store
from tallador.rules.commands import Act, EndSession


def store_four_aces(db):
    stacks = dict.fromkeys(("Ana", "Beto", "Caro", HOSTILE), 200_000)
    felt = Felt("standard", stacks, small_blind=500, big_blind=1000)
    felt.deal("Ad Ac 7h 2s 3s", Ana="As Ah").play("Caro folds").give(Act(4, "raise", 50_000))
    felt.play("Ana calls, Beto folds, Ana checks").give(Act(4, "bet", 1000))
    felt.play("Ana folds").give(EndSession())
    opening, *rest = felt.table.log
    with Store(db) as store:
        store.add([with_fresh_hashes("0123456789abcdef", [replace(opening, opened="2026-12-24", table="3"), *rest])])


def test_an_auditor_finds_a_lead_and_opens_its_hand(room, visit):
    store_four_aces(room.db)
    page = visit(room.link(role="auditor"), locale="es-AR")
    page.get_by_role("link", name="Indicios").click()
    page.get_by_label("Desde").fill("12/2026")
    press(page, "Buscar indicios")
    headings = [f"Posible pase de fichas: de Ana a {HOSTILE}", "Mayores pérdidas"]
    expect(page.get_by_role("heading", level=2)).to_have_text(headings)
    expect(page.get_by_role("listitem").filter(has_text="Ana perdió")).to_contain_text(HOSTILE)
    expect(page.locator("section").first).to_contain_text("no una infracción")
    check_looks(page)
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Mano 1").click()
    expect(opened.value.locator("main")).to_contain_text("Beto")

    page.get_by_label("Desde").fill("01/2027")
    press(page, "Buscar indicios")
    expect(page.locator("main")).to_contain_text("No hay manos para revisar")


def test_a_dealer_is_offered_no_leads(room, visit):
    page = visit(room.link("/leads", role="dealer"))
    expect(page.get_by_role("alert")).to_have_text("This page is for these roles: manager and auditor.")
    expect(page.get_by_role("link", name="Leads")).to_have_count(0)
