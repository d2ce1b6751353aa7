WRITER = {"ASSETBUILD_REMOTE_USER": "ci", "ASSETBUILD_REMOTE_PASSWORD": "p@ss word"}


def test_nginx_takes_uploads_from_a_writer_and_serves_everyone(machine, nginx):
    plain, secure, certificate = nginx
    remote = ["--remote-cache", f"{plain}/assetbuild"]
    expected, statuses, [warning] = machine(*remote)
    assert statuses == {"ran"} and "PUT with status 401" in warning
    assert machine(*remote, **WRITER) == (expected, {"ran"}, [])
    assert machine(*remote) == (expected, {"downloaded"}, [])

    over_tls = ["--remote-cache", f"{secure}/assetbuild"]
    assert machine(*over_tls, SSL_CERT_FILE=certificate) == (expected, {"downloaded"}, [])
    built, statuses, [warning] = machine(*over_tls)
    assert (built, statuses) == (expected, {"ran"}) and "TLS" in warning


def test_a_password_may_be_in_the_url(machine, nginx):
    url = nginx[0].replace("//", "//ci:p%40ss%20word@") + "/assetbuild/"
    assert machine("--remote-cache", url)[2] == []


def test_an_upload_that_is_too_large_costs_one_warning(machine, nginx):
    assert len(machine("--remote-cache", f"{nginx[0]}/small")[2]) == 1


def test_s3_is_filled_by_a_writer_and_read_by_a_reader(machine, seaweed):
    remote, reader = ["--remote-cache", "s3://parts/our team+é/"], seaweed | {"AWS_ACCESS_KEY_ID": "reader"}
    expected, statuses, [warning] = machine(*remote, **reader)
    assert statuses == {"ran"} and "PUT with status 403" in warning
    assert machine(*remote, "--remote-read-only", **reader) == (expected, {"ran"}, [])
    assert machine(*remote, "--remote-timeout", "1min", **seaweed) == (expected, {"ran"}, [])
    assert machine(*remote, **reader) == (expected, {"downloaded"}, [])
    built, statuses, [warning] = machine(*remote, **seaweed | {"AWS_SECRET_ACCESS_KEY": "wrong"})
    assert (built, statuses) == (expected, {"ran"}) and "GET with status 403" in warning
