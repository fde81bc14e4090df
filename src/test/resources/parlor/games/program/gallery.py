"""Shows whatever board its second seat sends, and asks the first with the options sent beside it."""

import json
import sys
from typing import Any

Json = dict[str, Any]
SHOW: Json = {"type": "show", "board": [], "options": []}
GAME: Json = {"title": "Gallery", "actions": [SHOW, {"type": "play", "said": "this"}]}


def accept(state: Json, events: list[Json]) -> Json:
    asks = [{"seat": 1, "prompt": "{1} to show a board", "options": [SHOW]}]
    if state["options"]:
        options = [{"type": "play", **option} for option in state["options"]]
        asks = [{"seat": 0, "prompt": "{0} to play", "options": options}]
    view = {"board_data": state["board"]} if state["board"] else {}
    status = {"turn": 1, "asks": asks}
    return {"state": state, "events": events, "status": status, "views": {"public": view}}


def answer(request: Json) -> Json:
    if request["type"] == "describe":
        return GAME
    if request["type"] == "start":
        return accept(SHOW, [])
    action = request["action"]
    if action["type"] == "show":
        return accept(action, [{"kind": "action", "line": "{1} shows a board"}])
    return accept(request["state"], [{"kind": "action", "line": f"{{0}} plays {action['said']}."}])


if __name__ == "__main__":
    for text in sys.stdin:
        asked = json.loads(text)
        print(json.dumps({"id": asked["id"], **answer(asked)}), flush=True)
