"""Send the server mixed requests from several clients, and watch its memory."""

import argparse
import json
import random
import re
import signal
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from timing import BOUTON, ROOT

RULES = {name: (ROOT / f"examples/rules/{name}.py").read_text() for name in ("bash", "wythoff")}


def request_of(number: int) -> tuple[str, dict[str, object]]:
    dice = random.Random(number)
    size = dice.randint(2, 40)
    bash = {"rules": RULES["bash"], "position": ["0..60"], "parameters": {"M": size}}
    if number % 500 == 0:
        return "guess", bash | {"parameters": {"M": 3}}
    if number % 100 == 0:  # long enough to be compiled
        return "table", {"rules": RULES["wythoff"], "position": ["0..150", f"0..{100 + size}"]}
    usual: list[tuple[str, dict[str, object]]] = [
        ("solve", {"game": "nim", "position": [size, 4, 5], "explain": True}),
        ("solve", {"game": "domineering", "position": [f"3x{size % 4 + 1}"]}),
        ("play", {"game": "nim", "position": [size, 7], "moves": [1], "worths": True}),
        ("play", {"game": "clobber", "position": ["2x4"], "as": "second", "explain": True}),
        ("table", {"rules": RULES["wythoff"], "position": [f"0..{size}"] * 2, "format": "svg"}),
        ("check", bash | {"formula": "n % (M + 1) != 0"}),
        ("outline", {"rules": RULES["bash"]}),
        ("value", {"expression": f"{{{size}|1}} + ^*", "plot": "thermograph"}),
        ("games", {}),
    ]
    return dice.choice(usual)


def send(address: str, number: int) -> None:
    """Raises on any status but 200."""
    route, body = request_of(number)
    origin, token = address.split("?token=")
    headers = {"Content-Type": "application/json", "Authorization": f"token {token}"}
    request = urllib.request.Request(f"{origin}api/{route}", json.dumps(body).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        json.load(response)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--requests", type=int, default=10_000)
    total = parser.parse_args().requests
    command = [BOUTON, "serve", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = (server.stdout or sys.exit()).readline().split()[-1]
            began, step, sizes = time.perf_counter(), total // 10, []
            with ThreadPoolExecutor(8) as clients:
                for start in range(0, 10 * step, step):
                    list(clients.map(send, [address] * step, range(start, start + step)))
                    status = Path(f"/proc/{server.pid}/status").read_text()
                    sizes.append(int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) * 1024 // 10**6)
        finally:
            server.send_signal(signal.SIGINT)
    print(f"{10 * step:,} requests in {time.perf_counter() - began:.1f} s, with no error.")
    print(f"Resident MB after each tenth: {sizes}")


if __name__ == "__main__":
    main()
