"""The collector's tables. Every sample is a process of its own, so each starts with a new heap."""

import functools
from dataclasses import dataclass

from . import goals, toolchain
from .libraries import BOEHM, UREFLECT, Library
from .report import Gap, Row, Table, attempt
from .workspace import Workspace

SOURCES = toolchain.BENCHMARKS / "collector"
MILLION = 1_000_000
SHAPES = ("tree", "random")


@dataclass(frozen=True)
class Run:
    library: Library
    key: str  # As the programs name the workload.
    objects: int = MILLION


@functools.cache
def _program(library):
    source = SOURCES / f"{library.key}.cpp"
    return attempt(library, lambda: Workspace("collector", library, []).link("program", [source]))


def _sample(run):
    program = _program(run.library)
    if isinstance(program, Gap):
        return program
    toolchain.progress(f"running {run.library.title}: {run.key}, {run.objects:,} objects")
    return attempt(run.library, lambda: float(toolchain.run([program, run.key, run.objects])))


def _measure(runs, repeat):
    """Returns each run's lowest figure, or a gap. Every round goes through all the runs, so drift hits them alike."""
    best = {}
    for _ in range(repeat):
        for run in dict.fromkeys(runs):
            if not isinstance(best.get(run), Gap):
                figure = _sample(run)
                best[run] = figure if isinstance(figure, Gap) else min(figure, best.get(run, figure))
    return best


def _against_boehm(title, key, factor):
    cells = {each.title: Run(each, key) for each in (UREFLECT, BOEHM)}
    return Row(title, cells, goals.faster(factor, [BOEHM.title]))


def _against_itself(title, run, column, other_run, limit):
    return Row(title, {UREFLECT.title: run, column: other_run}, goals.at_most(limit, column))


def _plans():
    """Tables whose cells are runs, each with what to divide a run's nanoseconds or bytes by."""
    collections = [
        _against_boehm("Collect, all live, tree", "live.tree", 2),
        _against_boehm("Collect, all live, random", "live.random", 4),
        *(_against_boehm(f"Collect, half dead, destructors run, {shape}", f"dead.{shape}", 10) for shape in SHAPES),
    ]
    yield Table("Collecting a million objects of 96 bytes, in milliseconds", ".1f", collections), lambda run: 1e6

    scaling = [_against_itself(f"Collect ten million, all live, {shape}", Run(UREFLECT, f"live.{shape}", 10 * MILLION),
                               "ureflect with a million", Run(UREFLECT, f"live.{shape}"), 2) for shape in SHAPES]
    per_object = [_against_boehm("Allocate, with page faults", "allocate", 2), *scaling]
    yield Table("Time for each object, in nanoseconds", ".1f", per_object), lambda run: run.objects

    reuse = _against_itself("Resident after ten rounds of a million", Run(UREFLECT, "resident.10"),
                            "ureflect after one", Run(UREFLECT, "resident.1"), 1.1)
    yield Table("Allocating and collecting, in MB", ".1f", [reuse]), lambda run: 2**20

    size = Row("sizeof(UObject)", {UREFLECT.title: Run(UREFLECT, "sizeof")}, goals.no_more_than(40))
    yield Table("An object's overhead, in bytes", ".0f", [size]), lambda run: 1


def tables(options):
    plans = list(_plans())
    for table, _ in plans:
        table.rows = [row for row in table.rows if options.rows.search(row.title)]
    best = _measure([run for table, _ in plans for row in table.rows for run in row.cells.values()], options.repeat)
    for table, unit in plans:
        for row in table.rows:
            row.cells = {name: best[run] if isinstance(best[run], Gap) else best[run] / unit(run)
                         for name, run in row.cells.items()}
        yield table
