"""Building, checking and converting."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from . import _native
from ._drafting import Draft
from ._messages import Message, settle, wrong_value
from ._models import Model, Scene, manifest_digest
from ._progress import Progress, reporter
from ._recipes import given_recipe

# The command takes any other value of a variable for true.
FALSE_WORDS = {"", "0", "f", "false", "n", "no", "off"}


def build(
    recipe: str | os.PathLike[str] | Mapping[str, Any] | Draft,
    *,
    out: str | os.PathLike[str] = "build",
    formats: Sequence[str] = (),
    variants: Sequence[str] = (),
    seed: int = 0,
    split: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    deny_warnings: bool = False,
    cache_dir: str | os.PathLike[str] | None = None,
    remote_cache: str | None = None,
    remote_read_only: bool | None = None,
    jobs: int | None = None,
    progress: bool | Callable[[Progress], object] = False,
) -> Model:
    """Builds a robot, or the scene of one seed. It writes the same bytes as `assetbuild build`.

    Args:
        recipe: A YAML file, a dict with the same keys, or a draft.
        out: The model gets a folder of its name in here.
        formats: What to write in place of the recipe's `formats`, such as `["urdf", "mjcf"]`.
        variants: Those of the recipe's `variants` to apply, in order.
        seed: What a scene's distributions are drawn with.
        split: One of a scene's `splits`.
        folder: What the paths in a dict are relative to. The default is the current folder.
        deny_warnings: Whether to fail, and write no model, on a warning that the recipe does not waive.
        cache_dir: The default is the command's: `ASSETBUILD_CACHE_DIR`, or a folder in the user's cache folder.
        remote_cache: The URL of a shared cache, or `""` for none. The default is `ASSETBUILD_REMOTE_CACHE`.
        remote_read_only: Whether to upload nothing. The default is `ASSETBUILD_REMOTE_READ_ONLY`.
        jobs: The number of threads. The default is one for each core. It never changes the output.
        progress: `True` for a line on standard error, or a function that is called in the caller's thread. An
            exception from that function stops the build, unless the last step is already done.

    Raises:
        Error: The recipe or a source is wrong, or the output cannot be written. An earlier model stays whole.
    """
    given = given_recipe(recipe, folder)
    source = {**given.arguments, "variants": _listed(variants), "seed": seed, "split": split, "cache_dir": cache_dir}
    output = {"out": out, "formats": _listed(formats), "deny_warnings": deny_warnings}
    outcome = _run(_native.build, {**source, **output}, remote_cache, remote_read_only, jobs, progress)
    fields, found = settle(outcome, given.keys_by_line)
    return Model(*_built(fields, source), fields["mass"], found)


def build_scenes(
    recipe: str | os.PathLike[str] | Mapping[str, Any],
    seeds: range,
    *,
    out: str | os.PathLike[str] = "build",
    formats: Sequence[str] = (),
    variants: Sequence[str] = (),
    split: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    deny_warnings: bool = False,
    cache_dir: str | os.PathLike[str] | None = None,
    remote_cache: str | None = None,
    remote_read_only: bool | None = None,
    jobs: int | None = None,
    progress: bool | Callable[[Progress], object] = False,
) -> list[Scene]:
    """Builds a scene for each seed into `OUT/NAME/sets/SPLIT/SEED`, round one copy of their meshes.

    `seeds` are up to a million that follow one another, such as `range(1000)`. The rest is as for `build`.

    Raises:
        Error: As for `build`, and if the recipe is no scene. The scenes before the one that failed stay written.
    """
    if not isinstance(seeds, range) or seeds.step != 1:
        raise wrong_value("seeds", seeds, "give seeds that follow one another, such as range(100)")
    given = given_recipe(recipe, folder)
    source = {**given.arguments, "variants": _listed(variants), "split": split, "cache_dir": cache_dir}
    output = {"out": out, "formats": _listed(formats), "deny_warnings": deny_warnings}
    arguments = {**source, **output, "seeds.start": seeds.start, "seeds.stop": seeds.stop}
    outcome = _run(_native.build_scenes, arguments, remote_cache, remote_read_only, jobs, progress)
    scenes, _ = settle(outcome, given.keys_by_line)
    return [Scene(*_built(each, {**source, "seed": each["seed"]}), each["seed"]) for each in scenes]


def check(
    recipe: str | os.PathLike[str] | Mapping[str, Any] | Draft,
    *,
    variants: Sequence[str] = (),
    seed: int = 0,
    split: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    package_dirs: Sequence[str | os.PathLike[str]] = (),
    xacro_args: Mapping[str, str] | None = None,
    cache_dir: str | os.PathLike[str] | None = None,
    remote_cache: str | None = None,
    remote_read_only: bool | None = None,
    jobs: int | None = None,
    progress: bool | Callable[[Progress], object] = False,
) -> list[Message]:
    """Looks for physical mistakes in a recipe, or in a URDF, xacro, MJCF, SDFormat or USD file. It writes no model.

    The arguments are those of `build` and `convert`.

    Returns:
        The warnings that the recipe does not waive. They are issued through `warnings` too.

    Raises:
        Error: It has found errors, and they are its `messages`.
    """
    given = given_recipe(recipe, folder)
    choices = {"variants": _listed(variants), "seed": seed, "split": split, "cache_dir": cache_dir}
    arguments = {**given.arguments, **choices, **_model_reading(package_dirs, xacro_args)}
    outcome = _run(_native.check, arguments, remote_cache, remote_read_only, jobs, progress)
    _, found = settle(outcome, given.keys_by_line)
    return found


def convert(
    model: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str] = "build",
    formats: Sequence[str] = (),
    repair: bool = False,
    base: Literal["fixed", "floating"] | None = None,
    body: str | None = None,
    srdf: str | os.PathLike[str] | None = None,
    actuators: Literal["position", "velocity", "torque"] | None = None,
    merge_fixed: bool = False,
    collision: Literal["decompose", "primitives", "spheres"] | None = None,
    cover_visuals: bool = False,
    max_shapes: int | None = None,
    tolerance: float | str | None = None,
    probe: float | str | None = None,
    package_dirs: Sequence[str | os.PathLike[str]] = (),
    xacro_args: Mapping[str, str] | None = None,
    cache_dir: str | os.PathLike[str] | None = None,
    remote_cache: str | None = None,
    remote_read_only: bool | None = None,
    jobs: int | None = None,
    progress: bool | Callable[[Progress], object] = False,
) -> Model:
    """Turns a URDF, xacro, MJCF, SDFormat or USD file into URDF, MJCF and USD, or into other `formats`.

    A length is in metres, or is a string with a unit such as `"2 mm"`. The arguments that are not listed here are those
    of `build`.

    Args:
        repair: Whether to mend what an engine would refuse. Each repair gives a warning.
        base: How the root is held, which a URDF may leave open. The default is a guess, with a warning.
        body: The one top-level body to read of an MJCF scene, or the one model of an SDFormat world.
        srdf: An SRDF that goes with the model, for its excluded pairs, groups and poses.
        actuators: Gives the joints actuators of this kind, with gains that are derived from their loads.
        merge_fixed: Whether to make one link of those that are fixed together.
        collision: Replaces all colliders, within one budget for the whole robot. The next four arguments need it.
        cover_visuals: Whether the new colliders cover the visuals, and not the old colliders.
        max_shapes: The most colliders of all links together. The default is the fewest that meet the tolerance.
        tolerance: How far they may stand off. The default is 1% of the diagonal, unless there is `max_shapes`.
        probe: The diameter of the smallest thing that will touch the robot.
        package_dirs: ROS packages, or folders that hold some, in which to look for meshes.
        xacro_args: The arguments for a xacro file.

    Raises:
        Error: The model cannot be read or has a fault that is not repaired, or the output cannot be written.
    """
    arguments = {
        "model": model,
        "out": out,
        "formats": _listed(formats),
        "repair": repair,
        "base": base,
        "body": body,
        "srdf": srdf,
        "actuators": actuators,
        "merge_fixed": merge_fixed,
        "collision": collision,
        "cover_visuals": cover_visuals,
        "max_shapes": max_shapes,
        "tolerance": tolerance,
        "probe": probe,
        "cache_dir": cache_dir,
        **_model_reading(package_dirs, xacro_args),
    }
    fields, found = settle(_run(_native.convert, arguments, remote_cache, remote_read_only, jobs, progress))
    # It is drawn from the files that were written, which have the repairs and the new colliders.
    source = {"recipe": fields["path"], "cache_dir": cache_dir}
    return Model(*_built(fields, source), fields["mass"], found)


def _built(fields: dict[str, Any], source: dict[str, Any]) -> tuple[str, Path, dict[str, Any], bytes]:
    """The fields that a model and a scene share. Paths become absolute, as the caller may change folder."""
    folder = Path(fields["path"]).absolute()
    source = dict(source)
    for name in "recipe", "folder", "cache_dir":
        if source.get(name) is not None:
            source[name] = Path(source[name]).absolute()
    return fields["name"], folder, source, manifest_digest(folder)


def _listed(items: object) -> object:
    """One name or path stands for a list of it, and not for a list of its letters."""
    return [items] if isinstance(items, (str, os.PathLike)) else items


def _model_reading(package_dirs: object, xacro_args: object) -> dict[str, Any]:
    pairs = list(xacro_args.items()) if isinstance(xacro_args, Mapping) else xacro_args
    return {"package_dirs": _listed(package_dirs), "xacro_args": pairs}


def _run(
    function: Callable[[dict[str, Any]], dict[str, Any]],
    arguments: dict[str, Any],
    remote_cache: str | None,
    remote_read_only: bool | None,
    jobs: int | None,
    progress: bool | Callable[[Progress], object],
) -> dict[str, Any]:
    if arguments["cache_dir"] == "":
        raise wrong_value("cache_dir", "", "give a folder, or None for the usual one")
    if remote_cache is None:
        remote_cache = os.environ.get("ASSETBUILD_REMOTE_CACHE")
    if remote_read_only is None:
        remote_read_only = os.environ.get("ASSETBUILD_REMOTE_READ_ONLY", "").lower() not in FALSE_WORDS
    remote = {"remote_cache": remote_cache or None, "remote_read_only": remote_read_only}
    with reporter(progress) as report:
        return function({**arguments, **remote, "jobs": jobs, "progress": report})
