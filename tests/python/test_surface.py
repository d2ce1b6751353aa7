"""The public names, their types and their docstrings."""

import re
import subprocess
import sys
from pathlib import Path

import assetbuild
from conftest import ROOT

PROGRAM = Path(__file__).with_name("typed_program.py")


def mypy(program):
    # With no configuration, it finds the package as a user's project does, and refuses one that lacks `py.typed`.
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", f"--cache-dir={ROOT}/target/mypy", program]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_typed_program_uses_every_name_and_runs():
    used = set(re.findall(r"assetbuild\.(\w+)", PROGRAM.read_text(encoding="utf-8")))
    assert used == set(assetbuild.__all__) == set(dir(assetbuild))
    done = subprocess.run([sys.executable, PROGRAM, ROOT], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_mypy_accepts_the_typed_program():
    checked = mypy(PROGRAM)
    assert checked.returncode == 0, checked.stdout


def test_mypy_finds_wrong_calls():
    calls = ["build('a').mas", "measure(3, mass=1)", "convert('a', base='loose')", "biuld"]
    Path("wrong.py").write_text("import assetbuild\n" + "".join(f"assetbuild.{call}\n" for call in calls))
    assert set(re.findall(r"wrong\.py:(\d+): error", mypy("wrong.py").stdout)) == {"2", "3", "4", "5"}


def test_every_name_has_a_docstring_of_its_own():
    for name in set(assetbuild.__all__) - {"__version__"}:
        # A dataclass with no docstring gets its signature for one.
        assert not getattr(assetbuild, name).__doc__.startswith(f"{name}("), name
