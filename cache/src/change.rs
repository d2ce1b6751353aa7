//! The differences between two JSON values.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// Keys, and within a list the name of an entry or else its index.
    pub path: Vec<String>,
    /// Null for what is not there.
    pub before: Value,
    pub after: Value,
}

/// A list that holds no mapping, such as a vector or a tensor, changes as a whole.
pub fn changes(before: &Value, after: &Value) -> Vec<Change> {
    let mut found = Vec::new();
    compare(before, after, &mut Vec::new(), &mut found);
    found
}

fn compare(before: &Value, after: &Value, path: &mut Vec<String>, found: &mut Vec<Change>) {
    if before == after {
        return;
    }
    let has_mappings = |value: &Value| value.as_array().is_some_and(|items| items.iter().any(Value::is_object));
    let are_lists = before.is_array() && after.is_array() && (has_mappings(before) || has_mappings(after));
    if are_lists || before.is_object() && after.is_object() {
        let [old, new] = [before, after].map(members);
        let [olds, news] =
            [&old, &new].map(|all| all.iter().map(|(name, value)| (name, *value)).collect::<BTreeMap<_, _>>());
        let mut seen = BTreeSet::new();
        for (name, _) in new.iter().chain(&old).filter(|(name, _)| seen.insert(name)) {
            let [old, new] = [&olds, &news].map(|all| all.get(name).copied().unwrap_or(&Value::Null));
            path.push(name.clone());
            compare(old, new, path, found);
            path.pop();
        }
        let in_both =
            |(name, _): &(String, &Value)| (olds.contains_key(name) && news.contains_key(name)).then(|| name.clone());
        let [before, after] = [&old, &new].map(|all| all.iter().filter_map(in_both).collect::<Value>());
        if are_lists && before != after {
            found.push(Change { path: [&path[..], &["order".to_owned()]].concat(), before, after });
        }
    } else {
        found.push(Change { path: path.clone(), before: before.clone(), after: after.clone() });
    }
}

fn members(value: &Value) -> Vec<(String, &Value)> {
    let entries = value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
    let items = value.as_array().into_iter().flatten().enumerate();
    let name = |index: usize, item: &Value| item["name"].as_str().map_or_else(|| index.to_string(), str::to_owned);
    entries.chain(items.map(|(index, item)| (name(index, item), item))).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn entries_are_matched_by_name_and_a_vector_changes_whole() {
        let [a, b, moved] = [("a", 0), ("b", 0), ("b", 1)].map(|(name, x)| json!({"name": name, "at": [x, 0]}));
        let paths = |before, after| changes(&before, &after).iter().map(|each| each.path.join(".")).collect::<Vec<_>>();
        assert_eq!(paths(json!([a, b]), json!([moved])), ["b.at", "a"]);
        assert_eq!(paths(json!([a, b]), json!([moved, a])), ["b.at", "order"]);
        assert_eq!(paths(json!({"x": [a]}), json!({"x": []})), ["x.a"]);
    }
}
