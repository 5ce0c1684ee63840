#!/usr/bin/env python3
"""Proves, counts and checks the first square boards of a rule: squares.py RULE LAST_SIDE.

It needs only the standard library, and gridcert and gridcert-check on the PATH.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple


class Square(NamedTuple):
    optimum: str  # "none" if no board is legal.
    optimal_boards: int
    rows: list[str]


def run(*command: str, stdin: str = "") -> str:
    """Raises on any exit code but 0, so bounds (exit 3) never pass for an answer."""
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout


def gridcert(*arguments: str, stdin: str = "") -> dict[str, Any]:
    answer: dict[str, Any] = json.loads(run("gridcert", *arguments, "--json", stdin=stdin))
    return answer


def solve(rule: str, side: int, folder: Path) -> Square:
    board = (f"{side}x{side}", "--rule", rule)
    certificate = str(folder / f"{side}.cert")
    proof = gridcert("prove", *board)
    tally = gridcert("count", *board, "-o", certificate)
    # Values and counts are strings of digits, since they outgrow a double.
    square = Square(proof["value"] or "none", int(tally["count"]), proof["rows"] or [])

    verdict = run("gridcert-check", certificate).splitlines()
    is_confirmed = verdict[-1].endswith(f"= {square.optimum}")
    if square.rows:
        score = gridcert("score", "-", *board, stdin="\n".join(square.rows))
        is_confirmed &= score["gap"] == "0" and f"c count {square.optimal_boards}" in verdict
    if not is_confirmed:
        raise ValueError(f"{side}x{side}: the checks confirm another answer")
    return square


def main() -> None:
    if len(sys.argv) != 3 or not sys.argv[2].isdecimal():
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        for side in range(1, int(sys.argv[2]) + 1):
            square = solve(sys.argv[1], side, Path(folder))
            size = f"{side}x{side}"
            print(f"{size}: optimum {square.optimum}, optimal boards {square.optimal_boards}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)  # The command has said why on stderr.
