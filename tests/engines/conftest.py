import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BINARY = Path(os.environ["ASSETBUILD"]).resolve()


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """Runs a command, and returns its JSON."""
    environment = os.environ | {"ASSETBUILD_CACHE_DIR": str(tmp_path_factory.mktemp("cache"))}

    def run(*arguments):
        done = subprocess.run([BINARY, *arguments, "--json"], capture_output=True, text=True, env=environment)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="session")
def build(run, tmp_path_factory):
    """Builds a recipe's file or text, and returns the path of its model without an extension. $ROOT is expanded."""

    def build(recipe):
        folder = tmp_path_factory.mktemp("model")
        if isinstance(recipe, str):
            (folder / "recipe.yaml").write_text(recipe.replace("$ROOT", str(ROOT)), encoding="utf-8")
            recipe = folder / "recipe.yaml"
        [model] = run("build", recipe, "--out", folder)["models"]
        return Path(model["path"]) / model["name"]

    return build
