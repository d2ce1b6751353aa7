"""The module among threads, signals and other processes, and as the command."""

import _thread
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import assetbuild
import pytest
from conftest import ASSETS, BINARY, RECIPES, block, files

FINGER = block(source=ASSETS / "arm/finger.step", mass=0.01, collision="hull")
MODULE = [sys.executable, "-m", "assetbuild"]


class Store(BaseHTTPRequestHandler):
    """A remote cache in the server's `objects`. It calls the server's `on_request` before each answer."""

    def do_GET(self):
        self.answer(self.server.objects.get(self.path))

    do_HEAD = do_GET

    def do_PUT(self):
        self.server.objects[self.path] = self.rfile.read(int(self.headers["Content-Length"]))
        self.answer(b"")

    def answer(self, body):
        self.server.on_request()
        self.send_response(404 if body is None else 200)
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body or b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def remote(monkeypatch):
    """The server runs in this interpreter, so it can answer a call only if that has released the lock."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Store) as server:
        server.objects = {}
        server.on_request = lambda: None
        threading.Thread(target=server.serve_forever).start()
        monkeypatch.setenv("ASSETBUILD_REMOTE_CACHE", f"http://127.0.0.1:{server.server_port}/steps")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def steps_run(**arguments):
    steps = set()
    model = assetbuild.build(FINGER, progress=lambda progress: steps.add(progress.step.split(" ")[0]), **arguments)
    assert model.warnings == []
    return steps


def test_the_remote_cache_is_the_commands(remote, monkeypatch):
    monkeypatch.setenv("ASSETBUILD_REMOTE_READ_ONLY", "1")
    assert "load" in steps_run(cache_dir="first")
    assert remote.objects == {}
    assert "load" in steps_run(cache_dir="second", remote_read_only=False)
    assert "load" not in steps_run(cache_dir="third")
    assert "load" in steps_run(cache_dir="fourth", remote_cache="")


def test_ctrl_c_ends_a_call_in_the_middle_of_a_step(remote):
    assetbuild.build(block())
    before = files("build")
    may_answer = threading.Event()
    first_request = threading.Lock()

    def interrupt_and_stall():
        if first_request.acquire(blocking=False):
            _thread.interrupt_main()
        may_answer.wait()

    remote.on_request = interrupt_and_stall
    try:
        with pytest.raises(KeyboardInterrupt):
            assetbuild.build(FINGER)
        assert files("build") == before
    finally:
        may_answer.set()
    # Cleaning the cache waits for every build that uses it, so the abandoned one has ended after this.
    subprocess.run([BINARY, "cache", "clean"], check=True, capture_output=True)
    assert files("build") == before


def test_progress_comes_in_the_callers_thread_and_can_stop_the_work():
    reports = []
    assetbuild.build(FINGER, progress=lambda progress: reports.append((threading.current_thread(), progress)))
    assert {thread for thread, _ in reports} == {threading.current_thread()}
    counts = [progress.done for _, progress in reports]
    assert counts == sorted(counts)
    assert counts[-1] == reports[-1][1].total > 3

    with pytest.raises(ZeroDivisionError):
        assetbuild.build(RECIPES / "arm.yaml", progress=lambda _: 1 / 0)
    subprocess.run([BINARY, "cache", "clean"], check=True, capture_output=True)
    assert not Path("build/arm").exists()


def test_nothing_is_printed_unless_progress_is_asked_for(capfd):
    assetbuild.build(FINGER)
    assert capfd.readouterr() == ("", "")
    assetbuild.build(FINGER, progress=True, cache_dir="other")
    printed = capfd.readouterr()
    assert printed.out == ""
    assert re.search(r"\[(\d+)/\1\] *\r?\n$", printed.err)


def test_threads_build_into_one_folder():
    recipes = [{**FINGER, "name": f"finger{number}"} for number in range(8)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(assetbuild.build, recipes))
    for recipe in recipes:
        assetbuild.build(recipe, out="in-turn", cache_dir="other")
    assert files("build") == files("in-turn")


def mass_of_cup(density):
    return assetbuild.measure(ASSETS / "cup.step", density=density).mass


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_process_that_has_used_the_module_can_fork():
    mass = mass_of_cup(1000)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(mass_of_cup, [1000, 2000]).get(timeout=120) == [mass, 2 * mass]


@pytest.mark.parametrize("arguments", ["--version", "actuators --json", "inertia absent.step", "build --no-such-flag"])
def test_the_wheels_command_answers_as_the_binary_does(arguments):
    ours, theirs = (subprocess.run([*start, *arguments.split()], capture_output=True) for start in (MODULE, [BINARY]))
    assert (ours.returncode, ours.stdout) == (theirs.returncode, theirs.stdout)
    assert ours.stderr == theirs.stderr.replace(b"assetbuild.exe", b"assetbuild")


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_ends_the_wheels_command():
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    watch = [*MODULE, "build", RECIPES / "cartpole.yaml", "--watch"]
    with subprocess.Popen(watch, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c) as watcher:
        try:
            assert any(line.startswith(b"Watching") for line in watcher.stderr)
            watcher.send_signal(signal.SIGINT)
            assert watcher.wait(timeout=60) == -signal.SIGINT
        finally:
            watcher.kill()


def test_only_the_functions_for_one_part_import_numpy():
    script = "import sys, assetbuild; assetbuild.{}; print('numpy' in sys.modules)"
    for name, expected in ("build", "False"), ("measure", "True"):
        assert subprocess.check_output([sys.executable, "-c", script.format(name)], text=True).strip() == expected
