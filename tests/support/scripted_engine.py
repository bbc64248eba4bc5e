"""An engine for the toy game Heap that always takes 1, or misbehaves as its argument says."""

import os
import subprocess
import sys
import time

fault = sys.argv[1]
helper = subprocess.Popen(["sleep", "600"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
with open("pids", "a") as pids:  # noqa: PTH123
    print(os.getpid(), helper.pid, file=pids)
sys.stdout.reconfigure(line_buffering=True, newline="\r\n")
for line in sys.stdin:
    with open("heard", "a") as heard:  # noqa: PTH123
        heard.write(line)
    match line.split()[0], fault:
        case ("ugi", "mute") | ("go", "hang") | ("quit", "stubborn"):
            time.sleep(600)
        case "ugi", _:
            print("option name Deep Think type check default false\nugiok")
        case "isready", _:
            print("readyok")
        case "go", "crash":
            sys.exit("out of \x1b[2Jcheese")
        case "go", "flood":
            while True:
                sys.stdout.buffer.write(b"info string chatter\n" * 1000)
        case "go", "endless-line":
            while True:
                sys.stdout.buffer.write(b"\xff" * 1000)
        case "go", "illegal" | "nonsense" | "nothing":
            print("bestmove", {"illegal": "9", "nonsense": "e2e4", "nothing": ""}[fault])
        case "go", _:
            print("debugging " * 20_000, file=sys.stderr)
            print("info depth 1\n\nbestmove 1 ponder 1")
        case "quit", _:
            break
