"""Parsing and rolling, beside Avrae's `d20` package.

`d20` needs `lark-parser`, which overwrites `lark`, so it gets a virtual environment of its own.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

D20 = "d20==1.1.2"
EXPRESSIONS = ("2d6+3", "4d6kh3", "8d6")
PROCESSES = 5

_SAWBONES = """
from rules.dice import Cup, RandomDice, parse, roll
source = RandomDice()
def throw(text): return roll(parse(text), Cup(source))
forget = parse.cache_clear
"""
_D20 = """
import d20
roller = d20.Roller()
throw, forget = roller.roll, roller._parse_cache.clear
"""
_TIMER = """
import json, sys, time
start = time.process_time()
{setup}
throw(sys.argv[1])
figures = {{"first use ms": (time.process_time() - start) * 1e3}}
for text in sys.argv[1:]:
    for kind in ("cold", "warm"):
        start = time.process_time()
        for _ in range(500):
            if kind == "cold":
                forget()
            throw(text)
        figures[f"{{text}} {{kind}} us"] = (time.process_time() - start) * 1e6 / 500
print(json.dumps(figures))
"""


def make_d20_environment(folder: Path) -> Path:
    """Install `d20` in a virtual environment in `folder`, and return its Python."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", D20], check=True)
    return python


def _run(python: Path, setup: str, bytecode: str) -> dict[str, float]:
    # Both sides load from bytecode, as an installed package does.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    command = [str(python.absolute()), "-c", _TIMER.format(setup=setup), *EXPRESSIONS]
    output = subprocess.check_output(command, cwd=Path(__file__).parent.parent, env=environment)
    figures: dict[str, float] = json.loads(output)
    return figures


def measure(d20_python: Path) -> dict[str, float]:
    """The best processor times of several fresh processes, under names such as `sawbones 8d6 warm us`.

    First use includes the imports. Cold has the cache of parsed dice cleared before every roll.
    """
    sides = {"sawbones": (Path(sys.executable), _SAWBONES), "d20": (d20_python, _D20)}
    best: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as bytecode:
        for _ in range(PROCESSES):
            for side, (python, setup) in sides.items():
                for name, figure in _run(python, setup, bytecode).items():
                    best[f"{side} {name}"] = min(figure, best.get(f"{side} {name}", figure))
    return best


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        figures = measure(make_d20_environment(Path(scratch)))
    print(f"{'':<16}{'sawbones':>10}{'d20':>10}")
    for name in (name.removeprefix("d20 ") for name in figures if name.startswith("d20 ")):
        print(f"{name:<16}{figures[f'sawbones {name}']:10.1f}{figures[f'd20 {name}']:10.1f}")


if __name__ == "__main__":
    main()
