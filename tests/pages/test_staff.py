"""A room's access with no terminal: the staff page, signing out, and links that no longer open."""

import pytest
from playwright.sync_api import expect

from support.browser import HOSTILE, check_looks, press
from support.room import Caller, Server


def link_shown(page, label="Enlace"):
    link = page.get_by_label(label, exact=True).input_value()
    page.keyboard.press("Escape")
    return link


def give(page, name, role):
    page.get_by_label("Nombre y apellido").fill(name)
    page.get_by_role("radio", name=role).check()
    press(page, "Crear su enlace")
    return link_shown(page)


def token_of(page):
    return page.evaluate("JSON.parse(sessionStorage['tallador.token'])")


@pytest.fixture
def new_room():
    with Server("room.db") as server:
        yield server


def test_the_first_manager_names_herself_and_gives_replaces_and_withdraws_access(new_room, visit):
    page = visit(new_room.greeting["link"], locale="es-AR")
    page.get_by_role("link", name="Personal").click()
    press(page, "Poner nombre: Sin nombre (encargado)")
    page.get_by_role("dialog").get_by_label("Nombre y apellido").fill("Marta Gómez")
    press(page, "Guardar")
    expect(page.locator(".role")).to_have_text("Marta Gómez · Encargado")
    expect(page.locator(".staff li").get_by_role("button")).to_have_count(0)  # She cannot withdraw her own.

    carla = visit(give(page, "Carla Ruiz", "Tallador"), locale="es-AR")
    expect(carla.locator(".role")).to_have_text("Carla Ruiz · Tallador")
    expect(carla.get_by_role("heading", name="Sesiones", exact=True)).to_be_visible()
    expect(carla.get_by_role("link", name="Personal")).to_have_count(0)
    inspector = give(page, HOSTILE, "Auditor")
    expect(page.locator(".staff li", has_text=HOSTILE)).to_contain_text("Enlace sin abrir")
    expect(page.locator(".staff li", has_text="Carla Ruiz")).to_contain_text("por Marta Gómez")
    expect(page.locator(".staff li", has_text="Carla Ruiz")).not_to_contain_text("Enlace sin abrir")
    check_looks(page)

    reader = visit(inspector.replace("/#", "/staff#"))
    expect(reader.locator(".staff li")).to_have_count(3)
    expect(reader.locator("main button")).to_have_count(0)

    press(page, "Enlace nuevo: Carla Ruiz (tallador)")
    again = link_shown(page)
    carla.reload()
    expect(carla.get_by_role("alert")).to_contain_text("Tu acceso terminó")
    carla.get_by_label("Enlace de acceso").fill(again)
    press(carla, "Entrar")
    expect(carla.locator(".role")).to_have_text("Carla Ruiz · Tallador")
    press(page, "Retirar: Carla Ruiz (tallador)")
    expect(page.locator("summary")).to_have_text("Accesos terminados (2)")
    Caller(new_room.http, token_of(carla)).get("/api/me", expect=401)
    visit.excuse("401")

    # She is the only manager, so she leaves only with a way back.
    first = token_of(page)
    press(page, "Salir")
    press(page, "Crear mi enlace")
    way_back = page.get_by_label("Enlace", exact=True).input_value()
    press(page, "Ya lo guardé: salir")
    expect(page.get_by_role("heading", name="Necesitás un enlace")).to_be_visible()
    Caller(new_room.http, first).get("/api/me", expect=401)
    page.goto(way_back)
    expect(page.locator(".role")).to_have_text("Marta Gómez · Encargado")


def test_signing_out_ends_the_token_in_every_tab_and_nobody_elses(room, visit):
    table = room.manager.open()
    page = visit(room.link("/desk", "dealer"))
    expect(page.locator(".role")).to_have_text("Dealer")
    dealer, other_tab, seat = Caller(room.server.http, token_of(page)), page.context.new_page(), page.context.new_page()
    other_tab.goto(f"{room.server.url}/console#session={table.id}")
    seat.goto(f"{room.server.url}/console#session={table.id}&token={next(iter(table.players.values())).token}")
    expect(other_tab.locator(".live")).to_be_visible()
    expect(seat.locator(".live")).to_be_visible()

    page.route("**/api/tokens/*", lambda route: route.abort(), times=1)
    press(page, "Sign out")
    expect(page.get_by_role("dialog", name="You are still signed in")).to_contain_text("cannot be reached")
    visit.excuse("ERR_FAILED")
    press(page, "Close")

    press(page, "Sign out")
    for tab in (page, other_tab):
        expect(tab.get_by_role("heading", name="You need a link")).to_be_visible()
    dealer.get("/api/me", expect=401)
    seat.reload()
    expect(seat.locator(".role")).to_have_text("Player")


def test_a_link_that_is_spent_or_cut_says_so_and_one_that_met_no_network_still_opens(room, visit):
    link = room.link(role="dealer")
    page = visit(link[:-3], locale="es-AR")
    expect(page.get_by_role("alert")).to_contain_text("no es un enlace completo")
    page.route("**/api/sign-in*", lambda route: route.abort(), times=1)
    page.goto(link)
    expect(page.get_by_role("alert")).to_have_text("No hay conexión con el servicio.")
    visit.excuse("ERR_FAILED")
    page.reload()
    expect(page.locator(".role")).to_have_text("Tallador")

    page.goto(link)
    expect(page.locator("body > .notice")).to_contain_text("Seguís con el acceso que ya tenías (Tallador).")
    late = visit(link, locale="es-AR")
    expect(late.get_by_role("alert")).to_contain_text("Este enlace ya se abrió")
    expect(late.locator("body")).not_to_contain_text("Bearer")
    visit.excuse("401")


def test_a_players_link_is_replaced_only_after_a_yes_and_a_dispute_is_signed_by_name(room, visit):
    table = room.manager.open()
    table.do("start_hand")
    (ana,) = [player for player in table.players.values() if player.get("/api/me")["player"] == "Ana"]
    token = room.manager.invite("dealer", label="Carla Ruiz").token
    page = visit(f"{room.server.url}/console#session={table.id}&token={token}", locale="es-AR")
    expect(page.locator(".live")).to_be_visible()
    page.evaluate("() => { window.confirm = (question) => { window.asked = question; return window.answer; }; }")
    press(page, "Enlace nuevo: Ana")
    assert "deja de servir" in page.evaluate("window.asked")

    press(page, "Abrir disputa")
    expect(page.get_by_label("Tu nombre")).to_have_value("Carla Ruiz")
    page.get_by_label("Qué se disputa").fill("Reclamo")
    press(page, "Abrir la disputa")
    expect(page.locator(".toast")).to_contain_text("Quedó abierta")
    (dispute,) = room.manager.get(f"{table.path}/dispute-sheet", lang="es")["disputes"]
    assert dispute["steps"][0].startswith("Abierta por Carla Ruiz (tallador) el ")

    ana.get("/api/me")
    page.evaluate("window.answer = true")
    press(page, "Enlace nuevo: Ana")
    expect(page.get_by_role("dialog", name="Enlace para Ana")).to_be_visible()
    ana.get("/api/me", expect=401)
