"""Othello, as a game program with a board."""

import json
import sys
from typing import Any

Json = dict[str, Any]
RULES = """Place a disc so that it traps a line of the other colour, and those discs turn over.

- A line runs across, up or on a slant, and ends in another disc of yours.
- Black begins. Whoever has no move is skipped.
- When neither can move, **the most discs win**."""
DISCS = "xo"
PIECES = {"x": {"color": "black", "seat": 0}, "o": {"color": "white", "seat": 1}}
NAMES = [f"{column}{row}" for row in range(1, 9) for column in "abcdefgh"]
START: Json = {"cells": f"{'.' * 27}ox......xo{'.' * 27}", "mover": 0, "turn": 1, "last": []}
# For each cell, the cells in each direction, nearest first.
RAYS = [
    [[(y + n * dy) * 8 + x + n * dx for n in range(1, 8)
      if 0 <= x + n * dx < 8 and 0 <= y + n * dy < 8]
     for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    for y in range(8) for x in range(8)
]


def trapped(cells: str, cell: int, seat: int) -> list[int]:
    found: list[int] = []
    for ray in RAYS[cell]:
        for length, other in enumerate(ray):
            if cells[other] != DISCS[1 - seat]:
                if length and cells[other] == DISCS[seat]:
                    found += ray[:length]
                break
    return found


def moves(cells: str, seat: int) -> list[str]:
    return [NAMES[n] for n, disc in enumerate(cells) if disc == "." and trapped(cells, n, seat)]


def view(state: Json) -> Json:
    rows = [state["cells"][n:n + 8] for n in range(0, 64, 8)]
    discs = [state["cells"].count(disc) for disc in DISCS]
    return {"rows": rows, "last": state["last"], "discs": discs, "board_data": [
        {"kind": "grid", "style": "green", "cells": rows, "pieces": PIECES, "last": state["last"]},
        {"kind": "scores", "label": "Discs", "scores": discs},
    ]}


def accept(state: Json, events: list[Json]) -> Json:
    seen = view(state)
    status: Json = {"turn": state["turn"], "over": True, "scores": seen["discs"]}
    for seat in (state["mover"], 1 - state["mover"]):
        if options := [{"type": "place", "cell": name} for name in moves(state["cells"], seat)]:
            ask = {"seat": seat, "prompt": f"{{{seat}}} to place a disc", "options": options}
            status = {"turn": state["turn"], "asks": [ask]}
            break
    return {"state": state, "events": events, "status": status, "views": {"public": seen}}


def place(state: Json, seat: int, name: object) -> Json:
    cells, cell = state["cells"], NAMES.index(str(name)) if name in NAMES else None
    if cell is None or cells[cell] != "." or not (turned := trapped(cells, cell, seat)):
        return {"refused": f"A disc must trap another. Play {', '.join(moves(cells, seat))}."}
    cells = "".join(DISCS[seat] if n == cell or n in turned else c for n, c in enumerate(cells))
    after = {"cells": cells, "mover": 1 - seat, "turn": state["turn"] + 1, "last": [name]}
    line = f"{{{seat}}} plays {name} and turns {len(turned)}"
    return accept(after, [{"kind": "action", "line": line}])


def answer(request: Json) -> Json:
    if request["type"] == "describe":
        return {"title": "Othello", "rules": RULES, "sides": ["Black", "White"],
                "actions": [{"type": "place", "cell": "d3"}], "sample": view(START)}
    if request["type"] == "start":
        return accept(START, [])
    return place(request["state"], request["seat"], request["action"].get("cell"))


if __name__ == "__main__":
    for text in sys.stdin:
        asked = json.loads(text)
        print(json.dumps({"id": asked["id"], **answer(asked)}), flush=True)
