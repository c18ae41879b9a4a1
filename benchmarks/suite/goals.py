"""Targets, each judged from one row's figures. Lower figures are always better."""

from dataclasses import dataclass
from typing import Callable

OURS = "ureflect"
NOISE = 1.2  # Times closer than this count as level.


@dataclass(frozen=True)
class Goal:
    text: str
    # From the figures that exist, by column, to the ratio's text and the verdict, which is None if there is none.
    judge: Callable


def _against(text, columns, judge):
    def judge_best(figures):
        best = min((name for name in columns if name in figures), key=figures.get, default=None)
        return judge(figures[OURS] / figures[best], best) if best else ("", None)

    return Goal(text, judge_best)


def at_most(limit, column):
    return _against(f"at most {limit:g} × {column}", [column],
                    lambda ratio, name: (f"{ratio:.2f} × {name}", ratio <= limit))


def no_more_than(limit):
    return Goal(f"at most {limit:g}", lambda figures: ("", figures[OURS] <= limit))


def compared_with(column):
    return _against("for information", [column], lambda ratio, name: (f"{ratio:.2f} × {name}", None))


def faster(factor, columns):
    """Against the best of the columns."""
    return _against(f"{factor:g}x as fast", columns,
                    lambda ratio, name: (f"{1 / ratio:.2f}x as fast as {name}", 1 / ratio >= factor))


def level(columns):
    return Goal("level", faster(1 / NOISE, columns).judge)


def either(first, second):
    def judge(figures):
        ratios, verdicts = zip(first.judge(figures), second.judge(figures))
        return "; ".join(filter(None, ratios)), any(verdicts) or (None if None in verdicts else False)

    return Goal(f"{first.text}, or {second.text}", judge)


NONE = Goal("none", lambda figures: ("", figures[OURS] == 0))
COMPILES = Goal("compiles", lambda figures: ("", True))
UNJUDGED = Goal("for information", lambda figures: ("", None))
