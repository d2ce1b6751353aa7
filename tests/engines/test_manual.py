"""Runs the examples of the README and of docs/.

Each page runs from top to bottom in a folder of its own, which starts with copies of `assets` and `recipes`. What
happens to a fenced block depends on its language:

- `sh` is run by bash, and must succeed. After a line `<!-- exit status: 1 -->`, it must end with that status instead.
- `python` is run by itself and must succeed with no warning of ours, unless its first line names it as a file.
- `text` is output: each of its lines must be in what the last `sh` or `python` block printed.
- `diff` is applied to `assetbuild.yaml`.
- Any other block is a file, whose first line is a comment with its name, such as `# arm.yaml`. Unless a later block
  that runs names the file, it is taken for a recipe and must build without warnings.

A block that cannot run here follows a line `<!-- not run: REASON -->`. On a reference page, the introduction and each
`##` section must open with an example, or else say `<!-- no example: REASON -->`.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import mujoco
import numpy as np
import pytest
from conftest import BINARY, ROOT

README = ROOT / "README.md"
TUTORIAL = ROOT / "docs/tutorial.md"
PAGES_NOT_RUN = {
    "architecture.md": "it describes the code, and not how to use the program",
    "performance.md": "its commands are benchmarks, which take minutes and need files from elsewhere",
}
REFERENCE = [page for page in sorted(ROOT.glob("docs/*.md")) if page.name not in PAGES_NOT_RUN and page != TUTORIAL]
# A heading, a few sentences and the blank lines between them may come before a section's example.
MAX_LINES_BEFORE_EXAMPLE = 8

BLOCK = re.compile(
    r"^(?:<!-- (?:not run: (?P<reason>[^\n]+)|exit status: (?P<status>\d)) -->\n)?"
    r"```(?P<language>\w*)\n(?P<text>.*?)^```$",
    re.DOTALL | re.MULTILINE,
)
FILE_NAME = re.compile(r"(?:#|<!--) ([\w/]+\.\w+)(?: -->)?\n")
DENY_WARNINGS = """from assetbuild import AssetbuildWarning
from warnings import simplefilter
simplefilter("error", AssetbuildWarning)
"""
NO_EXAMPLE = re.compile(r"^<!-- no example: .+ -->$", re.MULTILINE)


@dataclass
class Example:
    language: str
    text: str
    exit_status: int


def examples_to_run(markdown: str) -> list[Example]:
    blocks = list(BLOCK.finditer(markdown))
    fences = re.findall(r"^\s*(?:```|~~~)", markdown, re.MULTILINE)
    assert len(fences) == 2 * len(blocks), "a block is indented, left open, or fenced in a way that is not run"
    runnable = [block for block in blocks if not block["reason"]]
    return [Example(block["language"], block["text"], int(block["status"] or 0)) for block in runnable]


def run_shell(script: str, folder: Path, exit_status: int = 0) -> str:
    """Runs a script in the folder, apart from the tester's own settings, and returns all that it printed."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ASSETBUILD_", "GIT_"))}
    environment = inherited | {
        "PATH": f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}",
        "ASSETBUILD_CACHE_DIR": str(folder / "cache"),
        "ASSETBUILD_PYTHON": sys.executable,
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_AUTHOR_NAME": "Reader",
        "GIT_AUTHOR_EMAIL": "reader@example.org",
        "GIT_COMMITTER_NAME": "Reader",
        "GIT_COMMITTER_EMAIL": "reader@example.org",
    }
    command = ["bash", "-e", "-o", "pipefail", "-c", script]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == exit_status, script + done.stdout + done.stderr
    return done.stdout + done.stderr


def apply_diff(diff: str, recipe: Path) -> None:
    lines = diff.splitlines(keepends=True)
    old = "".join(line[1:] for line in lines if not line.startswith("+"))
    new = "".join(line[1:] for line in lines if not line.startswith("-"))
    text = recipe.read_text(encoding="utf-8")
    assert text.count(old) == 1, old
    recipe.write_text(text.replace(old, new), encoding="utf-8")


def run_page(markdown: str, folder: Path) -> None:
    for name in "assets", "recipes":
        shutil.copytree(ROOT / name, folder / name)
    examples = examples_to_run(markdown)
    assert examples, "the page has no example that runs"
    output = ""
    for index, example in enumerate(examples):
        if example.language == "sh":
            output = run_shell(example.text, folder, example.exit_status)
        elif example.language == "python" and not FILE_NAME.match(example.text):
            output = run_shell(shlex.join([sys.executable, "-c", DENY_WARNINGS + example.text]), folder)
        elif example.language == "text":
            for line in example.text.splitlines():
                assert line in output, f"this is not in the output:\n{line}\n\n{output}"
        elif example.language == "diff":
            apply_diff(example.text, folder / "assetbuild.yaml")
        else:
            header = FILE_NAME.match(example.text)
            assert header, f"nothing runs this block, so name its file or give a reason:\n{example.text}"
            name = header[1]
            (folder / name).write_text(example.text, encoding="utf-8")
            mention = re.compile(rf"(?<![\w/]){re.escape(name)}\b")
            if not any(mention.search(later.text) for later in examples[index + 1 :]):
                run_shell(f"assetbuild build {name} --deny-warnings", folder)


def sections_without_an_example(markdown: str) -> list[str]:
    headings = []
    for section in re.split(r"^(?=## )", markdown, flags=re.MULTILINE):
        block = BLOCK.search(section)
        opens_with_example = block and section.count("\n", 0, block.start()) <= MAX_LINES_BEFORE_EXAMPLE
        if not opens_with_example and not NO_EXAMPLE.search(section):
            headings.append(section.splitlines()[0])
    return headings


def anchors(page: Path) -> set[str]:
    """Returns the anchors that GitHub gives the page's headings."""
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.*)$", prose, re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *REFERENCE], ids=lambda page: page.name)
def test_the_examples_run(page: Path, tmp_path: Path) -> None:
    run_page(page.read_text(encoding="utf-8"), tmp_path)


@pytest.mark.parametrize("page", REFERENCE, ids=lambda page: page.name)
def test_each_section_opens_with_an_example(page: Path) -> None:
    assert sections_without_an_example(page.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize("page", [README, *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page: Path) -> None:
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text(encoding="utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@pytest.mark.parametrize(
    ("markdown", "complaint"),
    [
        ("Only prose.\n", "no example that runs"),
        ("```yaml\nname: nameless\n```\n", "nothing runs this block"),
        ("```yaml\n# empty.yaml\nname: empty\n```\n", "lacks `links`"),
        ("```sh\nassetbuild build absent.yaml\ntrue\n```\n", "absent.yaml"),
        ("```sh\necho one\n```\n```text\ntwo\n```\n", "not in the output"),
        ("```python\nimport assetbuild\nassetbuild.build('absent.yaml')\n```\n", "absent.yaml"),
        ("- A list:\n  ```sh\n  true\n  ```\n", "indented"),
    ],
)
def test_a_wrong_or_idle_example_fails(markdown: str, complaint: str, tmp_path: Path) -> None:
    with pytest.raises(AssertionError, match=complaint):
        run_page(markdown, tmp_path)


def test_the_tutorial_ends_in_a_verified_robot(tmp_path: Path) -> None:
    """Holds the result against the script that modelled the assembly."""
    shutil.copy(ROOT / "assets/pan_tilt.step", tmp_path)
    run_page(TUTORIAL.read_text(encoding="utf-8"), tmp_path)
    assert (tmp_path / "pan_tilt.png").read_bytes().startswith(b"\x89PNG")

    model = mujoco.MjModel.from_xml_path(str(tmp_path / "build/pan_tilt/pan_tilt.xml"))
    data = mujoco.MjData(model)
    for pan, tilt in [(0, 0), (0.7, 0.4)]:
        data.qpos = pan, tilt
        mujoco.mj_forward(model, data)
        # The lens is 134 mm along the boom and 0.5 mm to its left, and the boom turns 85 mm above the table.
        ahead, left = np.array([np.cos(pan), np.sin(pan), 0]), np.array([-np.sin(pan), np.cos(pan), 0])
        along = np.cos(tilt) * ahead + [0, 0, np.sin(tilt)]
        np.testing.assert_allclose(data.site("lens").xpos, 0.134 * along + 0.0005 * left + [0, 0, 0.085], atol=1e-8)
        np.testing.assert_allclose(data.site("lens").xmat[::3], along, atol=1e-8)
