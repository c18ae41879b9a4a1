"""The build-cost tables: compile times, sizes, symbols and allocations before main."""

import itertools

from . import build_jobs as jobs
from . import goals
from .libraries import DESCRIBE, ENTT, PLAIN, QT, RTTR, UREFLECT
from .report import Gap, Row, Table, attempt

KINDS = {"structs": False, "classes": True}
LEVELS = ("-O0", "-O2")
RUN_TIME_LIBRARIES = (UREFLECT, PLAIN, QT, ENTT, RTTR)
WITH_A_CLASS = "ureflect with a class"


def _compile_rows():
    works = [
        ("Full reflection", jobs.full, RUN_TIME_LIBRARIES, goals.at_most(0.5, QT.title)),
        ("With specifiers", jobs.with_specifiers, (UREFLECT, QT), goals.compared_with(QT.title)),
        ("Declarations only", jobs.declared, (UREFLECT, PLAIN, DESCRIBE), goals.at_most(1, DESCRIBE.title)),
        ("Visit every member", jobs.visited, (UREFLECT, DESCRIBE), goals.at_most(1, DESCRIBE.title)),
    ]
    for (title, job, libraries, goal), kind, level in itertools.product(works, KINDS, LEVELS):
        cells = {each.title: (job(each, KINDS[kind]), level) for each in libraries}
        yield Row(f"{title}, {kind}, {level}", cells, goal)
    for level in LEVELS:
        cells = {each.title: (jobs.included(each), level) for each in (*RUN_TIME_LIBRARIES, DESCRIBE)}
        yield Row(f"Include the header, {level}", cells, goals.at_most(2, PLAIN.title))


def _large_class_rows():
    for members in (100, 300, 1000):
        cells = {each.title: (jobs.large(each, members), "-O0") for each in (UREFLECT, PLAIN)}
        goal = goals.COMPILES
        if members == 300:
            smallest = "ureflect with 100"
            cells[smallest] = (jobs.large(UREFLECT, 100), "-O0")
            goal = goals.at_most(4, smallest)
        yield Row(f"One class of {members} members", cells, goal)


def _timed(rows, options):
    """Replaces each cell's job with its best time. Every round goes through all the jobs, so drift hits them alike."""
    rows = [row for row in rows if options.rows.search(row.title)]
    times = {cell: [] for row in rows for cell in row.cells.values()}
    for _ in range(options.repeat):
        for (job, level), samples in times.items():
            # No target rests on a slow peer's compile time, so one sample of it will do.
            if samples and (job.is_slow or isinstance(samples[-1], Gap)):
                continue
            is_skipped = job.is_slow and options.no_slow_peers
            samples.append(attempt(job.workspace.library, lambda: Gap.SKIPPED if is_skipped else job.seconds(level)))
    best = {cell: samples[-1] if isinstance(samples[-1], Gap) else min(samples) for cell, samples in times.items()}
    return [Row(row.title, {name: best[cell] for name, cell in row.cells.items()}, row.goal) for row in rows]


def _program_rows(title, figure, goal, options):
    def measure(library, is_object, files):
        job = jobs.full(library, is_object)
        if job.is_slow and options.no_slow_peers and not job.workspace.object_file(job.source).is_fresh():
            return Gap.SKIPPED
        return figure(jobs.program(library, is_object, files))

    rows = []
    for kind, files in itertools.product(KINDS, (1, 8)):
        name = f"{title}, {kind}, {files} file{'s' * (files > 1)}"
        if options.rows.search(name):
            cells = {each.title: attempt(each, lambda: measure(each, KINDS[kind], files))
                     for each in RUN_TIME_LIBRARIES}
            rows.append(Row(name, cells, goal))
    return rows


def _one_struct_rows(title, figure, goal, options):
    """The program with a class shows what the one with a struct is spared."""
    name = f"{title}, one struct and no objects"
    if not options.rows.search(name):
        return []
    cells = {column: attempt(UREFLECT, lambda: figure(jobs.small_program(UREFLECT, is_object)))
             for column, is_object in ((UREFLECT.title, False), (WITH_A_CLASS, True))}
    return [Row(name, cells, goal)]


def _extra_allocations(program):
    return program.allocations - jobs.program(PLAIN, False, 1).allocations


def tables(options):
    yield Table("Compiling 50 types, in CPU seconds", ".2f", _timed(_compile_rows(), options))
    yield Table("Compiling one large class, in CPU seconds", ".2f", _timed(_large_class_rows(), options))
    yield Table("Size at -O2, in KB, without Qt's and RTTR's shared libraries", ",.0f",
                _program_rows("Stripped size", lambda each: each.size / 1024, goals.at_most(0.25, ENTT.title), options))
    yield Table("Size of a small program at -O2, in KB", ",.0f",
                _one_struct_rows("Stripped size", lambda each: each.size / 1024, goals.compared_with(WITH_A_CLASS),
                                 options))
    yield Table("Symbols of the object layer in a small program", ",d",
                _one_struct_rows("Object symbols", lambda each: each.object_symbols, goals.NONE, options))
    yield Table("Heap allocations before main, beyond a plain program's", ",d",
                _program_rows("Allocations", _extra_allocations, goals.NONE, options))
