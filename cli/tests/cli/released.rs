//! What release 0.1.0 offered to scripts and to C still works. Additions pass, and only a loss or a change fails.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::support::{mice, root, run, succeed};

const BUDGETS: &str = "--threads 1 --timeout 600 --max-states 1000000 --max-depth 1000 --max-memory 1G";

#[test]
fn the_header_keeps_every_declaration() {
    let flags = ["-std=c11", "-Werror", "-fsyntax-only", "-Iffi-c/include", "ffi-c/tests/released.c"];
    succeed(Command::new("cc").current_dir(root()).args(flags));
}

/// Gathers the path of every value, both bare and with its type: `stats.states` and `stats.states:number`.
fn gather_keys(value: &Value, path: &str, keys: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "text",
        Value::Array(items) => {
            items.iter().for_each(|item| gather_keys(item, &format!("{path}[]"), keys));
            "list"
        }
        Value::Object(fields) => {
            for (key, field) in fields {
                gather_keys(field, format!("{path}.{key}").trim_start_matches('.'), keys);
            }
            "object"
        }
    };
    keys.extend([path.to_string(), format!("{path}:{kind}")]);
}

#[test]
fn commands_keep_their_flags_exit_codes_and_json_keys() {
    // Some commands draw, so they run in a copy of the folder.
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(root().join("cli/tests/cli/released")).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }

    for case in include_str!("released/commands.txt").split("\n$ mice ").skip(1) {
        let (line, expected) = case.split_once("\nexit ").unwrap();
        let mut expected = expected.split_whitespace();
        let (arguments, input) = match line.split_once(" < ") {
            Some((arguments, file)) => (arguments, fs::read_to_string(folder.path().join(file)).unwrap()),
            None => (line, String::new()),
        };
        let ran = run(mice(&arguments.replace("BUDGETS", BUDGETS)).current_dir(folder.path()), &input);
        assert_eq!(ran.code.to_string(), expected.next().unwrap(), "mice {line}\n{}", ran.err);

        let mut keys = BTreeSet::new();
        if line.contains("--json") {
            ran.json().iter().for_each(|value| gather_keys(value, "", &mut keys));
        }
        let lost: Vec<&str> = expected.filter(|key| !keys.contains(*key)).collect();
        assert!(lost.is_empty(), "mice {line}\nno longer gives {lost:?}\n{}", ran.out);
    }
}
