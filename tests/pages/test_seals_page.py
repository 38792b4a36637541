"""Sealing and verifying with no terminal. The files are the same as the command line's."""

from playwright.sync_api import expect

from support.browser import check_looks, press
from support.meddling import meddle


def downloaded(page, button):
    with page.expect_download() as coming:
        press(page, button)
    coming.value.save_as(coming.value.suggested_filename)
    return coming.value.suggested_filename


def test_a_manager_makes_a_key_and_seals_and_an_auditor_checks(room, visit, cli):
    tables = [room.manager.open(players=0, name=f"Mesa {number}") for number in range(26)]  # More than one request's.
    page = visit(room.link("/seals"), locale="es-AR")
    page.get_by_text("Si la sala todavía no tiene clave").click()
    press(page, "Crear una clave")
    secret, shared = (downloaded(page, f"Guardar la clave {kind}") for kind in ("privada", "pública"))
    press(page, "Cerrar")
    page.get_by_label("Clave privada").set_input_files(shared)
    press(page, "Sellar la sala")
    expect(page.get_by_role("alert")).to_contain_text("no es la clave privada")
    page.get_by_label("Clave privada").set_input_files(secret)
    seal = downloaded(page, "Sellar la sala")
    expect(page.locator(".notice.right")).to_contain_text("26 sesiones y 0 disputas")
    assert cli("verify --seal", seal, "--key", shared, "--db", room.db).code == 0
    assert cli("seal last -o one.seal --key", secret, "--db", room.db).code == cli("seal --new-key other.key").code == 0

    page = visit(room.link("/seals", "auditor"), locale="es-AR")

    def check(seal, key):
        page.get_by_label("Un sello anterior").set_input_files(seal)
        page.get_by_label("Clave pública").set_input_files(key)
        press(page, "Comprobar")
        return expect(page.locator(".seals [role=status]"))

    check([], []).to_contain_text("El registro está íntegro: 26 sesionesSin un sello")
    expect(page.get_by_role("button", name="Sellar la sala")).to_have_count(0)
    check("one.seal", []).to_contain_text("NO se comprobó de quién es la clave")
    check(seal, "other.pub").to_contain_text("no es la que indicaste")
    check(seal, shared).to_contain_text("El registro está íntegro: 26 sesionesEl sello de la sala cubre 26 sesiones")
    meddle(room.db, "UPDATE live_tables SET name = 'Otra' WHERE session = :id", id=tables[-1].id)
    check(seal, shared).to_contain_text(f"La comprobación fallóLa sesión {tables[-1].id} está rota")
    check_looks(page)


def test_only_those_who_may_read_the_whole_room_check_it_and_only_a_manager_seals(room):
    table, key = room.manager.open(players=0), {"key": "0" * 64}
    for caller in (room.manager.invite("dealer"), room.manager.invite("auditor", session=table.id)):
        caller.get("/api/room/checks", 403)
        caller.send("POST", "/api/room/seal-checks", expect=403, content=b"{}")
    room.manager.invite("auditor").send("POST", "/api/room/statement", expect=403, params=key)
    for content in (b"", b"\xff\x00", b"hello"):
        room.manager.send("POST", "/api/room/seal-checks", expect=422, content=content)
