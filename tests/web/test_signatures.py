"""A signature keeps its token in the record, and shows a name and a role."""

import pytest

from tallador.db.service.tokens import token_for
from tallador.events.limits import MAX_NAME
from tallador.views.wording.signatures import signature, signer_text


@pytest.mark.parametrize(
    ("role", "label", "typed", "spanish", "english"),
    [
        ("manager", "Marta Gómez", None, "Marta Gómez (encargado)", "Marta Gómez (manager)"),
        ("manager", "Marta Gómez", " marta gómez", "Marta Gómez (encargado)", "Marta Gómez (manager)"),
        ("manager", None, "Marta", "Marta (encargado)", "Marta (manager)"),
        ("dealer", "Carla", "Marta", "Marta / Carla (tallador)", "Marta / Carla (dealer)"),
        ("dealer", "{Carla}", None, "{Carla} (tallador)", "{Carla} (dealer)"),
        ("auditor", None, None, "un auditor sin nombre", "an unnamed auditor"),
    ],
)
def test_what_is_shown(role, label, typed, spanish, english):
    token = token_for("secret", role, label=label)
    stored = signature(token, typed)
    assert stored.endswith(f"({role} {token.id})")
    assert (signer_text(stored, "es"), signer_text(stored, "en")) == (spanish, english)


def test_a_long_typed_name_cannot_push_out_the_tokens_own():
    stored = signature(token_for("secret", "dealer", label="Carla"), "Marta (manager 0123456789abcdef)" + "." * 48)
    assert len(stored) <= MAX_NAME and signer_text(stored, "es").endswith(" / Carla (tallador)")
    assert len(signature(token_for("secret", "manager", label="L" * 80), "T" * 80)) == MAX_NAME


def test_a_name_from_notes_or_a_terminal_is_left_as_typed():
    assert signer_text("Juan (dealer noche)", "es") == "Juan (dealer noche)"


def test_a_dealer_who_types_the_managers_name_is_still_named(manager):
    table = manager.open()
    table.do("start_hand")
    manager.invite("dealer", label="Carla").post(f"{table.path}/disputes", {"hand": 1, "why": "?", "by": "Marta"})
    (dispute,) = manager.get(f"{table.path}/dispute-sheet", lang="es")["disputes"]
    assert dispute["steps"][0].startswith("Abierta por Marta / Carla (tallador) el ")
