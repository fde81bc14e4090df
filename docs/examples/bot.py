#!/usr/bin/env python3
"""A Parlor bot for any game. Replace choose() to make it yours. Needs Python 3.9 and nothing else.

    python3 bot.py                     plays the games that it is given
    python3 bot.py GAME [TEAM/NAME]    first challenges that bot (a house bot if you name none)

PARLOR_URL names the server. Without PARLOR_TOKEN, it signs up and keeps its token in this folder.
"""

from __future__ import annotations

import contextlib
import hashlib
import hmac
import itertools
import json
import os
import random
import re
import secrets
import socket
import struct
import sys
import threading
import time
import traceback
import urllib.request
from collections.abc import Callable, Iterator
from http.client import HTTPException, HTTPResponse
from pathlib import Path
from typing import Any, NoReturn
from urllib.error import HTTPError

Json = dict[str, Any]


def choose(game: str, view: Json, options: list[Json]) -> Json:
    """The action to play. `view` is what this seat may know, and `options` its legal actions."""
    return random.choice(options)


def setting(name: str) -> str:
    """An env file may leave quotes and a carriage return on a value."""
    return os.environ.get(name, "").strip().strip("\"'")


URL = (setting("PARLOR_URL") or "http://127.0.0.1:8080").rstrip("/")
TOKEN_FILE = Path(re.sub(r"\W+", "-", f"{Path(__file__).name} {URL}") + ".token")
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
token = setting("PARLOR_TOKEN")
polling = threading.Event()  # Set once a proxy has held a stream back.


def say(text: str) -> None:
    print(text + "\n", end="", flush=True)


def stop(why: str) -> NoReturn:
    """Ends the whole program, from any thread."""
    print(why, file=sys.stderr, flush=True)
    os._exit(1)


def request(path: str, body: Json | None = None, patience: int = 60) -> HTTPResponse:
    """A POST if there is a body."""
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}"}
    reply: HTTPResponse = OPENER.open(urllib.request.Request(URL + path, data, headers), timeout=patience)
    return reply


def call(path: str, body: Json | None = None) -> tuple[int, Any]:
    """The status and the JSON of a reply. It raises if it is worth trying again."""
    try:
        with request(path, body) as reply:
            status, text = reply.status, reply.read()
    except HTTPError as refusal:
        if refusal.code == 429 or refusal.code >= 500:
            raise
        status, text = refusal.code, refusal.read()
    try:
        return status, json.loads(text or "null")
    except ValueError:
        stop(f"{URL}{path} answers {status}, and not as Parlor does. Is PARLOR_URL right?")


def lines(path: str, greets: bool) -> Iterator[bytes]:
    """A stream's lines, after an empty one that says it is open. A quiet one is opened again.

    It ends if a proxy holds back the headers, or the first line of a stream that greets at once.
    """
    while not polling.is_set():
        heard = False
        try:
            with request(path, patience=5) as stream:
                heard = not greets
                yield b""
                for line in stream:
                    heard = True
                    yield line
            return
        except socket.timeout:
            if not heard and not polling.is_set():
                polling.set()
                print(f"{URL}: streams are held back, as by a proxy. Polling instead.", file=sys.stderr)


def keep_trying(task: Callable[[], bool]) -> None:
    """Runs a task until it returns True, however often the connection fails."""
    last = ""
    while True:
        try:
            if task():
                return
        except (OSError, HTTPException) as failure:
            if isinstance(failure, HTTPError) and failure.code in (401, 403, 404):
                stop(f"{failure.url} answers {failure.code}. Are the address and the token right?")
            if str(failure) != last:
                last = str(failure)
                print(f"{URL}: {failure}. Trying again.", file=sys.stderr)
        time.sleep(0.5)


def turns(tree: Json) -> Iterator[list[str]]:
    """Each path from the root of a Dice Chess move tree to a leaf."""
    for move, rest in tree.items():
        for tail in turns(rest) if rest else [[]]:
            yield [move, *tail]


def roll(reveal: Json, draw: int, skip: int, count: int) -> list[int]:
    """So many dice of a draw, after those of the seats before, sorted, as the seeds give them."""
    given = reveal["clientSeeds"]
    by_seat = given if isinstance(given, list) else [given["white"], given["black"]]
    seeds = [seed.encode() for seed in by_seat]
    prefix = b"".join(struct.pack(">I", len(seed)) + seed for seed in seeds)
    key = bytes.fromhex(reveal["seed"])
    blocks = (hmac.digest(key, prefix + struct.pack(">QI", draw, i), "sha256") for i in itertools.count())
    dice = (x % 6 + 1 for block in blocks for x in block if x < 252)
    return sorted(itertools.islice(dice, skip, skip + count))


class Game:
    """One game, played on a thread of its own."""

    def __init__(self, entry: Json) -> None:
        self.id: str = entry["gameId"]
        self.name: str = entry["game"]
        self.seat: str | int = entry["seat"]
        self.contest: bool = entry["contest"]
        self.commit = ""
        self.rolls: list[tuple[int, list[int]]] = []  # Each draw's dice to skip, and those that we saw.

    def follow(self) -> bool:
        for line in lines(f"/bot/game/stream/{self.id}", greets=True):
            if not line.strip() or not line.endswith(b"\n"):
                continue
            [(kind, message)] = json.loads(line).items()
            if kind == "Snapshot":
                self.resume(message["state"], message["history"])
            elif kind == "DiceRolled":
                self.rolled(message["v"], message["seat"], message)
            elif kind == "EventHappened":
                self.saw(message["event"])
            elif kind == "DecisionAsked":
                self.act(message["v"], message["view"], message["options"] or [])
            elif kind == "GameEnded":
                self.ended(message)
                return True
        return polling.is_set() and self.poll()

    def poll(self) -> bool:
        seen = None
        while True:
            with request(f"/bot/game/{self.id}/snapshot") as reply:
                snapshot = json.loads(reply.read())
            state = snapshot["state"]
            stage = (state["version"], not state.get("decision"), state["status"])
            if stage == seen:
                time.sleep(0.25)
                continue
            seen = stage
            self.resume(state, snapshot["history"])
            if "Ended" in state["status"]:
                self.ended(state | state["status"]["Ended"])
                return True

    def resume(self, state: Json, history: list[Json]) -> None:
        self.commit = self.commit or state["commit"]
        if self.name == "dicechess":
            self.rolls = [(0, sorted(turn["dice"])) for turn in history]
            if state["version"] == 0:
                call(f"/bot/game/{self.id}/seed", {"seed": secrets.token_hex(16)})
            if state["dicePending"]:
                self.rolled(state["version"], state["activeSeat"], state)
        else:
            self.rolls = []
            for event in history:
                self.saw(event)
            if asked := state["decision"]:
                self.act(asked["v"], asked["view"], asked["options"] or [])

    def saw(self, event: Json) -> None:
        if self.name == "liars-dice" and event["kind"] == "dice_rolled" and event["player"] == self.seat:
            self.rolls.append((sum(event["counts"][: event["player"]]), event["dice"]))

    def rolled(self, version: int, seat: str, position: Json) -> None:
        dfen, tree = position["dfen"], position["legalMoves"]
        self.rolls.append((0, ["pnbrqk".index(piece) + 1 for piece in dfen[-3:].lower()]))
        if seat != self.seat:
            return
        if tree is None:
            tree = call(f"/games/{self.id}/moves")[1]["legalMoves"]
        if tree:  # With no legal turn, the server passes for us.
            self.act(version, {"dfen": dfen}, [{"type": "move", "moves": turn} for turn in turns(tree)])

    def act(self, version: int, view: Json, options: list[Json]) -> None:
        # With its version quoted, an action that is sent twice is played once.
        path = f"/bot/game/{self.id}/action"
        action = choose(self.name, view, options)
        status, verdict = call(path, {"action": action, "version": version})
        if status == 202:
            raise OSError("no verdict on a move yet")
        if status == 400 or (status == 409 and verdict["reason"] == "illegal turn"):
            if self.contest:  # A random move would hide the fault in the score.
                print(f"{self.id}: {json.dumps(action)} is refused, so resigning: {verdict}", file=sys.stderr)
                call(f"/bot/game/{self.id}/resign", {})
            else:
                print(f"{self.id}: refused, so playing at random: {verdict}", file=sys.stderr)
                call(path, {"action": random.choice(options), "version": version})

    def ended(self, end: Json) -> None:
        win, ranks = end["over"]["result"].get("Win"), end["over"].get("ranks") or []
        result = "drawn" if win is None else "won" if win["side"] == self.seat else "lost"
        if ranks and ranks[int(self.seat)] > 1:  # Others may share the first place.
            result = "lost"
        report = f"{self.id}: {result} ({end['over']['termination']})"
        while end["seed"] is None:  # A mirror game shows its seeds once its partner has ended.
            time.sleep(1)
            end = call(f"/bot/game/{self.id}")[1]
        fair = hashlib.sha256(bytes.fromhex(end["seed"])).hexdigest() == self.commit
        first = 0
        if self.name == "liars-dice" and self.rolls:  # A game that was restarted skips some draws.
            first = call(f"/api/matches/{self.id}")[1]["steps"][0]["draw"]
        draws = enumerate(self.rolls, first)
        if not fair or any(roll(end, draw, skip, len(dice)) != dice for draw, (skip, dice) in draws):
            stop(f"{report}, but the dice are not those that the server committed to")
        say(report + (f", {len(self.rolls)} rolls verified" if self.rolls else ""))


def sign_in() -> bool:
    global token
    given = bool(setting("PARLOR_TOKEN"))
    if not given and TOKEN_FILE.is_file():
        token = TOKEN_FILE.read_text().strip()
    status, me = call("/bot/account")
    if status == 401 and not given:
        games = ",".join(game["id"] for game in call("/api/games")[1])
        status, me = call(f"/bot/anon?name=starter&games={games}", {})
        if status == 201:
            token = me["token"]
            try:
                TOKEN_FILE.touch(mode=0o600)
                TOKEN_FILE.write_text(token)
            except OSError as failure:
                print(f"The token is not kept, so the next run signs up again: {failure}", file=sys.stderr)
    if status >= 300:
        stop(f"{URL} answers {status}: {me or 'it does not know PARLOR_TOKEN'}")
    say(f"Playing as {me['team']}/{me['name']} at {URL}. Ctrl-C stops.")
    return True


def house_bot(game: str) -> str:
    """house/greedy, unless the game has only others."""
    bots: list[str] = next((each["house_bots"] for each in call("/api/games")[1] if each["id"] == game), [])
    return bots[0] if bots and "house/greedy" not in bots else "house/greedy"


def challenge(game: str, opponent: str = "") -> bool:
    team, _, name = (opponent or house_bot(game)).partition("/")
    status, reply = call("/bot/challenge", {"team": team, "name": name, "game": game})
    if status != 201:
        stop(str(reply))
    return True


def main() -> None:
    playing: set[str] = set()

    def listen() -> bool:
        nonlocal playing
        # The lists hold all that the stream says, and all that we missed without it.
        for _ in [b""] if polling.is_set() else lines("/bot/stream/event", greets=False):
            for offer in (call("/bot/challenges")[1] or {}).get("in", []):
                call(f"/bot/challenge/{offer['id']}/accept", {"mirror": offer["mirror"]})
            status, listed = call("/bot/games")
            if status != 200:
                stop(f"{URL} answers {status}. Are the address and the token right?")
            for entry in listed["games"]:
                if entry["gameId"] not in playing:
                    say(f"{entry['gameId']}: {entry['game']}, seat {entry['seat']}")
                    threading.Thread(target=keep_trying, args=[Game(entry).follow], daemon=True).start()
            playing = {entry["gameId"] for entry in listed["games"]}
        return False

    threading.excepthook = lambda _: stop(traceback.format_exc())
    if len(sys.argv) > 3 or any(argument.startswith("-") for argument in sys.argv[1:]):
        stop(str(__doc__))
    keep_trying(sign_in)
    if len(sys.argv) > 1:
        keep_trying(lambda: challenge(*sys.argv[1:]))
    keep_trying(listen)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()
