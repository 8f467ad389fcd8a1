//! `mice list`

use mice_core::{Error, catalogue};
use serde_json::json;

use crate::exit::{Exit, Result};
use crate::terminal::Terminal;

pub fn run(name: Option<&str>, terminal: &mut Terminal) -> Result<Exit> {
    match name {
        Some(name) => write_rule_file(name, terminal)?,
        None if terminal.json => terminal.json(&json!({ "puzzles": catalogue() }))?,
        None => write_table(terminal)?,
    }
    Ok(Exit::Success)
}

fn write_rule_file(name: &str, terminal: &mut Terminal) -> Result {
    for listed in catalogue() {
        if !listed.name.eq_ignore_ascii_case(name) {
            continue;
        }
        let Some(rules) = listed.rules else {
            let message = format!("`{name}` is built in, and has no rule file");
            return Err(Error::input(message).into());
        };
        return if terminal.json { terminal.json(&listed) } else { terminal.raw(rules.trim_end()) };
    }
    Err(Error::input(format_args!("no rule file is named `{name}`; `mice list` shows them")).into())
}

fn write_table(terminal: &mut Terminal) -> Result {
    terminal.aside(format_args!("{:<19}{:>6}  puzzle", "name", "moves"))?;
    for listed in catalogue() {
        let mut line = format!("{:<19}{:>6}  {}", listed.name, listed.shortest, listed.description);
        if let Some(example) = listed.example {
            line += &format!("; also {example}");
        }
        terminal.line(line)?;
    }
    terminal.aside(
        "From leaning-mice to drawbridge they are rule files: `mice list klotski` prints one.",
    )
}
