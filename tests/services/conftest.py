"""Real servers on loopback. They need nginx with WebDAV, SeaweedFS's `weed`, and openssl on the PATH."""

import contextlib
import json
import os
import shutil
import socket
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BINARY = Path(os.environ["ASSETBUILD"]).resolve()
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith(("AWS_", "ASSETBUILD_"))}
RECIPE = f"""name: m
defaults: {{material: pla, collision: {{max_hulls: 3}}}}
links:
  a: {{source: {ROOT}/assets/arm/turret.step}}
  b: {{source: {ROOT}/assets/arm/finger.step}}
joints:
  j: {{type: continuous, parent: a, child: b, xyz: [0, 0, 1], axis: z}}
"""


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def machine(tmp_path_factory):
    """Builds in a new folder with an empty cache. Returns the files, each geometry step's status, and the warnings."""

    def machine(*options, **variables):
        folder = tmp_path_factory.mktemp("machine")
        (folder / "assetbuild.yaml").write_text(RECIPE)
        command = [BINARY, "build", "--json", "--cache-dir", "cache", *options]
        answer = json.loads(subprocess.check_output(command, cwd=folder, env=CLEAN | variables))
        statuses = {step["status"] for step in answer["steps"] if step["subject_kind"] != "model"}
        warnings = [each["message"] for each in answer["warnings"] if each["code"] == "remote-cache"]
        return files(folder / "build"), statuses, warnings

    return machine


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


def answers(request):
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=5).status
    except urllib.error.HTTPError as refusal:
        return refusal.code
    except OSError:
        return None


@contextlib.contextmanager
def running(command, folder, is_ready):
    with open(folder / "log", "w") as log, subprocess.Popen(command, cwd=folder, stdout=log, stderr=log) as server:
        try:
            deadline = time.monotonic() + 120
            while not is_ready():
                assert server.poll() is None and time.monotonic() < deadline, (folder / "log").read_text()
                time.sleep(0.2)
            yield
        finally:
            server.kill()


@pytest.fixture(scope="session")
def nginx(tmp_path_factory):
    """Serves docs/team.md's configuration in the clear and over TLS, and a folder that takes only small uploads."""
    folder, (plain, secure) = tmp_path_factory.mktemp("nginx"), free_ports(2)
    for name in "assetbuild", "small":
        (folder / name).mkdir()
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
    request = ["openssl", "req", "-x509", "-nodes", "-newkey", "rsa:2048", "-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run(request + subject, cwd=folder, check=True, capture_output=True)
    (folder / "writers").write_text("ci:{PLAIN}p@ss word\n")
    documented = (ROOT / "docs/team.md").read_text().split("```nginx")[1].split("```")[0]
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid pid; events {{}}
        http {{ access_log off; {scratch} server {{
            listen 127.0.0.1:{plain}; listen 127.0.0.1:{secure} ssl;
            ssl_certificate cert.pem; ssl_certificate_key key.pem;
            {documented.replace("/srv", str(folder))}
            location /small/ {{ root {folder}; dav_methods PUT; client_max_body_size 1k; }}
        }} }}""")
    program = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
    command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with running(command, folder, lambda: answers(f"http://127.0.0.1:{plain}/")):
        yield f"http://127.0.0.1:{plain}", f"https://127.0.0.1:{secure}", str(folder / "cert.pem")


@pytest.fixture(scope="session")
def seaweed(tmp_path_factory):
    """The AWS variables for a bucket `parts`. The key `reader` may only read it."""
    folder, names = tmp_path_factory.mktemp("seaweed"), ("master", "volume", "filer", "s3")
    rights = {"writer": ["Read", "Write", "List"], "reader": ["Read", "List"]}
    identities = [
        {"name": name, "actions": actions, "credentials": [{"accessKey": name, "secretKey": "se/cr+et"}]}
        for name, actions in rights.items()
    ]
    (folder / "s3.json").write_text(json.dumps({"identities": identities}))
    ports = dict(zip([f"{name}.port{kind}" for name in names for kind in ("", ".grpc")], free_ports(8), strict=True))
    command = ["weed", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-s3"]
    command += ["-s3.config=s3.json", "-s3.port.iceberg=0", "-volume.minFreeSpace=0", "-volume.max=40"]
    command += ["-master.volumeSizeLimitMB=64", *(f"-{name}={port}" for name, port in ports.items())]
    endpoint = f"http://127.0.0.1:{ports['s3.port']}"
    first_file = urllib.request.Request(f"http://127.0.0.1:{ports['filer.port']}/buckets/parts/x", b"x", method="PUT")
    with running(command, folder, lambda: answers(endpoint) and answers(first_file) == 201):
        yield {"AWS_ENDPOINT_URL": endpoint, "AWS_ACCESS_KEY_ID": "writer", "AWS_SECRET_ACCESS_KEY": "se/cr+et"}
