"""Builds URDF, MJCF and USD robot models that agree, from STEP and mesh files.

    import assetbuild

    model = assetbuild.build("recipes/arm.yaml")
    part = assetbuild.measure("forearm.step", material="aluminium")

`build`, `build_scenes` and `check` take a recipe, `check` and `convert` a model, and `draft` an assembly. `measure`,
`mesh` and `fit_colliders` take one part, as a path, as arrays or as a trimesh object.

Every result is in SI. A failure raises `Error`, and each warning is an `AssetbuildWarning`. Other threads run during a
call, and Ctrl-C stops it.
"""

from ._native import VERSION as __version__

__all__ = [
    "ArgumentError",
    "AssetbuildWarning",
    "Box",
    "Capsule",
    "Colliders",
    "Cylinder",
    "Draft",
    "Error",
    "Location",
    "Measurement",
    "Mesh",
    "Message",
    "Model",
    "Primitive",
    "Progress",
    "Scene",
    "Sphere",
    "Tessellation",
    "__version__",
    "build",
    "build_scenes",
    "check",
    "convert",
    "draft",
    "fit_colliders",
    "measure",
    "mesh",
]

# The command starts through this package, and importing NumPy or even `typing` takes longer than many commands do. So
# each name is imported when it is first used. Type checkers take this variable to be true.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._building import build, build_scenes, check, convert
    from ._drafting import Draft, draft
    from ._messages import ArgumentError, AssetbuildWarning, Error, Location, Message
    from ._models import Model, Scene
    from ._part_results import Box, Capsule, Colliders, Cylinder, Measurement, Mesh, Primitive, Sphere, Tessellation
    from ._parts import fit_colliders, measure, mesh
    from ._progress import Progress
else:
    # Those that need NumPy come last.
    _MODULES = ["_messages", "_progress", "_models", "_drafting", "_building", "_part_results", "_parts"]

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name in __all__:
            for module_name in _MODULES:
                module = import_module(f".{module_name}", __name__)
                if hasattr(module, name):
                    globals()[name] = getattr(module, name)
                    return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list:
        return __all__
