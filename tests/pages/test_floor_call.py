"""One hand on a tablet, in Spanish, at blinds of 500/1.000, with the floor called four times."""

from playwright.sync_api import expect

from support.browser import check_looks, press

SMALL_TARGETS = """(within) => [...document.querySelectorAll(`${within} :is(button, summary, .tick)`)]
  .filter((target) => target.checkVisibility({ visibilityProperty: true }))
  .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
  .map((target) => target.outerHTML)"""


def tap(page, *names):
    for name in names:
        assert page.evaluate(SMALL_TARGETS, "dialog") == []
        page.locator("dialog").get_by_role("button", name=name).first.tap()


def play(page, *names):
    for name in names:
        version = page.locator(".live").get_attribute("data-version")
        assert page.evaluate(SMALL_TARGETS, ".controls") == []
        press(page, name)
        expect(page.locator(".live")).not_to_have_attribute("data-version", version)


def call_the_floor(page, *answers):
    press(page, "Llamar al jefe de sala")
    tap(page, *answers)


def test_a_dealer_calls_the_floor_and_the_hand_goes_on(room, visit):
    page = visit(room.link("/console", "dealer"), width=1024, locale="es-AR", has_touch=True)
    page.get_by_label("Reglamento", exact=False).first.select_option("caba")
    for label, typed in {
        "Ciega chica": "500",
        "Ciega grande": "1.000",
        "Ficha mínima": "500",
        "Comisión, %": "5",
    }.items():
        page.get_by_label(label).fill(typed)
    press(page, "Abrir la mesa")
    expect(page.locator(".live")).to_be_visible()
    session = page.url.partition("session=")[2]
    for seat, (player, chips) in enumerate({"Ana": 50_000, "Beto": 50_000, "Caro": 50_000, "Dani": 11_500}.items(), 1):
        room.manager.post(
            f"/api/sessions/{session}/commands", {"do": "seat", "player": player, "seat": seat, "chips": chips}
        )
    expect(page.locator(".players")).to_contain_text("Dani")
    controls, read_out = page.locator(".controls"), page.locator(".read-out")

    page.get_by_label("Primer botón").select_option("2")
    play(page, "Empezar la primera mano", "Deshacer")
    page.get_by_label("Primer botón").select_option("1")
    play(page, "Empezar la primera mano", "Repartidas boca abajo")
    press(page, "Una ficha más")
    expect(controls).to_contain_text("Subir a 2.500")

    call_the_floor(page, "Fuera de turno", "Atrás", "Fichas o palabras", "No dijo nada", "10.000")
    expect(page.get_by_role("button", name="5.000", exact=True)).to_be_disabled()  # Dani has 11.500.
    check_looks(page, [768])
    tap(page, "Seguir", "Un solo movimiento", "Ver qué corresponde")
    expect(read_out).to_contain_text("Dani solo iguala, y queda en 1.000. Se le devuelven 9.000.")
    expect(read_out).to_contain_text("Convención de la casa, no texto de un reglamento · TDA 2024, 44")
    play(page, "Aplicar la decisión")

    call_the_floor(page, "Fuera de turno", "Beto", "Igualar", "Nadie más", "Ver qué corresponde")
    expect(read_out).to_contain_text("El turno vuelve a Ana")
    play(page, "Aplicar la decisión", "Igualar 1.000")
    expect(page.locator(".ruled")).to_contain_text("la jugada adelantada vale: Beto iguala")

    call_the_floor(page, "Carta adelantada", "2 de picas", "3 de picas", "4 de picas", "Seguir", "Ver qué corresponde")
    expect(read_out).to_contain_text("Se levanta el flop")
    play(page, "Aplicar la decisión", "Pasar")
    expect(controls).to_contain_text("no quemes otra carta")
    page.get_by_role("textbox", name="Cartas").fill("2s 7d 9h")
    play(page, "Poner en la mesa")
    press(page, "All-in")
    play(page, "Apostar 49.000")

    call_the_floor(page, "Fichas o palabras", "«Paso»", "No puso fichas", "Ver qué corresponde")
    expect(controls).to_contain_text("Lo decide un encargado")
    floor = visit(room.link("/console", fragment=f"session={session}"), width=768, locale="es-AR", has_touch=True)
    floor.get_by_label("Caro solo iguala").check()
    floor.get_by_label("Quién decide").fill("Marta")
    floor.get_by_label("Motivo").fill("No vio la apuesta")
    check_looks(floor, [768])
    play(floor, "Aplicar la decisión")
    expect(page.locator(".ruled")).to_contain_text("Marta (encargado): No vio la apuesta")

    play(page, "Igualar 10.500", "Retirarse", *["No vi las cartas"] * 3)
    for card in ("Js", "3s"):
        page.get_by_role("textbox", name="Cartas").fill(card)
        play(page, "Poner en la mesa")
    main, side = page.locator(".winners").all()
    main.get_by_label("Dani").check()
    press(page, "Pagar el pozo")
    expect(page.get_by_role("alert")).to_contain_text("marcá quién lo ganó")
    for name in ("Beto", "Caro"):
        side.get_by_label(name).check()
    expect(page.locator(".share:not(:empty)")).to_have_text(["34.000", "37.000", "36.500"])
    play(page, "Pagar el pozo")
    stacks = [seat["stack"] for seat in room.manager.get(f"/api/sessions/{session}")["seats"]]
    assert stacks == [49_000, 37_000, 36_500, 34_000]
