"""Shows how far a build has come."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ._messages import wrong_value

# A set of scenes reports thousands of times, which would flood a notebook.
SECONDS_BETWEEN_LINES = 0.1
LINE_WIDTH = 79


class Progress(NamedTuple):
    """How far a build has come."""

    done: int
    """The steps and the scenes that are finished."""
    total: int
    """Those that are known of so far. The number can grow."""
    step: str
    """The step that started last, in words for people."""


class _Line:
    """One line on standard error, which is written over as the work goes on."""

    def __init__(self) -> None:
        self.latest: Progress | None = None
        self.next_time = 0.0

    def update(self, progress: Progress) -> None:
        self.latest = progress
        if progress.total and time.monotonic() >= self.next_time:
            self.next_time = time.monotonic() + SECONDS_BETWEEN_LINES
            self._write(f"[{progress.done}/{progress.total}] {progress.step}", end="")

    def finish(self) -> None:
        if self.latest is not None:
            self._write(f"[{self.latest.done}/{self.latest.total}]", end="\n")

    @staticmethod
    def _write(text: str, end: str) -> None:
        # A name from a CAD file may hold codes that a terminal would obey.
        printable = "".join(filter(str.isprintable, text))
        print("\r" + printable[:LINE_WIDTH].ljust(LINE_WIDTH), end=end, file=sys.stderr, flush=True)


@contextmanager
def reporter(progress: bool | Callable[[Progress], object]) -> Iterator[Callable[[int, int, str], object] | None]:
    """Turns a public function's `progress` into what the compiled module calls."""
    if callable(progress):
        yield lambda done, total, step: progress(Progress(done, total, step))
    elif progress is True:
        line = _Line()
        try:
            yield lambda done, total, step: line.update(Progress(done, total, step))
        finally:
            line.finish()
    elif progress is False:
        yield None
    else:
        raise wrong_value("progress", progress, "give True, False or a function")
