"""The GitHub Action's own scripts, and what the packages declare."""

import shutil
import subprocess
import tarfile
import tomllib

import pytest
import yaml
from conftest import BINARY, CLEAN, RECIPE, ROOT

STEPS = {step.get("id"): step.get("run") for step in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]}


def test_the_action_checks_the_model_and_writes_the_diff_from_a_shallow_clone(tmp_path):
    origin, clone, summary = tmp_path / "origin", tmp_path / "clone", tmp_path / "summary"
    variables = CLEAN | {"PATH": f"{BINARY.parent}:{CLEAN['PATH']}", "ASSETBUILD_CACHE_DIR": str(tmp_path / "cache")}

    def shell(script, folder, **more):
        command = ["bash", "-eo", "pipefail", "-c", script]
        return subprocess.run(command, cwd=folder, env=variables | more, capture_output=True, text=True)

    origin.mkdir()
    (origin / "my robot.yaml").write_text(RECIPE)
    commit = "assetbuild build *.yaml >&2; git add .; git -c user.name=t -c user.email=t@example.org commit -qm model"
    base = shell(f"git init -q; {commit}; git rev-parse HEAD", origin).stdout.strip()
    shell(f"sed -i s/pla/steel/ *.yaml; {commit}; git clone --depth 1 file://{origin} {clone}", origin)

    inputs = {"RECIPES": "my robot.yaml\n", "OUT": "build", "VARIANTS": "", "FORMAT": "", "DENY_WARNINGS": "false"}
    inputs |= {"BASE": base, "GITHUB_STEP_SUMMARY": str(summary)}
    assert shell(STEPS["check"], clone, **inputs).returncode == 0
    assert shell(STEPS["diff"], clone, **inputs).returncode == 0
    assert "| part a | material | pla | steel |" in summary.read_text()
    shutil.copy(clone / "build/m/m.xml", clone / "build/m/m.urdf")
    assert "m.urdf was edited" in shell(STEPS["check"], clone, **inputs).stderr


@pytest.mark.parametrize(
    ("digest", "program", "installed"),
    [
        ("same", "echo released", "released"),
        ("other", "echo released", "compiled"),
        ("same", "exit 1", "compiled"),
        (None, None, "compiled"),
    ],
    ids=["released", "of other source", "does not run", "not released"],
)
def test_the_action_compiles_only_if_no_released_program_fits(digest, program, installed, tmp_path):
    def write_script(path, text):
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)

    if digest:
        version = subprocess.check_output([BINARY, "--version"], text=True).split()[1]
        write_script(tmp_path / "package/assetbuild", program)
        (tmp_path / "package/source-digest").write_text(f"{digest}\n")
        (tmp_path / f"v{version}").mkdir()
        with tarfile.open(tmp_path / f"v{version}/assetbuild-Linux-X64.tar.gz", "w:gz") as archive:
            archive.add(tmp_path / "package", ".")
    write_script(tmp_path / "compiled", "echo compiled")
    write_script(tmp_path / "tools/cargo", f"install -D {tmp_path}/compiled {tmp_path}/assetbuild/bin/assetbuild")
    variables = CLEAN | {"PATH": f"{tmp_path}/tools:{CLEAN['PATH']}", "RELEASES": tmp_path.as_uri(), "DIGEST": "same"}
    variables |= {"GITHUB_ACTION_PATH": ROOT, "RUNNER_TEMP": tmp_path, "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64"}
    subprocess.run(["bash", "-eo", "pipefail", "-c", STEPS["install"]], env=variables, check=True)
    assert subprocess.check_output([tmp_path / "assetbuild/bin/assetbuild"], text=True) == f"{installed}\n"


def test_the_workflows_and_the_action_pass_actionlint():
    assert subprocess.run(["actionlint"], cwd=ROOT).returncode == 0


def test_the_wheel_offers_the_engines_that_verify_sets_up():
    extra = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]["verify"]
    assert extra == (ROOT / "pipeline/engines/python/verifier/requirements.txt").read_text().split()
