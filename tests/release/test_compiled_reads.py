"""The compiled engine remembers where an event's fields lie. It must still read what Python would."""

import pytest

from tallador.events.hand import RakeTaken
from tallador.projections.ledger import Ledger


def test_a_field_is_looked_up_again_once_its_class_has_changed(monkeypatch):
    ledger, rake = Ledger(), RakeTaken(0, 0, 1)
    for _ in range(3):
        ledger.apply(rake)
    monkeypatch.setattr(RakeTaken, "amount", property(lambda _: 10))
    ledger.apply(rake)
    assert ledger.rake == 13
    monkeypatch.delattr(RakeTaken, "amount")
    with pytest.raises(AttributeError):
        ledger.apply(rake)
