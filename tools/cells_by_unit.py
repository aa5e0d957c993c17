"""Prints what each unit of the fabric takes of a chip, from a build's netlist.json.

Synthesis flattens the design and keeps only the names of registers and memories. So each LUT is
counted with the nearest of those that it feeds.
"""

import json
import re
import sys
from collections import Counter, defaultdict, deque
from pathlib import Path
from typing import Any

COLUMNS = ("LUTs", "flip-flops", "block RAMs", "multipliers")
# A carry cell is two LUTs, and a LUT RAM six.
COSTS = {
    "LUT4": ("LUTs", 1),
    "CCU2C": ("LUTs", 2),
    "TRELLIS_DPR16X4": ("LUTs", 6),
    "TRELLIS_FF": ("flip-flops", 1),
    "DP16KD": ("block RAMs", 1),
    "MULT18X18D": ("multipliers", 1),
}
Cell = dict[str, Any]


def unit_of(name: str) -> str | None:
    """The block of the fabric, or of its core, in which this name lies."""
    found = re.search(r"\.fabric\.(?:core\.)?(\w+)\.", name)
    return found[1] if found else None


def bits(cell: Cell, direction: str) -> list[int | str]:
    """The nets at a cell's inputs or outputs."""
    ports = (port for port, it in cell["port_directions"].items() if it == direction)
    return [bit for port in ports for bit in cell["connections"].get(port, [])]


def owners(module: dict[str, Any]) -> dict[str, str]:
    """Each cell's unit."""
    cells: dict[str, Cell] = module["cells"]
    registers = {
        bit: unit
        for name, net in module["netnames"].items()
        if name.endswith((".q", ".read_data")) and (unit := unit_of(name))
        for bit in net["bits"]
    }
    owned: dict[str, str] = {}
    for name, cell in cells.items():
        if cell["type"] == "TRELLIS_FF" and cell["connections"]["Q"][0] in registers:
            owned[name] = registers[cell["connections"]["Q"][0]]
        elif cell["type"] in ("DP16KD", "TRELLIS_DPR16X4") and (unit := unit_of(name)):
            owned[name] = unit
    drivers = {
        bit: name for name, cell in cells.items() for bit in bits(cell, "output")
    }
    waiting = deque(owned)
    while waiting:
        name = waiting.popleft()
        for bit in bits(cells[name], "input"):
            if bit in drivers and drivers[bit] not in owned:
                owned[drivers[bit]] = owned[name]
                waiting.append(drivers[bit])
    return owned


def main() -> None:
    """Takes the path of the netlist."""
    module = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["modules"]["top"]
    owned = owners(module)
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for name, cell in module["cells"].items():
        if cell["type"] in COSTS:
            column, cost = COSTS[cell["type"]]
            for unit in (owned.get(name, "board"), "all"):
                totals[unit][column] += cost
    print(" " * 15 + "".join(f"{column:>12}" for column in COLUMNS))
    for unit, counts in sorted(totals.items(), key=lambda it: -it[1]["LUTs"]):
        print(f"{unit:15}" + "".join(f"{counts[column]:12}" for column in COLUMNS))


if __name__ == "__main__":
    main()
