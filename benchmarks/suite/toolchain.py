"""Runs the compiler and the programs that it builds."""

import functools
import os
import platform
import re
import resource
import shlex
import subprocess
import sys
from pathlib import Path

BENCHMARKS = Path(__file__).resolve().parent.parent
ROOT = BENCHMARKS.parent
OUTPUT = ROOT / "build" / "bench"
CXX = [*shlex.split(os.environ.get("CXX") or "c++"), "-std=c++20", "-DNDEBUG"]


class Failure(Exception):
    """A compile failed, or a program got a wrong result."""


def run(command):
    """Returns the command's output."""
    command = [str(word) for word in command]
    # A compiler cache would turn the build costs into look-ups.
    done = subprocess.run(command, capture_output=True, text=True, env={**os.environ, "CCACHE_DISABLE": "1"})
    if done.returncode:
        raise Failure("\n".join([f"status {done.returncode}: {shlex.join(command)}", *done.stderr.splitlines()[:30]]))
    return done.stdout


def cpu_seconds(action):
    """Returns the user and system time of the processes that `action` runs."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    action()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def progress(message):
    print(message, file=sys.stderr, flush=True)


@functools.cache
def compiler_version():
    return run([*CXX, "--version"]).splitlines()[0]


def cpu_name():
    info = Path("/proc/cpuinfo")
    model = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores"


def can_include(header, flags):
    """Being installed is not enough: RTTR 0.9.6's headers are not C++20 that Clang 14 accepts."""
    command = [*CXX, *flags, "-fsyntax-only", "-xc++", "-"]
    done = subprocess.run(command, input=f"#include <{header}>\n", capture_output=True, text=True)
    return done.returncode == 0


def write(path, text):
    """Leaves an unchanged file alone, so that what was built from it stays fresh."""
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return path


class ObjectFile:
    """One compile, whose result is kept until its flags, its compiler or a file that it read changes."""

    def __init__(self, source, path, flags):
        self.path = path
        self._inputs = path.with_suffix(".d")
        self._stamp = path.with_suffix(".stamp")
        self._command = [*CXX, *flags, "-MD", "-MT", "object", "-MF", self._inputs, "-c", source, "-o", path]
        self._recipe = repr([compiler_version(), *map(str, self._command)])

    def is_fresh(self):
        if not (self.path.exists() and self._stamp.exists() and self._stamp.read_text() == self._recipe):
            return False
        built = self.path.stat().st_mtime
        inputs = map(Path, shlex.split(self._inputs.read_text().replace("\\\n", " "))[1:])
        return all(file.exists() and file.stat().st_mtime <= built for file in inputs)

    def compile(self):
        progress(f"compiling {self.path.relative_to(OUTPUT)}")
        self._stamp.unlink(missing_ok=True)
        run(self._command)
        self._stamp.write_text(self._recipe)


def link(objects, program, flags, strip=True):
    """Brings the objects up to date, and links them into a program."""
    for item in objects:
        if not item.is_fresh():
            item.compile()
    run([*CXX, *(["-s"] if strip else []), *(item.path for item in objects), *flags, "-o", program])
    return program
