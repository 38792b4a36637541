"""Plays a whole PBA session over HTTP, to its extra hand, and has it audited. It needs only Python.

    tallador serve
    tallador token --role manager          # in another window: the token is what follows `token=`
    python examples/http_client.py http://127.0.0.1:8000 TOKEN [SECONDS]

The table's clock runs fast, so that its two hours pass in SECONDS (20 by default).
"""

import json
import random
import sys
import time
import uuid
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

ATTEMPTS = 30


def call(url: str, token: str, body: dict[str, Any] | None = None) -> Any:
    """Every attempt carries the same key, so a command counts once even if its answer was lost."""
    headers = {
        "Authorization": f"Bearer {token}",
        "Content-Type": "application/json",
        "Idempotency-Key": uuid.uuid4().hex,
    }
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    for _ in range(ATTEMPTS):
        try:
            with urlopen(request, timeout=30) as response:
                return json.load(response)
        except HTTPError as refusal:
            if refusal.code not in (429, 502, 503):
                sys.exit(f"{refusal.code}: {json.load(refusal)['detail']}")
        except OSError:
            pass  # The server may be restarting.
        time.sleep(1)
    sys.exit(f"{url} does not answer.")


def choose(cards: list[str], ask: dict[str, Any]) -> dict[str, Any]:
    """Raises with a pair now and then, and calls with a high card or when it is cheap."""
    ranks = [card[0] for card in cards]
    if ranks[0] == ranks[1] and ask["min_raise_to"] and random.random() < 0.4:
        return {"move": ask["moves"][-1], "to": ask["min_raise_to"]}
    if "check" in ask["moves"]:
        return {"move": "check"}
    return {"move": "call" if ask["to_call"] <= 2 or set(ranks) & set("AKQ") else "fold"}


def play(server: str, manager: str, seconds: int) -> str:
    opening = {"rulebook": "pba", "clock_speed": 7200 // seconds, "terms": {"seat_fee": 10}}
    table = f"{server}/api/sessions/{call(f'{server}/api/sessions', manager, opening)['id']}"
    commands, tokens = f"{table}/commands", {}
    for player in ("North", "East", "South"):
        invite = call(commands, manager, {"do": "seat", "player": player, "chips": 200})["invite"]
        tokens[invite["seat"]] = invite["token"]
    state = call(commands, manager, {"do": "seat", "player": "West", "style": "loose"})["state"]

    while state["clock"]["end_reason"] is None:
        waiting_for, seat = state["ask"]["waiting_for"], state["ask"]["to_act"]
        if waiting_for == "move":
            mine = call(table, tokens[seat])  # Only the seat's own token shows its cards.
            cards = next(each["cards"] for each in mine["seats"] if each["seat"] == seat)
            done = call(commands, tokens[seat], {"do": "act", **choose(cards, mine["ask"])})
        elif waiting_for == "rebuy":
            seat = next(each["seat"] for each in state["seats"] if not each["stack"])
            done = call(commands, tokens[seat], {"do": "buy", "chips": 200})
        else:
            done = call(commands, manager, {"do": "start_hand"})
        state = done["state"]

    verdicts = sorted({hand["verdict"] for hand in call(f"{table}/audit", manager)["hands"]})
    hands, extra = state["hand"], state["clock"]["extra_hand"]
    return f"Session {state['id']}: {hands} hands, extra hand {extra}, audit {', '.join(verdicts)}."


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    print(play(sys.argv[1].rstrip("/"), sys.argv[2], max(2, min(7200, int(sys.argv[3]))) if sys.argv[3:] else 20))
