"""Tests the module that `import assetbuild` finds, against the binary that `ASSETBUILD` names."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BINARY = Path(os.environ["ASSETBUILD"]).resolve()
RECIPES = ROOT / "recipes"
ASSETS = ROOT / "assets"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """Each test runs in an empty folder, with an empty cache."""
    for name in [name for name in os.environ if name.startswith("ASSETBUILD_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ASSETBUILD_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


def command(*arguments):
    done = subprocess.run([BINARY, *map(str, arguments), "--json"], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def files(folder):
    found = {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
    assert found
    return found


def block(**link):
    """A recipe of one link, which is a cube of 1 kg unless `link` says otherwise."""
    return {"name": "block", "links": {"body": link or {"shape": {"box": [0.1, 0.1, 0.1]}, "mass": 1}}}
