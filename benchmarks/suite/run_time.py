"""The run-time table. Each library has its own program, and the programs take turns."""

import collections
from dataclasses import dataclass

from . import goals, model, toolchain
from .libraries import DESCRIBE, DYNAMIC_CAST, ENTT, MAGIC_ENUM, PLAIN, QT, RTTR, UREFLECT
from .report import Gap, Row, Table, attempt
from .workspace import Workspace

SOURCES = toolchain.BENCHMARKS / "run_time"
DISPATCH_SOURCES = toolchain.BENCHMARKS / "dispatch"
QT_SENDER = ["#include <QObject>", "class FSender : public QObject {", "Q_OBJECT", "Q_SIGNALS:",
             "void Signal(int Amount);", "};"]


@dataclass(frozen=True)
class Work:
    title: str
    key: str  # As the programs name it. A library with one figure for classes and structs leaves the suffix out.
    peers: tuple
    goal: goals.Goal
    random_goal: goals.Goal = None
    orders: tuple = ("cycle", "random")
    is_dispatch: bool = False  # Needs none of the model's types, so it has small programs of its own.

    @property
    def libraries(self):
        return (UREFLECT, PLAIN, *self.peers)


def _works():
    def titles(peers):
        return [each.title for each in peers]

    def for_both_kinds(title, key, peers, goal):
        return [Work(f"{title}, {kind}", f"{key}.{kind}", peers, goal) for kind in ("class", "struct")]

    def faster(factor):
        return goals.faster(factor, titles(dynamic))

    def broadcast(binding, key, goal):
        return Work(f"Broadcast to 4 listeners, {binding}", f"broadcast.{key}", (ENTT, QT), goal, orders=("cycle",),
                    is_dispatch=True)

    dynamic = (ENTT, RTTR, QT)
    casts = (RTTR, QT, DYNAMIC_CAST)
    enums = (RTTR, QT, DESCRIBE, MAGIC_ENUM)
    call_goal = goals.either(faster(2), goals.at_most(1.25, PLAIN.title))
    return [
        Work("ForEachProperty", "visit", (DESCRIBE,), goals.level([PLAIN.title])),
        Work("Find a type", "find-type", dynamic, faster(2)),
        Work("Find a property", "find-property", dynamic, faster(2)),
        *for_both_kinds("Get a float", "get", dynamic, faster(3)),
        *for_both_kinds("Set a float", "set", dynamic, faster(3)),
        *for_both_kinds("Sum the numbers", "sum", dynamic, faster(5)),
        *for_both_kinds("Call through a UFunction", "call", dynamic, call_goal),
        *for_both_kinds("Call by name", "call-by-name", dynamic, call_goal),
        Work("Cast, hit", "cast-hit", casts, goals.faster(10, titles(casts))),
        Work("Cast, miss", "cast-miss", casts, goals.faster(10, titles(casts))),
        Work("Enum to string", "enum-to-string", enums, goals.level(titles(enums))),
        Work("Enum from string", "enum-from-string", enums, goals.level(titles(enums)), goals.faster(2, titles(enums))),
        broadcast("AddUObject", "method", goals.at_most(1.25, ENTT.title)),
        broadcast("AddLambda", "lambda", goals.compared_with(ENTT.title)),
        broadcast("AddDynamic", "name", goals.compared_with(ENTT.title)),
        Work("An event that nothing hooks", "event", (), goals.at_most(2, PLAIN.title), is_dispatch=True),
    ]


def _lists(hierarchy):
    """The model as X-macros, from which the programs make their inputs and the results that they expect."""
    subject = model.subject(False)
    lists = {
        "CLASSES": [f"X({each.name}, {each.base or each.name})" for each in hierarchy],
        "PROPERTIES": [f"X({each.type}, {each.name})" for each in subject.properties],
        "FLOATS": [f"X({each.name})" for each in subject.properties if each.type == "float"],
        "METHODS": [f"X({each.name})" for each in subject.methods],
        "ENUMERATORS": [f"X({name})" for name in model.WORDS],
    }
    return [*(f"#define BENCH_{name}(X) {' '.join(items)}" for name, items in lists.items()),
            f"using ARoot = {hierarchy[0].name};", f"using ACastTarget = {hierarchy[1].name};"]


def project(library):
    """Returns the workspace and the sources of a library's program."""
    hierarchy = model.hierarchy()
    types = [*hierarchy, model.subject(True), model.subject(False)]
    workspace = Workspace("run", library, library.dialect.header(types, model.WORDS) + _lists(hierarchy))
    sources = [SOURCES / f"{library.key}.cpp", SOURCES / "main.cpp"]
    if registration := library.dialect.registration(types, model.WORDS):
        sources.append(workspace.source("types.cpp", registration))
    return workspace, sources


def dispatch_workspace(library):
    return Workspace("dispatch", library, QT_SENDER if library is QT else [])


def _build(library):
    workspace, sources = project(library)
    return workspace.link("program", sources)


def _build_dispatch(library):
    return dispatch_workspace(library).link("program", [DISPATCH_SOURCES / f"{library.key}.cpp", SOURCES / "main.cpp"])


def _measure(build, keys_by_library, repeat):
    """Returns, for each library, a gap or its samples by key and order."""
    programs = {library: attempt(library, lambda: build(library)) for library in keys_by_library}
    results = {library: program if isinstance(program, Gap) else collections.defaultdict(list)
               for library, program in programs.items()}

    def sample(library):
        toolchain.progress(f"running {library.title}")
        for line in toolchain.run([programs[library], *keys_by_library[library]]).splitlines():
            key, order, nanoseconds = line.split()
            results[library][key, order].append(float(nanoseconds))
        return results[library]

    for _ in range(repeat):
        for library in results:
            if not isinstance(results[library], Gap):
                results[library] = attempt(library, lambda: sample(library))
    return results


def tables(options):
    chosen = [(f"{work.title}, {order}", work, order) for work in _works() for order in work.orders]
    chosen = [each for each in chosen if options.rows.search(each[0])]

    def keys(work):
        return work.key, work.key.partition(".")[0]

    def build(work):
        return _build_dispatch if work.is_dispatch else _build

    wanted = collections.defaultdict(lambda: collections.defaultdict(set))
    for _, work, _ in chosen:
        for library in work.libraries:
            wanted[build(work)][library].update(keys(work))
    results = {each: _measure(each, keys_by_library, options.repeat) for each, keys_by_library in wanted.items()}

    def cell(library, work, order):
        samples = results[build(work)][library]
        if isinstance(samples, Gap):
            return samples
        return min((each for key in keys(work) for each in samples[key, order]), default=Gap.FAILED)

    rows = [Row(title, {library.title: cell(library, work, order) for library in work.libraries},
                order == "random" and work.random_goal or work.goal) for title, work, order in chosen]
    yield Table("Run time at -O2, in nanoseconds", ".2f", rows)
