use assetbuild_formats::xml::{Xml, attributes};

use super::Verdict;

/// A suite for each model.
pub fn write(verdicts: &[Verdict]) -> String {
    let mut xml = Xml::default();
    xml.open("testsuites", attributes!["name" => "assetbuild verify"]);
    for verdict in verdicts {
        let [failures, skipped] = ["fail", "skip"].map(|status| verdict.with(status).count());
        xml.open(
            "testsuite",
            attributes![
                "name" => verdict.name,
                "tests" => verdict.checks.len(),
                "failures" => failures,
                "skipped" => skipped,
            ],
        );
        for check in &verdict.checks {
            let name =
                check.subject.as_ref().map_or(check.check.clone(), |subject| format!("{}: {subject}", check.check));
            // An engine's message may hold characters that XML cannot.
            let detail = check.detail.replace(char::is_control, " ");
            xml.element("testcase", attributes!["classname" => verdict.name, "name" => name], |xml| {
                match &check.status[..] {
                    "fail" => xml.leaf("failure", attributes!["message" => detail]),
                    "skip" => xml.leaf("skipped", attributes!["message" => detail]),
                    _ => xml.text("system-out", Vec::new(), &detail),
                }
            });
        }
        xml.close();
    }
    xml.finish()
}
