"""Turns a recipe of any kind into arguments for the compiled module."""

from __future__ import annotations

import json
import numbers
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ._drafting import Draft
from ._messages import ArgumentError, Message, wrong_value

# A recipe has no more levels. The limit also ends a dict that holds itself.
DEEPEST = 32
YAML_NUMBERS = {"inf": ".inf", "-inf": "-.inf", "nan": ".nan"}


@dataclass
class GivenRecipe:
    arguments: dict[str, Any]
    keys_by_line: list[tuple[str | int, ...]] = field(default_factory=list)


def given_recipe(recipe: object, folder: object) -> GivenRecipe:
    if isinstance(recipe, Mapping):
        writer = _Writer()
        writer.add("", recipe, (), "")
        arguments = {"text": "\n".join(writer.lines), "folder": "" if folder is None else folder}
        return GivenRecipe(arguments, writer.keys_by_line)
    if folder is not None:
        raise wrong_value("folder", folder, "leave it out, as only a dict needs it")
    if isinstance(recipe, Draft):
        return GivenRecipe({"text": recipe.text, "folder": recipe.folder})
    if not isinstance(recipe, (str, os.PathLike)):
        raise wrong_value("recipe", recipe, "give a path, a dict or a draft")
    return GivenRecipe({"recipe": recipe})


class _Writer:
    """Writes a dict as YAML with one value on each line, so that a message's line tells which value it is about."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.keys_by_line: list[tuple[str | int, ...]] = []

    def add(self, before: str, value: Any, keys: tuple[str | int, ...], after: str) -> None:
        if len(keys) > DEEPEST:
            raise ArgumentError(Message(f"it has more than {DEEPEST} levels", "see that it does not hold itself"))
        # NumPy's arrays and numbers become Python's own.
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, Mapping):
            self._line(before + "{", keys)
            for key, item in value.items():
                self.add(f"{_scalar(key, keys)}: ", item, (*keys, key), ",")
            self._line("}" + after, keys)
        elif isinstance(value, (list, tuple)):
            self._line(before + "[", keys)
            for index, item in enumerate(value):
                self.add("", item, (*keys, index), ",")
            self._line("]" + after, keys)
        else:
            self._line(before + _scalar(value, keys) + after, keys)

    def _line(self, text: str, keys: tuple[str | int, ...]) -> None:
        self.lines.append(" " * len(keys) + text)
        self.keys_by_line.append(keys)


def _scalar(value: object, keys: tuple[str | int, ...]) -> str:
    if isinstance(value, (str, os.PathLike)):
        return '"' + "".join(map(_escaped, os.fsdecode(value))) + '"'
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        text = repr(float(value))
        return YAML_NUMBERS.get(text, text)
    remedy = "give a dict, a list, a string, a path, a number, a bool or None"
    raise ArgumentError(Message(f"a recipe cannot hold a {type(value).__name__}", remedy, keys=keys))


def _escaped(character: str) -> str:
    """JSON would write a rare character as two halves, which YAML does not read."""
    if character.isprintable() and character not in '"\\':
        return character
    return f"\\U{ord(character):08x}"
