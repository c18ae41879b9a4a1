"""The saving tables. Each program prints its best times to save and to load, and the size of what it saved."""

import functools
import tempfile
from pathlib import Path

from . import goals, toolchain
from .libraries import BY_HAND, CEREAL, NLOHMANN, PROTOBUF, UREFLECT, UREFLECT_JSON
from .report import Gap, Row, Table, attempt
from .workspace import Workspace

SOURCES = toolchain.BENCHMARKS / "saving"
BINARY = (UREFLECT, CEREAL, PROTOBUF)
JSON = (UREFLECT_JSON, NLOHMANN, BY_HAND)
SAVE, LOAD, SIZE = range(3)

# A title, the programs' name for the workload, its size, and how many rounds one run takes the best of.
WORLD = ("100,000 entities", "world", 100_000, 5)
LEDGER = ("two maps of 100,000", "ledger", 100_000, 5)
ENTITY = ("one entity", "entity", 1000, 30)
CHANGED = ("100,000 entities into a changed struct", "changed", 100_000, 3)
GRAPH = ("a graph of a million objects", "graph", 1_000_000, 2)
SCALED = [(("a million entities", "world", 1_000_000, 2), WORLD), (GRAPH, ("", "graph", 100_000, 3))]


def workspace(library):
    made = Workspace("saving", library, [])
    if library is PROTOBUF:
        toolchain.run(["protoc", f"-I{SOURCES}", f"--cpp_out={made.folder}", "world.proto"])
    return made


@functools.cache
def _program(library):
    def build():
        made = workspace(library)
        return made.link("program", [SOURCES / f"{library.key}.cpp", *made.folder.glob("*.pb.cc")])

    return attempt(library, build)


def _run(library, *arguments):
    program = _program(library)
    if isinstance(program, Gap):
        return program
    toolchain.progress(f"running {library.key}: {arguments[0]}, {arguments[1]:,}")
    return attempt(library, lambda: [float(word) for word in toolchain.run([program, *arguments]).split()])


@functools.cache
def _figures(library, workload, repeat):
    _, name, size, rounds = workload
    samples = [_run(library, name, size, 2 if library is NLOHMANN else rounds) for _ in range(repeat)]
    return next((each for each in samples if isinstance(each, Gap)), None) or [min(each) for each in zip(*samples)]


def _memory_row(title, name, size):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "value.sav")
        _run(UREFLECT, f"write.{name}", size, path)
        figures = _run(UREFLECT, f"memory.{name}", size, path)
    cells = [figures] * 2 if isinstance(figures, Gap) else [each / 2**20 for each in figures]
    return Row(title, dict(zip((goals.OURS, "input and result"), cells)), goals.at_most(1.25, "input and result"))


def _title(library, which, workload):
    return f"{'Binary' if library is UREFLECT else 'JSON'}, {('save', 'load', 'size')[which]}, {workload[0]}"


def tables(options):
    def cell(library, workload, which, unit):
        figures = _figures(library, workload, options.repeat)
        return figures if isinstance(figures, Gap) else figures[which] / unit

    def rows(libraries, workload, targets, unit, sides=(SAVE, LOAD)):
        for which in sides:
            title = _title(libraries[0], which, workload)
            for goal in targets if options.rows.search(title) else ():
                yield Row(title, {each.title: cell(each, workload, which, unit) for each in libraries}, goal)

    def scaled(library):
        for (large, small), which in ((pair, which) for pair in SCALED for which in (SAVE, LOAD)):
            title = f"{_title(library, which, large)}, scaled"
            if options.rows.search(title):
                cells = {goals.OURS: cell(library, large, which, large[2]),
                         "a tenth": cell(library, small, which, small[2])}
                yield Row(title, cells, goals.compared_with("a tenth"))

    formats = [(BINARY, [goals.faster(2, [CEREAL.title]), goals.faster(4, [PROTOBUF.title])], CEREAL),
               (JSON, [goals.faster(8, [NLOHMANN.title]), goals.at_most(1.3, BY_HAND.title)], BY_HAND)]
    for libraries, targets, nearest in formats:
        beside = [goals.compared_with(nearest.title)]
        alone = [goals.UNJUDGED]
        yield Table("Saving and loading, in milliseconds", ".1f", [
            *rows(libraries, WORLD, targets, 1e6), *rows(libraries, LEDGER, beside, 1e6),
            *rows(libraries[:1], CHANGED, alone, 1e6, [LOAD]), *rows(libraries[:1], GRAPH, alone, 1e6)])
        yield Table("One small struct, in nanoseconds", ".0f", list(rows(libraries, ENTITY, beside, 1)))
    yield Table("Ten times the size, in nanoseconds each", ".0f", [*scaled(UREFLECT), *scaled(UREFLECT_JSON)])
    yield Table("Size, in MB", ".1f", list(rows(BINARY, WORLD, [goals.at_most(1, CEREAL.title)], 1e6, [SIZE])))
    loads = [("Peak memory, a million entities", "world", 1_000_000),
             ("Peak memory, a million objects", "graph", 1_000_000)]
    yield Table("A binary load, in MB", ".1f", [_memory_row(*each) for each in loads if options.rows.search(each[0])])
