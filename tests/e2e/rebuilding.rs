use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

use crate::samples::{RECIPE, robot};
use crate::support::steps;

#[test]
fn explain_names_the_parameter_or_the_file() {
    let project = robot();
    assert!(project.run("build --explain").stdout.contains("no earlier build"));
    assert!(project.run("build --explain").stdout.starts_with("No step ran."));
    for (file, from, to, reason) in [
        ("assetbuild.yaml", "max_hulls: 4", "max_hulls: 3", "collision tube ran because\n  max_hulls went from 4 to 3"),
        (
            "assetbuild.yaml",
            "70 g",
            "80 g",
            "assemble m ran because\n  parts.tube.mass.Measured went from 0.07 to 0.08\n",
        ),
        ("assetbuild.yaml", "unit: cm", "unit: mm", "load brick ran because\n  unit went from 0.01 to 0.001"),
        (
            "assetbuild.yaml",
            "unit: mm",
            "unit: in",
            "inertia brick ran because\n  the geometry of cad/brick.stl changed",
        ),
        ("cad/tube.step", "2026-01-01", "2026-02-02", "load tube ran because\n  cad/tube.step changed"),
    ] {
        project.edit(file, from, to);
        let text = project.run("build --explain").stdout;
        assert!(text.contains(reason), "{text}");
    }
    project.edit("assetbuild.yaml", "[-1, 1]", "[-1, 2]");
    let answer = project.json("build --explain");
    assert_eq!(
        answer["steps"][9]["reasons"],
        serde_json::json!(["joints.hinge.range went from [-1.0,1.0] to [-1.0,2.0]"])
    );
}

#[test]
fn many_recipes_share_their_parts_and_one_failure_stops_no_other() {
    let project = robot();
    project.write("broken.yaml", "name: [");
    project.write("second.yaml", RECIPE.replace("name: m", "name: n"));
    let run = project.run("build assetbuild.yaml broken.yaml second.yaml --json");
    assert_eq!(run.status, 1);
    assert_eq!(steps(&serde_json::from_str(&run.stdout).unwrap(), "ran")[11..], ["assemble n", "emit n"]);
    assert!(project.path("build/n/n.urdf").is_file());
}

#[test]
fn watch_rebuilds_on_each_change_and_outlives_a_broken_recipe() {
    struct Watcher(std::process::Child);
    impl Drop for Watcher {
        fn drop(&mut self) {
            _ = (self.0.kill(), self.0.wait());
        }
    }
    let project = robot();
    let mut command = project.command("build --watch --verbose");
    let mut watcher = Watcher(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let ((sender, lines), stderr) = (mpsc::channel(), BufReader::new(watcher.0.stderr.take().unwrap()));
    std::thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let after = |phrase: &str| {
        for phrase in [phrase, "Watching"] {
            while !lines.recv_timeout(Duration::from_secs(120)).unwrap().contains(phrase) {}
        }
    };
    after("emit m");
    project.edit("assetbuild.yaml", "70 g", "[");
    after("error");
    // It holds no lock while it waits.
    project.json("cache clean");
    project.write("assetbuild.yaml", RECIPE.replace("tube.step", "later.step"));
    after("does not exist");
    project.write("cad/later.step", crate::support::fixture("cone"));
    after("load tube");
    project.write("cad/later.step", crate::support::fixture("frustum"));
    after("load tube");
    project.json("build --check");
}
