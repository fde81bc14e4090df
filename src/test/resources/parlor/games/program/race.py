"""A game for tests: seats take 1 to 3 from a pile of 13, and whoever takes the last one wins.

The first argument is what it hides from the start, as an action's "hide" is from that move on. The
second is a folder, where each run adds its id to "pids" and each "random" to a file of that name.
While "exit" or "hang" exists there, any run but the first does that at an action.
"""

import json
import os
import pathlib
import sys
import time
from typing import Any

Json = dict[str, Any]
HIDE, FOLDER = sys.argv[1], pathlib.Path(sys.argv[2])
GAME: Json = {"title": "Race", "max_seats": 3, "actions": [{"type": "take", "take": 1, "hide": ""}]}


def accept(state: Json, event: Json, random: str) -> Json:
    hide, seats, mover = state["hide"], state["seats"], state["turn"] % state["seats"]
    options = [{"type": "take", "take": take} for take in (1, 2, 3) if take <= state["pile"]]
    asked = [mover, (mover + 1) % seats] if hide == "both" else [mover]
    status: Json = {"asks": [{"seat": s, "prompt": "Take", "options": options} for s in asked]}
    if state["pile"] == 0:
        status = {"over": True, "winner": (mover - 1) % seats}
    seen = {} if hide == "sealed" else {"pile": state["pile"]}
    views = {"public": seen, "all": state if hide == "all" else seen}
    extra = {"seats": [seen] * seats} if hide == "seats" else {}
    if hide == "only":
        event["only"] = [0]
    if hide == "sealed":
        event = {"kind": "taken", "line": "Some are taken"}
    if hide in ("coin", "declared-seed"):
        state["coin"] = int(random, 16) % 2 if hide == "coin" else random
    if hide == "late" and state["pile"] < 4:
        state["deck"] = random
    return {"state": state, "events": [event], "status": {"turn": 1, **status},
            "views": {**views, **extra}}


def answer(request: Json) -> Json:
    if request["type"] == "describe":
        return {**GAME, "hides_nothing": HIDE.startswith("declared")}
    random = request["random"]
    print(random, file=randoms, flush=True)
    if request["type"] == "start":
        state: Json = {"pile": 13, "turn": 0, "seats": request["seats"], "hide": HIDE}
        return accept(state, {"kind": "begun", "line": "Go"}, random)
    state = request["state"]
    if request["type"] == "draw":
        state["pile"] += int(random, 16) % 2
        return accept(state, {"kind": "tossed", "line": f"{state['pile']} are left"}, random)
    if not IS_FIRST and (FOLDER / "exit").exists():
        sys.exit("told to exit")
    if not IS_FIRST and (FOLDER / "hang").exists():
        (FOLDER / "hanging").touch()
        time.sleep(60)
    state["hide"] = request["action"].get("hide", state["hide"])
    state["pile"] -= request["action"]["take"]
    state["turn"] += 1
    reply = accept(state, {"kind": "action", "line": "Taken"}, random)
    if HIDE == "declared-tosses" and state["pile"] > 3:
        reply["status"] = {"turn": 1, "chance": True}
    return reply


IS_FIRST = not (FOLDER / "pids").exists()
with (FOLDER / "pids").open("a") as pids:
    print(os.getpid(), file=pids)
with (FOLDER / str(os.getpid())).open("w") as randoms:
    for text in sys.stdin:
        asked = json.loads(text)
        print(json.dumps({"id": asked["id"], **answer(asked)}), flush=True)
