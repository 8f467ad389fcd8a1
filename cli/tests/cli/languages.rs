//! One question, asked in each language through its own interface.
//!
//! A question is `COMMAND PUZZLE [NAME=VALUE...]`. Every language answers with `key: value` lines.

use std::fmt::Display;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use mice_core::{Checker, Error, Moves, Options, Puzzle, Reader, Report};
use serde_json::{Value, json};

use crate::support::{C99, compile, mice, python, root, run, succeed};

fn inputs() -> PathBuf {
    root().join("cli/tests/cli/inputs")
}

/// The `key: value` lines for an answer in JSON. A list gives a line for each item.
fn lines(answer: &Value, command: &str) -> String {
    let keys: &[&str] = match command {
        "solve" => &[
            "status",
            "reason",
            "optimal",
            "lower_bound",
            "best",
            "length",
            "cost",
            "moves",
            "states",
        ],
        "census" => &["status", "reason", "state_count", "layers"],
        "analyze" => &[
            "state_count",
            "move_count",
            "shortest",
            "shortest_solutions",
            "solutions",
            "games",
            "doomed",
            "stuck",
            "fatal_moves",
        ],
        _ => &["status", "length", "first_illegal", "why", "analysed", "shortest", "first_fatal"],
    };
    let mut text = String::new();
    for &key in keys {
        let values = match &answer[key] {
            Value::Null => &[],
            Value::Array(values) => values.as_slice(),
            value => std::slice::from_ref(value),
        };
        for value in values {
            text += &format!("{key}: {}\n", word(key, value));
        }
    }
    text
}

fn word(key: &str, value: &Value) -> String {
    match value {
        Value::String(word) => word.clone(),
        Value::Number(cost) if key == "cost" || key == "lower_bound" => {
            format!("{:.4}", cost.as_f64().unwrap())
        }
        Value::Object(best) => word("cost", &best["cost"]),
        value => value.to_string(),
    }
}

/// A report as JSON, by way of its methods.
fn solved<P: Puzzle<State: Display>>(report: Report<P>) -> Value {
    let mut answer = json!({
        "status": report.status.as_str(),
        "reason": report.stop.as_ref().map(|stop| stop.reason.as_str()),
        "optimal": false,
        "lower_bound": report.lower_bound,
        "best": report.best.as_ref().map(|best| json!({"cost": best.cost()})),
    });
    if let Some(solution) = &report.solution {
        answer["optimal"] = solution.is_optimal().into();
        answer["length"] = solution.length().into();
        answer["cost"] = solution.cost().as_f64().into();
        answer["moves"] = solution.moves().map(|made| made.to_string()).collect();
        answer["states"] = solution.states().map(|state| state.to_string()).collect();
    }
    answer
}

/// A user's own puzzle: from 1 to 37 by adding one for a cost of 1, or doubling for 3.
#[derive(Clone)]
struct Doubling;

impl Puzzle for Doubling {
    type State = u32;
    type Move = &'static str;

    fn start(&self) -> u32 {
        1
    }

    fn is_goal(&self, state: &u32) -> bool {
        *state == 37
    }

    fn moves(&self, state: &u32, moves: &mut impl Moves<Self>) {
        moves.add("add", state + 1);
        moves.add("double", state * 2);
    }

    fn facts(&self) -> mice_core::Facts<Self> {
        mice_core::Facts::new().weighted(|_, _, &name| if name == "add" { 1.0 } else { 3.0 })
    }
}

struct Question<'a> {
    command: &'a str,
    puzzle: &'a str,
    /// Each is `NAME=VALUE`.
    settings: &'a [String],
}

fn ask_rust(question: &Question<'_>) -> Result<Value, Error> {
    let mut options = Options::new();
    let mut reader = Reader::new();
    for setting in question.settings {
        let (name, value) = setting.split_once('=').unwrap();
        if ["start", "goal", "neighbours", "count", "level"].contains(&name) {
            reader.set(name, value)?;
        } else {
            options.set(name, value)?;
        }
    }
    let puzzle = match question.puzzle {
        "own" => return Ok(solved(mice_core::solve(&Doubling, &options)?)),
        file if file.contains(".t") => reader.load(&inputs().join(file))?,
        name => reader.parse(name)?,
    };
    Ok(match question.command {
        "solve" => solved(mice_core::solve(&puzzle, &options)?),
        "census" => json!(mice_core::census(&puzzle, &options)?),
        "analyze" => json!(mice_core::analyze(&puzzle, &options)?),
        _ => json!(Checker::new(&puzzle, &options)?.check(include_bytes!("inputs/answer.txt"))?),
    })
}

fn ask_the_program(question: &Question<'_>) -> String {
    let mut program = mice("--json");
    program.args([question.command, question.puzzle]).current_dir(inputs());
    if question.command == "check" {
        program.arg("answer.txt");
    }
    program.args(question.settings.iter().map(|setting| format!("--{setting}")));
    let ran = run(&mut program, "");
    if ran.code == 2 { ran.err } else { lines(&ran.json()[0], question.command) }
}

/// Each language's name and answer. The program cannot take a user's own puzzle.
pub fn ask(question: &str) -> Vec<(&'static str, String)> {
    static C_DRIVER: LazyLock<PathBuf> =
        LazyLock::new(|| compile(C99, "cli/tests/cli/drivers/driver.c"));
    let words = shlex::split(question).unwrap();
    let question = Question { command: &words[0], puzzle: &words[1], settings: &words[2..] };

    let from_rust = match ask_rust(&question) {
        Ok(answer) => lines(&answer, question.command),
        Err(error) => format!("error: {error}\n"),
    };
    let ask_driver = |driver: &mut Command| succeed(driver.args(&words).current_dir(inputs()));
    let mut answers = vec![
        ("Rust", from_rust),
        ("C", ask_driver(&mut Command::new(&*C_DRIVER))),
        ("Python", ask_driver(python().arg("../drivers/driver.py"))),
    ];
    if question.puzzle != "own" {
        answers.push(("the program", ask_the_program(&question)));
    }
    answers
}
