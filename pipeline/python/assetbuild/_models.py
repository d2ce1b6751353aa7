"""What a build returns: models, which load in MuJoCo and show themselves in a notebook."""

from __future__ import annotations

import base64
import hashlib
import html
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import _native
from ._messages import Error, Message, settle

# This file stands a robot on a floor, under a light.
ROBOT_ON_FLOOR = "scene.xml"
FRAME_HEIGHT = 520


def manifest_digest(folder: Path) -> bytes:
    try:
        return hashlib.sha256((folder / "manifest.json").read_bytes()).digest()
    except OSError:
        return b""


@dataclass(frozen=True)
class _Built:
    name: str
    """The recipe's `name`."""
    path: Path
    """The folder that holds the model's files and its `manifest.json`. It is absolute."""
    _source: dict[str, Any] = field(repr=False, compare=False)
    """The arguments that `_native.render` draws it from, unless its folder holds a robot's MJCF."""
    _digest: bytes = field(repr=False)
    """Of the manifest as it was built, which tells this model from a later one in the same folder."""

    def to_mujoco(self, *, floor: bool = True) -> Any:
        """Loads the MJCF as a `mujoco.MjModel`. This needs the package `mujoco`.

        Args:
            floor: Whether a robot comes with a floor and a light. A scene comes as its recipe has it.

        Raises:
            Error: The model was built without MJCF, or another has since been built in its folder.
        """
        import mujoco

        self._refuse_if_replaced()
        file = self.path / f"{self.name}.xml"
        if not file.is_file():
            raise Error(Message(f"there is no {file}", 'build the model with "mjcf" among its formats'))
        if floor and (self.path / ROBOT_ON_FLOOR).is_file():
            file = self.path / ROBOT_ON_FLOOR
        return mujoco.MjModel.from_xml_path(str(file))

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """A notebook shows the page of `assetbuild view`, or the picture where it runs no scripts."""
        self._refuse_if_replaced()
        source = self._source
        # The files are what was built, while the recipe may have changed since.
        if (self.path / ROBOT_ON_FLOOR).is_file():
            source = {"recipe": self.path, "cache_dir": source["cache_dir"]}
        rendered, _ = settle(_native.render(source))
        page = html.escape(rendered["page"].decode())
        style = f"width: 100%; height: {FRAME_HEIGHT}px; border: 0"
        return {
            "text/html": f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>',
            "image/png": base64.b64encode(rendered["png"]).decode(),
        }

    def _refuse_if_replaced(self) -> None:
        if manifest_digest(self.path) != self._digest:
            remedy = "give each model that you keep its own `name` or `out`, or use `build_scenes` for several seeds"
            raise Error(Message(f"{self.path} no longer holds this model", remedy))


@dataclass(frozen=True)
class Model(_Built):
    """A model that `build` or `convert` wrote."""

    mass: float
    """Of all links together, in kg."""
    warnings: list[Message] = field(hash=False)
    """What the user should know of the result."""


@dataclass(frozen=True)
class Scene(_Built):
    """One of the scenes that `build_scenes` wrote."""

    seed: int
    """What it was drawn with."""
