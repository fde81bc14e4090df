"""Trumps: a card game for three to five, with hidden hands and a score for everyone."""

import json
import random
import sys
from typing import Any

Json = dict[str, Any]
RULES = """Take as many tricks as you can with your seven cards. The card that is turned up
names the trump suit.

1. Each in turn plays a card, and **must follow the suit** of the first if they can.
2. The highest trump takes the trick, or else the highest card of the first suit. Aces are high.
3. Whoever takes a trick begins the next."""
DECK = [f"{rank}{suit}" for suit in "CDSH" for rank in [*range(2, 11), *"JQKA"]]


def deal(seats: int, out: list[int], seed: str) -> Json:
    deck = random.Random(seed).sample(DECK, len(DECK))
    hands = [[] if seat in out else sorted(deck[seat::seats][:7], key=DECK.index)
             for seat in range(seats)]
    return {"hands": hands, "trump": deck[-1], "trick": [], "last": [], "tricks": [0] * seats,
            "mover": 0, "turn": 1}


def playable(state: Json) -> list[str]:
    hand: list[str] = state["hands"][state["mover"]]
    return [card for card in hand if state["trick"] and card[-1] == state["trick"][0][1][-1]] or hand


def advance(state: Json) -> list[Json]:
    """Finds who is to play, and gives the trick away once everyone has."""
    hands, trick = state["hands"], state["trick"]
    order = [(state["mover"] + n) % len(hands) for n in range(len(hands))]
    if due := [seat for seat in order if hands[seat] and seat not in dict(trick)]:
        state["mover"] = due[0]
        return []
    suits = (state["trump"][-1], trick[0][1][-1])
    taker, _ = max(trick, key=lambda play: ([play[1][-1] == s for s in suits], DECK.index(play[1])))
    state["tricks"][taker] += 1
    state.update(trick=[], last=trick, mover=taker)
    return [{"kind": "trick", "seat": taker, "line": f"{{{taker}}} takes the trick"}]


def view(state: Json, known: list[int]) -> Json:
    hands = [hand if seat in known else [None] * len(hand)
             for seat, hand in enumerate(state["hands"])]
    label, plays = ("Trick", state["trick"]) if state["trick"] else ("Last trick", state["last"])
    shown = [{"kind": "cards", "seat": seat, "cards": hands[seat],
              "layout": "row" if seat in known else "pile"} for seat in range(len(hands))]
    return {**state, "hands": hands, "board_data": [
        *(hand for hand in shown if hand["seat"] not in known),
        {"kind": "cards", "label": "Trumps", "cards": [state["trump"]]},
        {"kind": "cards", "label": label if plays else "Trick",
         "cards": [{"name": card, "caption": f"{{{seat}}}"} for seat, card in plays]},
        *(hand for hand in shown if hand["seat"] in known),
        {"kind": "scores", "label": "Tricks", "scores": state["tricks"]},
    ]}


def accept(state: Json, events: list[Json]) -> Json:
    events += advance(state)
    seats, mover = list(range(len(state["hands"]))), state["mover"]
    options = [{"type": "play", "card": card} for card in playable(state)]
    ask = {"seat": mover, "prompt": f"{{{mover}}} to play a card", "options": options}
    status = {"asks": [ask]} if options else {"over": True, "scores": state["tricks"]}
    views = {"public": view(state, []), "seats": [view(state, [seat]) for seat in seats],
             "all": view(state, seats)}
    return {"state": state, "events": events, "status": {"turn": state["turn"], **status},
            "views": views}


def answer(request: Json) -> Json:
    if request["type"] == "describe":
        return {"title": "Trumps", "rules": RULES, "min_seats": 3, "max_seats": 5,
                "actions": [{"type": "play", "card": "QS"}], "sample": view(deal(3, [], ""), [0])}
    if request["type"] == "start":
        return accept(deal(request["seats"], request["out"], request["random"]), [])
    state = request["state"]
    if request["type"] == "left":
        state["trick"] = [play for play in state["trick"] if play[0] not in request["left"]]
        for seat in request["left"]:
            state["hands"][seat] = []
        return accept(state, [])
    seat, card = request["seat"], request["action"].get("card")
    if card not in playable(state):
        return {"refused": f"Play one of {', '.join(playable(state))}."}
    state["hands"][seat].remove(card)
    state["trick"].append([seat, card])
    state["turn"] += 1
    return accept(state, [{"kind": "action", "line": f"{{{seat}}} plays {card}"}])


if __name__ == "__main__":
    for text in sys.stdin:
        asked = json.loads(text)
        print(json.dumps({"id": asked["id"], **answer(asked)}), flush=True)
