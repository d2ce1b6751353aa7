"""Errors and warnings, and how those of the compiled module become Python's."""

from __future__ import annotations

import reprlib
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

# The compiled module calls a recipe that is in no file by this name.
NO_FILE = "<recipe>"


class Location(NamedTuple):
    """A place in a recipe or a model. The line and the column count from 1."""

    file: Path
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


@dataclass(frozen=True)
class Message:
    """An error or a warning. It prints as `PLACE: cause; remedy`, less what it lacks."""

    cause: str
    """What is wrong. The wording may change between releases."""
    remedy: str | None = None
    """What to do about it."""
    code: str | None = None
    """The kind of finding, such as `inertia-impossible`, where it has one."""
    link: str | None = None
    """The link that it is about, where it is about one."""
    location: Location | None = None
    """Its place in a file, or in the text of a draft."""
    keys: tuple[str | int, ...] | None = None
    """Its place in a recipe that is a dict, such as `("links", "arm", "mass")`."""

    def __str__(self) -> str:
        text = self.cause if self.remedy is None else f"{self.cause}; {self.remedy}"
        if self.location is not None:
            return f"{self.location}: {text}"
        if self.keys is not None:
            return "recipe" + "".join(f"[{key!r}]" for key in self.keys) + f": {text}"
        return text


class Error(Exception):
    """A call has failed. It prints as one error a line. Whatever was written before is still whole."""

    __module__ = "assetbuild"

    @property
    def messages(self) -> list[Message]:
        """The errors. There is at least one, and they are in the order of the recipe's lines."""
        return list(self.args)

    def __str__(self) -> str:
        return "\n".join(map(str, self.args))


class ArgumentError(Error, TypeError, ValueError):
    """An argument is of a type or a shape that the function does not take, or has a value that it cannot read."""

    __module__ = "assetbuild"


class AssetbuildWarning(UserWarning):
    """The category of every warning. A result also lists its own, as `warnings`."""

    __module__ = "assetbuild"

    @property
    def details(self) -> Message:
        """The warning's cause, remedy, code and place."""
        message: Message = self.args[0]
        return message


def wrong_value(name: str, value: object, remedy: str) -> ArgumentError:
    """The compiled module calls this too."""
    return ArgumentError(Message(f"`{name}` cannot be {reprlib.repr(value)}", remedy))


def settle(outcome: dict[str, Any], keys_by_line: Sequence[tuple[str | int, ...]] = ()) -> tuple[Any, list[Message]]:
    """Issues the warnings of a call, and returns its result with them or raises its errors.

    Only a public function may call this, so that a warning names the user's line. `keys_by_line` says where each line
    of a recipe's text came from, if that was a dict.
    """
    found = [_message(fields, keys_by_line) for fields in outcome["warnings"]]
    for message in found:
        warnings.warn(AssetbuildWarning(message), stacklevel=3)
    if outcome["errors"]:
        raise Error(*[_message(fields, keys_by_line) for fields in outcome["errors"]])
    return outcome["result"], found


def _message(fields: dict[str, Any], keys_by_line: Sequence[tuple[str | int, ...]]) -> Message:
    location = None
    keys = None
    # The first place is the message's own, and each later one is what included the one before.
    for index, (file, line, column) in enumerate(fields["places"]):
        if keys_by_line and Path(file).name == NO_FILE:
            keys = keys_by_line[line - 1]
        elif index == 0:
            location = Location(Path(file), line, column)
    return Message(fields["cause"], fields["remedy"], fields["code"], fields["link"], location, keys)
