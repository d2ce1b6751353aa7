//! The server of `view --watch`. Every connection here goes to the one that its test started.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use serde_json::json;

use crate::served::Served;
use crate::support::Project;
use crate::view::{LEVER, unpacked};

fn lever(arguments: &str) -> Served {
    Served::start(Project::with(&[("assetbuild.yaml", &LEVER), ("private.txt", &"private")]), arguments)
}

#[test]
fn it_serves_only_the_page_and_its_model_and_only_as_loopback() {
    let served = lever("");
    assert_eq!(served.address.ip().to_string(), "127.0.0.1");
    assert!(served.get("/", "").body.starts_with(b"<!doctype html>"));
    assert_eq!(unpacked(&served.get("/model", "").body)["name"], "lever");
    for path in ["/private.txt", "/assetbuild.yaml", "/model/../private.txt", "/%2e%2e/private.txt", "//", "/model/"] {
        assert_eq!(served.get(path, "").status, 404, "{path}");
    }
    let status = |headers: &str| served.send(format!("GET /model HTTP/1.1\r\n{headers}\r\n").as_bytes()).status;
    assert_eq!(status("host: LOCALHOST:9000\r\n"), 200);
    for host in ["site.test", "localhost.site.test", "127.0.0.1.site.test:80", "localhost:80@site.test", ""] {
        assert_eq!(status(&format!("Host: {host}\r\n")), 403, "{host}");
    }
    assert_eq!([status(""), status("Host: localhost\r\nHost: site.test\r\n")], [403; 2]);
    assert_eq!(served.send(b"PUT / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\nno").status, 405);
}

#[test]
fn malformed_idle_and_slow_clients_hold_nobody_up() {
    let served = lever("");
    assert_eq!(served.send(b"\x16\x03\x01\xff\x00\r\n\r\n").status, 400);
    assert_eq!(served.get("/", &format!("Cookie: {}\r\n", "a".repeat(1_000_000))).status, 431);
    served.connect().write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
    let idle: Vec<TcpStream> = (0..100).map(|_| served.connect()).collect();
    let start = Instant::now();
    assert_eq!(served.get("/model", "").status, 200);
    assert!(start.elapsed() < Duration::from_secs(4));

    let mut slow = served.connect();
    slow.write_all(b"GET / HTTP/1.1\r\nCookie: ").unwrap();
    while slow.write_all(b"a").is_ok() {
        assert!(start.elapsed() < Duration::from_secs(20), "a request may trickle for ever");
        std::thread::sleep(Duration::from_millis(100));
    }
    assert!(idle.iter().all(|mut stream| stream.read(&mut [0]).unwrap() == 0));
    assert_eq!(served.get("/", "").status, 200);
}

#[test]
fn a_broken_recipe_leaves_the_last_model_with_the_new_errors() {
    let mut served = lever("");
    let known = served.get("/model", "").as_known();
    assert_eq!(served.get("/model", &known).status, 304);

    served.project.edit("assetbuild.yaml", "mass: 1,", "mass: 1 mm,");
    served.await_build();
    let model = unpacked(&served.get("/model", &known).body);
    assert!(model["standing"] == "failed" && model["links"][0]["mass"] == 1.0);
    assert!(model["findings"][0]["place"].as_str().unwrap().starts_with("assetbuild.yaml:4:"));

    served.project.edit("assetbuild.yaml", "mass: 1 mm,", "mass: 2,");
    served.await_build();
    let model = unpacked(&served.get("/model", &known).body);
    assert!(model["standing"] == "built" && model["links"][0]["mass"] == 2.0);
    // The page has all other surfaces already. A new mass moves only the markers of the inertia.
    assert!(model["blobs"].as_array().unwrap().len() <= 2 && model["surfaces"].as_array().unwrap().len() > 8);
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let arguments = format!("view --watch --port {}", taken.local_addr().unwrap().port());
    Project::with(&[("assetbuild.yaml", &LEVER)]).refusal(&arguments, &["cannot serve on 127.0.0.1", "--port"]);
}

#[test]
fn a_question_for_the_status_waits_for_a_change() {
    let served = lever("");
    let first = served.get("/status", "");
    assert_eq!(first.json()["building"], json!(null));
    served.project.edit("assetbuild.yaml", "mass: 1,", "mass: 2,");
    assert_ne!(served.get("/status", &first.as_known()).json(), first.json());
}

#[test]
fn an_edit_needs_the_flag_the_token_and_the_servers_own_origin() {
    let served = lever("--edit");
    let body = served.request(json!({"type": "flip", "joint": "pivot"})).to_string();
    let token = format!("Authorization: Bearer {}\r\n", served.token);
    let origin = format!("Origin: http://{}\r\n", served.address);
    for headers in [
        String::new(),
        origin.clone(),
        token.clone(),
        format!("{origin}Authorization: Bearer {}\r\n", "0".repeat(32)),
        format!("{origin}Authorization: Bearer \r\n"),
        format!("{token}Origin: null\r\n"),
        format!("{token}Origin: http://site.test\r\n"),
        format!("{token}Origin: http://127.0.0.1:1\r\n"),
        format!("{token}{origin}Origin: http://site.test\r\n"),
    ] {
        assert_eq!(served.post(&headers, &body).status, 403, "{headers}");
    }
    for path in ["/", "/model", "/status"] {
        let answer = served.get(path, "");
        assert!(
            !String::from_utf8_lossy(&answer.body).contains(&served.token) && !answer.head.contains("allow-origin")
        );
    }
    assert!(!served.model().to_string().contains(&served.token));
    assert_eq!(served.project.read("assetbuild.yaml"), LEVER);

    let read_only = lever("");
    let own = format!("{token}Origin: http://{}\r\n", read_only.address);
    assert_eq!(read_only.post(&own, &body).status, 405);
    assert_eq!(read_only.project.read("assetbuild.yaml"), LEVER);

    assert_ne!(lever("--edit").token, served.token);
    assert_eq!(served.post(&format!("{token}{origin}"), &body).status, 200);
    assert!(served.project.read("assetbuild.yaml").contains("axis: -z"));
}

#[test]
fn a_body_that_is_too_long_or_no_edit_is_refused() {
    let served = lever("--edit");
    let headers = served.credentials();
    assert_eq!(served.post(&headers, &" ".repeat((1 << 20) + 1)).status, 413);
    let chunks = format!("10000\r\n{}\r\n", " ".repeat(0x10000)).repeat(17);
    let head =
        format!("POST /edit HTTP/1.1\r\nHost: {}\r\n{headers}Transfer-Encoding: chunked\r\n\r\n", served.address);
    assert_eq!(served.send(format!("{head}{chunks}0\r\n\r\n").as_bytes()).status, 413);
    let with_a_file = served.request(json!({"type": "flip", "joint": "pivot", "file": "private.txt"})).to_string();
    for body in ["", "{", "[]", &"[".repeat(100_000), &with_a_file] {
        assert_eq!(served.post(&headers, body).status, 400);
    }
    assert_eq!(served.project.read("assetbuild.yaml"), LEVER);
}

#[test]
fn only_a_recipe_can_be_edited() {
    let project = Project::with(&[("a.urdf", &"<robot name='m'><link name='a'/></robot>"), ("b.stl", &"")]);
    project.refusal("view a.urdf --watch --edit", &["nothing to edit", "assetbuild import"]);
    project.refusal("view b.stl --watch --edit", &["nothing to edit", "assetbuild init"]);
    assert!(project.run("view a.urdf --edit").stderr.contains("--watch"));
}
