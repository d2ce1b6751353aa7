use serde_json::Value;

use crate::samples::robot_without_warnings as robot;
use crate::server::{Fault, Server};
use crate::support::{Project, steps, warnings};

const SECRET: &str = "sesame";

fn build(project: &Project, url: &str, options: &str) -> Value {
    let variables = [("ASSETBUILD_REMOTE_CACHE", url), ("ASSETBUILD_REMOTE_TOKEN", SECRET)];
    let run = project.run_with(&format!("build --json --deny-warnings {options}"), &variables);
    assert_eq!(run.status, 0, "{}", run.stderr);
    let written = project.files("").into_values().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(!written.chain([run.stdout.clone(), run.stderr]).any(|text| text.contains(SECRET)));
    serde_json::from_str(&run.stdout).unwrap()
}

fn filled() -> (Server, Project) {
    let (server, first) = (Server::start(), robot());
    assert_eq!(warnings(&build(&first, &server.url, "")), "");
    (server, first)
}

#[test]
fn a_second_machine_downloads_every_geometry_step_and_geometry_only_when_it_needs_it() {
    let ((server, first), second) = (filled(), robot());
    assert!(
        server.requests("PUT").iter().all(|head| head.contains("content-length: ") && head.contains("Bearer sesame"))
    );
    server.fail(Fault::None);
    let answer = build(&second, &server.url, "");
    assert_eq!(
        (steps(&answer, "downloaded").len(), steps(&answer, "ran")),
        (8, vec!["assemble m".into(), "emit m".into()])
    );
    assert!(second.files("build") == first.files("build"));
    assert_eq!((server.requests("GET /v1-step").len(), server.requests("").len()), (8, 8));

    second.edit("assetbuild.yaml", "max_hulls: 4", "max_hulls: 3");
    assert_eq!(steps(&build(&second, &server.url, ""), "ran")[0], "collision tube");
    assert_eq!((server.requests("GET /v1-blob").len(), server.requests("PUT").len()), (1, 1));
}

#[test]
fn what_was_built_before_is_uploaded_once_unless_the_remote_is_read_only() {
    let (server, project) = (Server::start(), robot());
    build(&project, &server.url, "--remote-read-only");
    assert_eq!(server.requests("PUT").len(), 0);
    for (is_emptied, uploads, requests) in [(false, 10, 18), (false, 0, 1), (true, 10, 19)] {
        server.fail(Fault::None);
        server.state.lock().unwrap().objects.retain(|_, _| !is_emptied);
        build(&project, &server.url, "");
        assert_eq!((server.requests("PUT").len(), server.requests("").len()), (uploads, requests));
    }
}

#[test]
fn every_fault_costs_one_warning_and_no_wrong_byte() {
    let ((server, first), elsewhere) = (filled(), Server::start());
    for (fault, phrase) in [
        (Fault::Truncated, "cut short"),
        (Fault::Corrupt, "damaged"),
        (Fault::Swapped, "damaged"),
        (Fault::Status(200), "damaged"),
        (Fault::Status(401), "GET with status 401"),
        (Fault::Status(404), "PUT with status 404"),
        (Fault::Status(500), "GET with status 500"),
        (Fault::Hangs, "too slow"),
        (Fault::Drips, "too slow"),
        (Fault::Redirect(elsewhere.url.clone()), "another host"),
    ] {
        let (project, limit) = (robot(), if phrase == "too slow" { "--remote-timeout 0.5s" } else { "" });
        project.write("twin.yaml", project.read("assetbuild.yaml").replace("name: m", "name: n").replace(" cm", " in"));
        server.fail(fault.clone());
        let answer = build(&project, &server.url, &format!("assetbuild.yaml twin.yaml {limit}"));
        assert!(
            warnings(&answer).lines().count() == 1 && warnings(&answer).contains(phrase),
            "{fault:?}: {}",
            warnings(&answer)
        );
        assert!(steps(&answer, "downloaded").is_empty() && project.files("build/m") == first.files("build/m"));
        // Two loads, tried three times each.
        assert!(phrase == "damaged" || phrase.contains("404") || server.requests("").len() <= 6, "{fault:?}");
    }
    assert!(elsewhere.requests("").is_empty());
}

#[test]
fn a_full_remote_still_serves_and_a_passing_fault_costs_nothing() {
    let (server, _) = filled();
    let project = robot();
    project.edit("assetbuild.yaml", "max_hulls: 4", "max_hulls: 3");
    server.fail(Fault::Full);
    let answer = build(&project, &server.url, "");
    assert!(warnings(&answer).contains("status 507") && steps(&answer, "downloaded").len() == 7);
    server.fail(Fault::StatusOnce(503));
    let answer = build(&robot(), &server.url, "");
    assert!(warnings(&answer).is_empty() && steps(&answer, "downloaded").len() == 8);
}

#[test]
fn a_redirect_on_the_same_host_is_followed_and_a_damaged_object_is_replaced() {
    let server = Server::start();
    server.fail(Fault::Redirect("/moved".into()));
    assert_eq!(warnings(&build(&robot(), &server.url, "")), "");
    server.state.lock().unwrap().objects.values_mut().for_each(|bytes| bytes.truncate(20));
    assert!(warnings(&build(&robot(), &server.url, "")).contains("damaged"));
    assert_eq!(steps(&build(&robot(), &server.url, ""), "downloaded").len(), 8);
}

#[test]
fn a_password_in_the_url_is_never_shown() {
    let (server, project) = (Server::start(), robot());
    server.fail(Fault::Status(403));
    let host = server.url.trim_start_matches("http://");
    for url in
        [format!("http://me:{SECRET}@{host}/?key={SECRET}"), format!("me:{SECRET}@{host}"), format!("ftp://{SECRET}")]
    {
        assert_eq!(warnings(&build(&project, &url, "")).lines().count(), 1);
        assert!(!project.run_with("build --help", &[("ASSETBUILD_REMOTE_CACHE", &url)]).stdout.contains(SECRET));
    }
}
