"""A projection of your own: how often each card is dealt to a player. Run again, it reads only what is new."""

import json
from collections import Counter
from pathlib import Path

import tallador

saved = Path("cards.json")
last, counts = json.loads(saved.read_text()) if saved.exists() else (None, {})
dealt: Counter[str] = Counter(counts)
for position, event in tallador.follow(last):
    if event.type == "hole_card_dealt":
        dealt[event.fields["card"]] += 1
    last = position
saved.write_text(json.dumps([last, dealt]))  # Together, so that no event can be lost or counted twice.
print(dealt.most_common(5))
