"""Rows of figures, and their Markdown."""

import enum
from dataclasses import dataclass

from . import toolchain
from .goals import OURS, Goal


class Gap(enum.Enum):
    """Why a cell has no figure."""

    MISSING = "missing"
    SKIPPED = "skipped"
    FAILED = "FAILED"


def attempt(library, measure):
    """Returns what `measure` does, or a gap, so that one library can't cost the others their figures."""
    if library.is_missing:
        return Gap.MISSING
    try:
        return measure()
    except toolchain.Failure as failure:
        toolchain.progress(failure)
        return Gap.FAILED


@dataclass
class Row:
    title: str
    cells: dict  # From a column's title to a number or a Gap.
    goal: Goal


@dataclass
class Table:
    title: str
    number_format: str
    rows: list

    def has_failure(self):
        return any(Gap.FAILED in row.cells.values() for row in self.rows)


def _judge(row):
    figures = {name: cell for name, cell in row.cells.items() if not isinstance(cell, Gap)}
    if OURS not in figures:
        return ["", row.goal.text, Gap.FAILED.value]
    ratio, is_met = row.goal.judge(figures)
    return [ratio, row.goal.text, {True: "met", False: "MISSED", None: "not judged"}[is_met]]


def show(table):
    if not table.rows:
        return

    def text(cell):
        return "" if cell is None else cell.value if isinstance(cell, Gap) else format(cell, table.number_format)

    columns = list(dict.fromkeys(name for row in table.rows for name in row.cells))
    lines = [["Work", *columns, "Ratio", "Target", "Result"]]
    lines += [[row.title, *(text(row.cells.get(name)) for name in columns), *_judge(row)] for row in table.rows]
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * width for width in widths])
    print(f"\n### {table.title}\n")
    for line in lines:
        print("| " + " | ".join(map(str.ljust, line, widths)) + " |", flush=True)
