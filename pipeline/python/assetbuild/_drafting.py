"""Drafting the recipe of an assembly."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from . import _native
from ._messages import Error, Message, settle, wrong_value


@dataclass(frozen=True)
class Draft:
    """A first recipe for an assembly. `build` and `check` take it as it is."""

    text: str = field(repr=False)
    """The recipe as YAML, with a comment at each guess."""
    folder: Path
    """The folder that the paths in it are relative to. It is absolute."""
    links: list[str]
    """The names of the links. The root comes first."""
    joints: list[str]
    """The names of the joints."""
    doubts: list[str]
    """The guesses to check first, in words for people."""
    warnings: list[Message]
    """What was repaired or left out."""


def draft(
    assembly: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] | None = None,
    unit: str | float | None = None,
    up: Literal["x", "y", "z", "-x", "-y", "-z"] | None = None,
    jobs: int | None = None,
) -> Draft:
    """Finds the links and joints of an assembly, as `assetbuild init` does.

    Args:
        assembly: A STEP file, or a folder of meshes in one set of coordinates.
        out: A file to save the recipe in, which must not exist. By default nothing is written.
        unit: The length unit of files that have none, such as `"mm"`. The default is a guess.
        up: The axis that points up. The default is a guess.
        jobs: The number of threads. The default is one for each core.

    Raises:
        Error: The assembly cannot be read, or `out` cannot be written.
    """
    if out is not None and not isinstance(out, (str, os.PathLike)):
        raise wrong_value("out", out, "give a path")
    folder = Path() if out is None else Path(out).parent
    arguments = {"assembly": assembly, "folder": folder, "unit": unit, "up": up, "jobs": jobs}
    fields, found = settle(_native.draft(arguments))
    if out is not None:
        _save(fields["text"], Path(out))
    return Draft(folder=folder.absolute(), warnings=found, **fields)


def _save(text: str, path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(text.encode())
    except OSError as error:
        raise Error(Message(f"cannot write {path}: {error.strerror}", "move it, or choose another `out`")) from error
