"""How many of a table's problems `parlour analyse` proves.

The table has the columns black, white, and to_move or attacker; rule, size and case are optional.
"""

import argparse
import csv
import json
import subprocess
import sys
from pathlib import Path

from parlour.gomoku.rules.points import parse_pos


def as_sgf(row):
    size = int(row.get("size", 15))

    def stones(text):
        return "".join(f"[{chr(97 + x)}{chr(96 + size - y)}]" for x, y in parse_pos(text))

    side = (row.get("to_move") or row["attacker"])[0].upper()
    setup = f"AB{stones(row['black'])}AW{stones(row['white'])}PL[{side}]"
    return f"(;GM[4]SZ[{size}]RU[{row.get('rule', 'renju')}]{setup})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--time", default="2")
    parser.add_argument("--parlour", default=Path(sys.executable).with_name("parlour"))
    parser.add_argument("--search", action="store_true", help="leave out --prove")
    options = parser.parse_args()
    with options.table.open(newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    command = [options.parlour, "analyse", "-", "--time", options.time, "--json"]
    command += [] if options.search else ["--prove"]
    unproved = 0
    for number, row in enumerate(rows, 1):
        answer = json.loads(subprocess.check_output(command, input=as_sgf(row), text=True))
        won = (answer["win_in"] or 0) > 0
        unproved += not won
        verdict = f"win in {answer['win_in']} plies" if won else "NOT PROVED"
        effort = f"{answer['seconds']:6.2f} s {answer['nodes']:12,} nodes"
        print(f"{row.get('case', number):<36} {verdict:18} {effort}", flush=True)
    print(f"{unproved} of {len(rows)} unproved")


if __name__ == "__main__":
    main()
