#!/usr/bin/env python3
"""A bot to hand in, for any Parlor game. Replace choose(). Needs Python 3.9 and nothing else.

Parlor writes a question to stdin and reads the action from stdout, each as one line of JSON.
So print nothing else there. Debug on stderr: print(view, file=sys.stderr).
"""

import gc
import io
import json
import random
import sys
from typing import Any

Json = dict[str, Any]


def choose(view: Json, options: list[Json], question: Json) -> Json:
    """The action to play. `view` is what this seat may know, and `options` its legal actions.

    `question` also has game, match, seat, time_ms, and the events since the last question.
    """
    return random.choice(options)


def receive() -> Json:
    line = sys.stdin.buffer.readline()
    if not line:
        sys.exit()
    gc.disable()  # It would walk a long list of options again and again while that grows.
    message: Json = json.loads(line)
    gc.enable()
    return message


def send(message: Json) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    while True:
        question = receive()
        if question["options"] is None:  # Over 1,000 come only on request.
            send({"request": "options"})
            question["options"] = receive()["options"]
        send(choose(question["view"], question["options"], question))


if __name__ == "__main__":
    main()
