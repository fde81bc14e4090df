"""A game for Parlor. It reads one JSON request a line, and prints one reply a line.

It keeps nothing between requests: each brings the state that an earlier reply returned.
Print anything else to stderr, and take any chance from random.Random(request["random"]).
"""

import json
import sys
from typing import Any

Json = dict[str, Any]

TITLE = "New game"
SIZE = 5
NEEDED = 4
RULES = f"""Take turns to mark a cell. **{NEEDED} in a line** win: across, up or on a slant.

A full board is a draw."""
MARKS = "xo"
PIECES = {
    "x": {"shape": "cross", "color": "red", "seat": 0},
    "o": {"shape": "ring", "color": "blue", "seat": 1},
}
# The board calls its cells a1, b1 and so on, from the top left.
CELLS = {f"{chr(ord('a') + x)}{y + 1}": (x, y) for y in range(SIZE) for x in range(SIZE)}


def start() -> Json:
    """The state is any JSON, and no player sees it."""
    return {"rows": ["." * SIZE] * SIZE, "turn": 1, "last": [], "won": []}


def free_cells(state: Json) -> list[str]:
    return [name for name, (x, y) in CELLS.items() if state["rows"][y][x] == "."]


def winning_line(rows: list[str], mark: str) -> list[str]:
    own = {(x, y): name for name, (x, y) in CELLS.items() if rows[y][x] == mark}
    for x, y in own:
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
            line = [(x + n * dx, y + n * dy) for n in range(NEEDED)]
            if all(place in own for place in line):
                return [own[place] for place in line]
    return []


def act(state: Json, seat: int, action: Json) -> Json:
    """A field of an action holds whatever the player sent, so check it."""
    cell = action.get("cell")
    if cell not in free_cells(state):
        return {"refused": "Name a free cell, such as " + free_cells(state)[0] + "."}
    x, y = CELLS[str(cell)]
    rows = list(state["rows"])
    rows[y] = rows[y][:x] + MARKS[seat] + rows[y][x + 1:]
    won = winning_line(rows, MARKS[seat])
    after = {"rows": rows, "turn": state["turn"] + 1, "last": [cell], "won": won}
    # In a line or a prompt, {0} stands for the name of seat 0.
    return accept(after, [{"kind": "action", "line": f"{{{seat}}} marks {cell}"}])


def status(state: Json) -> Json:
    """Who is asked, or how the match has ended. An option's "cell" plays it on the board."""
    turn = state["turn"]
    mover = (turn - 1) % 2
    options = [{"type": "mark", "cell": cell} for cell in free_cells(state)]
    if state["won"]:
        return {"turn": turn, "over": True, "winner": 1 - mover}
    if not options:
        return {"turn": turn, "over": True}
    ask = {"seat": mover, "prompt": f"{{{mover}}} to mark a cell", "options": options}
    return {"turn": turn, "asks": [ask]}


def view(state: Json) -> Json:
    """What everyone may know. Bots read the fields, and people see the board."""
    rows, last, won = state["rows"], state["last"], state["won"]
    grid = {"kind": "grid", "cells": rows, "pieces": PIECES, "last": last, "highlight": won}
    return {"rows": rows, "last": last, "won": won, "board_data": [grid]}


def accept(state: Json, events: list[Json]) -> Json:
    return {"state": state, "events": events, "status": status(state), "views": {"public": view(state)}}


def answer(request: Json) -> Json:
    if request["type"] == "describe":
        actions = [{"type": "mark", "cell": "c3"}]
        return {"title": TITLE, "rules": RULES, "actions": actions, "sample": view(start())}
    if request["type"] == "start":
        return accept(start(), [])
    return act(request["state"], request["seat"], request["action"])


if __name__ == "__main__":
    for text in sys.stdin.buffer:
        asked = json.loads(text)
        print(json.dumps({"id": asked["id"], **answer(asked)}), flush=True)
