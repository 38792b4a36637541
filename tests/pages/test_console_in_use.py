"""The console in a room: in Spanish, at 500/1.000, under fingers, in many tabs and on a network that fails."""

import re
import time

import pytest
from playwright.sync_api import expect

from support.browser import check_looks, press, stop_time

PHONE, UPRIGHT, ON_ITS_SIDE = (390, 720), (768, 950), (1024, 690)  # Tablets, less the browser's own bars.
TERMS = {"small_blind": 500, "big_blind": 1000, "seats": 10}
LOST = "Se perdió la conexión"

OUT_OF_VIEW = """(selectors) => selectors.flatMap((selector) => {
  const found = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const cut = found.filter((each) => each.getBoundingClientRect().bottom > innerHeight);
  return found.length ? cut.map((each) => each.outerHTML) : [`no ${selector}`];
})"""
SMALL = """() => [...document.querySelectorAll("button, a, summary, select, input")]
  .filter((target) => target.checkVisibility({ visibilityProperty: true }))
  .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
  .map((target) => target.outerHTML)"""


def check_in_view(page, sizes, *selectors):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        assert page.evaluate(OUT_OF_VIEW, selectors) == [], (width, height)
        assert page.evaluate(SMALL) == [], (width, height)


def up_to_date(page, table):
    expect(page.locator(".live")).to_have_attribute("data-version", str(table.state()["version"]))


def dealt_to_ten(room, visit):
    """A real table, with Dani to act, and its dealer's tablet."""
    table = room.manager.open("caba", 6, 100_000, kind="recorded", terms=TERMS | {"rake_basis_points": 500})
    for seat, name in enumerate(("Gabi", "Hugo", "Inés", "Juan"), 7):
        table.seat(name, seat=seat, chips=100_000)
    table.do("start_hand", button=1)
    table.do("deal")
    page = visit(room.link("/console", "dealer", f"session={table.id}"), locale="es-AR", has_touch=True)
    up_to_date(page, table)
    return table, page


def folded(table):
    return [seat["player"] for seat in table.state()["seats"] if seat["status"] == "folded"]


def spot_of(page, name):
    box = page.get_by_role("button", name=name, exact=True).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_as_of(page, spot, moment):
    click = {"x": spot[0], "y": spot[1], "button": "left", "clickCount": 1, "timestamp": moment}
    devtools = page.context.new_cdp_session(page)
    for half in ("mousePressed", "mouseReleased"):
        devtools.send("Input.dispatchMouseEvent", click | {"type": half})


def test_a_dealer_sees_the_table_and_every_control_without_scrolling(room, visit):
    table, page = dealt_to_ten(room, visit)
    everywhere = (PHONE, UPRIGHT, ON_ITS_SIDE)
    check_in_view(page, everywhere, ".controls button", ".pot", ".plate")
    expect(page.locator(".terms")).to_contain_text("Ciegas 500/1.000 · Comisión 5%")
    table.call_down()
    up_to_date(page, table)
    check_in_view(page, everywhere, ".deck button", ".controls button")
    press(page, "Llamar al jefe de sala")
    press(page, "Carta repetida en el mazo")
    check_in_view(page, everywhere, "dialog button")
    press(page, "Cerrar")

    press(page, "Deshacer")
    expect(page.locator(".controls")).to_contain_text("Se deshace: Caro (asiento 3) pasa.")
    press(page, "Terminar")
    expect(page.get_by_role("dialog")).to_contain_text(re.compile("todavía está en juego.*A la sesión le quedan 1:5"))


def test_quick_taps_count_and_a_double_tap_does_not(room, visit):
    table, page = dealt_to_ten(room, visit)
    fold, whose = spot_of(page, "Retirarse"), page.locator(".whose")
    tapped_at = time.time()
    tap_as_of(page, fold, tapped_at)
    expect(whose).to_contain_text("Eli")
    expect(page.locator(".just-tapped")).to_have_count(0)
    tap_as_of(page, fold, tapped_at + 0.1)  # A busy tablet hears the second half late.
    stop_time(page)
    for following in ("Fede", "Gabi", "Hugo"):
        page.mouse.click(*fold)
        expect(whose).to_contain_text(following)
        page.clock.run_for(200)
        page.mouse.click(*fold)
        page.clock.run_for(100)
    assert folded(table) == ["Dani", "Eli", "Fede", "Gabi"]

    held = []  # The network is slower than the dealer.
    page.route("**/commands*", lambda route: held.append(route), times=1)
    for wait in (300, 300, 1500, 0):
        page.mouse.click(*fold)
        page.clock.run_for(wait)
    expect(page.locator(".toast")).to_contain_text("El último toque no contó")
    held[0].continue_()
    expect(whose).to_contain_text("Ana")
    assert folded(table)[4:] == ["Hugo", "Inés", "Juan"]


@pytest.mark.parametrize("between", ["tap", "key"])
def test_two_taps_on_one_spot_both_count_when_something_else_was_done_between_them(room, visit, between):
    table, page = dealt_to_ten(room, visit)
    fold, whose = spot_of(page, "Retirarse"), page.locator(".whose")
    tapped_at = time.time()
    tap_as_of(page, fold, tapped_at)
    expect(whose).to_contain_text("Eli")
    if between == "tap":
        tap_as_of(page, (1, 1), tapped_at + 0.05)
    else:
        page.keyboard.press("Shift")
    tap_as_of(page, fold, tapped_at + 0.1)
    expect(whose).to_contain_text("Fede")
    assert folded(table) == ["Dani", "Eli"]


def test_a_press_that_outlasts_the_guard_against_double_taps_counts(room, visit):
    table, page = dealt_to_ten(room, visit)
    fold, whose = spot_of(page, "Retirarse"), page.locator(".whose")
    stop_time(page)
    page.mouse.click(*fold)
    expect(whose).to_contain_text("Eli")
    page.clock.run_for(200)
    page.mouse.down()
    page.clock.run_for(100)
    page.mouse.up()
    expect(whose).to_contain_text("Fede")
    page.clock.run_for(300)
    expect(page.locator(".just-tapped")).to_have_count(0)
    assert folded(table) == ["Dani", "Eli"]


def test_a_cut_shows_within_two_seconds_says_what_was_recorded_and_clears(room, visit):
    table, page = dealt_to_ten(room, visit)
    main, held = page.locator("main"), []
    stop_time(page)

    def wait_for(words):
        for _ in range(200):
            if words in main.inner_text():
                return
            page.clock.run_for(100)
            page.wait_for_timeout(50)
        raise AssertionError(main.inner_text())

    with page.expect_request("**/api/**"):
        page.route("**/api/**", lambda route: held.append(route))  # Nothing answers, and nothing refuses.
    page.clock.run_for(2000)
    assert f"{LOST}. Reintentando…\nTodo lo que ves quedó registrado." in main.inner_text()
    page.mouse.click(*spot_of(page, "Retirarse"))
    expect(main).to_contain_text("«Dani: Retirarse» todavía no está confirmado")
    for route in held:
        route.abort()
    page.unroute_all()
    wait_for("«Dani: Retirarse» quedó registrado.")
    expect(main).not_to_contain_text(LOST)

    page.clock.run_for(300)
    page.route("**/api/**", lambda route: route.abort())
    page.mouse.click(*spot_of(page, "Retirarse"))
    expect(main).to_contain_text("«Eli: Retirarse» todavía no está confirmado")
    table.move("call")
    page.unroute_all()
    wait_for("«Eli: Retirarse» no quedó registrado.")
    expect(page.get_by_role("alert")).to_have_text("Eso no quedó registrado: la mesa ya había avanzado.")
    assert folded(table) == ["Dani"]
    page.clock.resume()
    expect(page.locator(".line-status")).to_be_empty()
    visit.excuse("Failed to load resource")


def test_ten_tabs_in_one_browser_play_and_a_seat_finds_its_table_again(room, visit):
    table = room.manager.open(players=0, terms=TERMS)
    invites = [table.seat(f"Jugador {number}", chips=100_000) for number in range(1, 11)]
    table.do("start_hand")
    first = visit("about:blank", locale="es-AR", has_touch=True)
    browser, tabs = first.context, {}
    for invite in invites:
        tabs[invite["seat"]] = tab = browser.new_page()
        tab.on("pageerror", lambda error: visit.faults.append(error.stack))
        tab.goto(room.server.url + invite["link"])
        up_to_date(tab, table)
    for move in ("Igualar 1.000", "Retirarse"):
        tab = tabs[table.state()["ask"]["to_act"]]
        expect(tab).to_have_title(re.compile("^Tu turno · Jugador"))
        check_in_view(tab, (PHONE, UPRIGHT), ".nearest .card", ".pot", ".board", ".moves button", ".sizes button")
        press(tab, move)
        expect(tab.locator(".whose")).to_contain_text("Habla")
    for each in tabs.values():
        up_to_date(each, table)
    tab.goto(f"{room.server.url}/console#session={'0' * 16}")
    expect(tab.locator("main")).to_contain_text("Tu enlace es para otra mesa.")
    for each in tabs.values():
        each.close()

    first.goto(room.server.url)
    expect(first.locator(".nearest .name")).to_have_text("Jugador 10")
    check_looks(first, [390])


def test_the_form_opens_a_fast_table_names_no_key_and_is_only_for_those_who_may_send_it(room, visit):
    auditor = visit(room.link("/console", "auditor"), locale="es-AR")
    expect(auditor.get_by_role("heading", level=1)).to_have_text("Sesiones")
    page = visit(room.link("/console", "dealer"), locale="es-AR")
    expect(page.get_by_role("button", name="Abrir la mesa")).to_be_visible()
    expect(page.get_by_role("button", name="Cargar el reglamento de la sala")).to_have_count(0)
    clock = page.get_by_role("combobox", name="Reloj")
    expect(clock).to_be_hidden()
    page.get_by_role("radio", name="Reparte Tallador").check()
    clock.select_option("30")
    page.get_by_role("combobox", name="Reglamento").select_option("standard")
    press(page, "Abrir la mesa")
    expect(page.get_by_role("alert")).to_contain_text("Duración, minutos: Una mesa que empieza sola cada mano")
    page.get_by_text("Duración, compras y ajustes").click()
    page.get_by_label("Duración, minutos").fill("0")
    press(page, "Abrir la mesa")
    expect(page.get_by_role("alert")).to_have_text(re.compile(r"^Duración, minutos: [\w ]+ al menos 1\.$"))
    page.get_by_label("Duración, minutos").fill("120")
    press(page, "Abrir la mesa")
    expect(page.locator(".terms")).to_contain_text("Reloj \N{MULTIPLICATION SIGN}30")
    opened = room.manager.get(f"/api/sessions/{page.url.partition('session=')[2]}")["table"]
    assert (opened["clock_speed"], opened["auto_deal"]) == (30, 8 * 30)  # The pause is eight real seconds.

    # A proxy that drops the header gets the service's words for programs.
    page.route("**/api/**", lambda route: route.continue_(headers={"Authorization": ""}))
    expect(page.locator("main")).to_contain_text("Este acceso ya no sirve")
    assert "Bearer" not in page.content()
    visit.excuse("Failed to load resource")


def test_a_card_typed_in_words_is_not_taken_for_another_and_ending_early_gives_the_way_on(room, visit):
    table = room.manager.open("caba", 4, 100_000, kind="recorded", terms=TERMS)
    table.do("start_hand", button=1)
    table.do("deal")
    for seat, move in ((4, "call"), (1, "call"), (2, "call"), (3, "check")):
        table.do("act", seat=seat, move=move)
    page = visit(room.link("/console", "dealer", f"session={table.id}"), locale="es-AR")
    typed = page.get_by_role("textbox", name="Cartas")
    typed.fill("Kd 7c as de corazones")
    assert typed.evaluate("box => box.validationMessage").startswith("Ingresá 3 cartas")
    typed.fill("K♦, 10c y A♥")
    press(page, "Poner en la mesa")
    expect(page.locator(".board [data-card]")).to_have_count(3)
    assert page.locator(".board [data-card]").evaluate_all("all => all.map(c => c.dataset.card)") == ["Kd", "Tc", "Ah"]
    press(page, "Terminar")
    expect(page.get_by_role("dialog")).to_contain_text("cuando quedan menos de 4 jugadores. Si la mesa se levanta")


def test_the_opening_form_asks_only_for_terms_that_count(room, visit):
    page = visit(room.link("/console", "dealer"), locale="es-AR")
    page.get_by_text("Duración, compras").click()
    expect(page.get_by_label("Tope de comisión")).to_have_count(0)
    expect(page.get_by_label("Pausa, segundos")).to_be_hidden()
    page.locator("[name=rulebook]").select_option("caba")
    page.locator("[value=dealt]").check()
    expect(page.get_by_label("Tope de comisión")).to_be_visible()
    expect(page.get_by_label("Pausa, segundos")).to_be_visible()
