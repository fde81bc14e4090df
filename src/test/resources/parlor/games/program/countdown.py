"""A game for tests: seats take 1 or 2 from a pile. The first argument plants a fault.

An action's "trick" makes the program misbehave on that request or, if it is a JSON object, replaces
fields of the reply. The second argument is a folder: "pids" there gets a line for each run, and
while "broken" exists the program does not start.
"""

import json
import os
import pathlib
import sys
import time
from typing import Any

Json = dict[str, Any]
FAULT, FOLDER = sys.argv[1], pathlib.Path(sys.argv[2])
refusals = answers = 0


def play_trick(trick: str) -> None:
    if trick.endswith("-once"):
        if (FOLDER / trick).exists():
            return
        (FOLDER / trick).touch()
    if trick.startswith("exit"):
        sys.exit("told to exit \x1b[31m")
    if trick.startswith("hang"):
        (FOLDER / "hanging").touch()
        time.sleep(60)
    if trick.startswith("babble"):
        print("debugging", flush=True)
    if trick.startswith("flood"):
        print("x" * 2_000_000, flush=True)


def act(state: Json, seat: int, action: Json) -> Json:
    global refusals, answers
    play_trick(str(action.get("trick")))
    take = action.get("take")
    if FAULT == "trusts-input":
        take = int(action["take"])
    if take not in (1, 2) or (FAULT == "refuses-option" and take == 2 and state["pile"] <= 6):
        refusals += 1
        changed = {"state": {**state, "pile": 0}} if FAULT == "refusal-returns-state" else {}
        return {"refused": f"Take 1 or 2, not {take}.", **changed}
    answers += 1
    state["pile"] -= 0 if FAULT == "endless" else int(take)
    state["drift"] = {"differs": answers, "refusal-counts": refusals}.get(FAULT, 0)
    state["mover"] = seat + 1
    events: list[Json] = [{"kind": "action", "line": f"{{{seat}}} takes {take}"}]
    if FAULT == "malformed" and state["pile"] <= 6:
        events[0]["seat"] = "first"
    trick = str(action.get("trick"))
    replaced = json.loads(trick) if trick.startswith('{"') else {}
    return {**accept(state, events, seat), **replaced}


def accept(state: Json, events: list[Json], last: int = 0) -> Json:
    mover = min(state["in"], key=lambda seat: (seat < state["mover"], seat))
    options = [{"type": "take", "take": take} for take in (1, 2)]
    ask = {"seat": mover, "prompt": f"{{{mover}}} to take", "options": options}
    status: Json = {"asks": [ask]} if state["pile"] > 0 else {"over": True, "winner": last}
    if FAULT == "contradicts" and state["pile"] <= 0:
        status["scores"] = [int(seat != last) for seat in state["in"]]
    views = {"public": {"pile": state["pile"]}}
    return {"state": state, "events": events, "status": {"turn": 1, **status}, "views": views}


def answer(request: Json) -> Json:
    if request["type"] == "describe":
        example = {"type": "take", "take": 1, "trick": ""}
        return {"title": "Countdown", "max_seats": 4, "actions": [example]}
    if request["type"] == "start":
        seats = [seat for seat in range(request["seats"]) if seat not in request["out"]]
        return accept({"pile": 10, "in": seats, "mover": 0}, [])
    state = request["state"]
    if request["type"] == "draw":
        return accept(state, [{"kind": "drawn", "line": request["random"]}])
    if request["type"] == "left":
        state["in"] = [seat for seat in state["in"] if seat not in request["left"]]
        return accept(state, [])
    return act(state, request["seat"], request["action"])


with (FOLDER / "pids").open("a") as pids:
    print(os.getpid(), file=pids)
if (FOLDER / "broken").exists():
    sys.exit("broken on purpose")
for text in sys.stdin:
    asked = json.loads(text)
    print(json.dumps({"id": asked["id"], **answer(asked)}), flush=True)
