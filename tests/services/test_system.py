"""A full disk, a read-only cache and Ctrl-C, as Linux gives them. The mounts are in a namespace of the test's own."""

import signal
import subprocess

import pytest
from conftest import BINARY, CLEAN, RECIPE, ROOT, files


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "assetbuild.yaml").write_text(RECIPE)
    (tmp_path / "other.yaml").write_text(RECIPE.replace("max_hulls: 3", "max_hulls: 2").replace("finger", "hand"))
    (tmp_path / "disk").mkdir()
    shell(tmp_path, "$A build --out expected --cache-dir warm; $A build other.yaml --out other --cache-dir cold")
    return tmp_path


def shell(folder, script):
    command = ["unshare", "--map-root-user", "--mount", "sh", "-ec", script]
    done = subprocess.run(command, cwd=folder, env=CLEAN | {"A": str(BINARY)}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stderr


@pytest.mark.parametrize("kilobytes", [4, 40, 200])
def test_a_full_cache_costs_one_warning(folder, kilobytes):
    script = f"""mount -t tmpfs -o size={kilobytes}k none disk; $A build --cache-dir disk
        $A cache verify --cache-dir disk; cp -r disk roomy; $A build --cache-dir roomy --out later"""
    assert shell(folder, script).count("cannot write to the cache") == 1
    assert files(folder / "build") == files(folder / "later") == files(folder / "expected")


def test_a_full_output_disk_leaves_the_old_model_whole(folder):
    script = """mount -t tmpfs -o size=8m none disk; $A build --cache-dir warm --out disk/out
        head -c 30000 /dev/zero >disk/spare; cat /dev/zero >disk/filler || rm disk/spare
        if $A build other.yaml --cache-dir warm --out disk/out; then exit 1; fi
        cp -r disk/out after; rm disk/filler
        $A build other.yaml --cache-dir warm --out disk/out; cp -r disk/out later"""
    assert "free some space" in shell(folder, script)
    assert files(folder / "after") == files(folder / "expected") and files(folder / "later") == files(folder / "other")


def test_a_read_only_cache_serves_what_it_has(folder):
    mount = "mount --bind warm disk; mount -o remount,bind,ro disk"
    said = shell(folder, f"{mount}; $A build --verbose --cache-dir disk")
    assert "] load" not in said and "[cache]" not in said
    assert shell(folder, f"{mount}; $A build other.yaml --cache-dir disk --out later").count("[cache]") == 1
    assert files(folder / "build") == files(folder / "expected") and files(folder / "later") == files(folder / "other")


@pytest.mark.parametrize("options, moment", [(["--jobs", "1", "--verbose"], b"load"), (["--watch"], b"Watching")])
def test_ctrl_c_stops_within_a_second(tmp_path, options, moment):
    command = [BINARY, "build", ROOT / "recipes/arm.yaml", "--cache-dir", "cache", *options]
    # A shell makes its background jobs ignore the signal, and children inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen(command, cwd=tmp_path, env=CLEAN, stderr=subprocess.PIPE) as build:
        try:
            assert any(moment in line for line in build.stderr)
            build.send_signal(signal.SIGINT)
            assert build.wait(timeout=1) == -signal.SIGINT
        finally:
            build.kill()
