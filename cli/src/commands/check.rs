//! `mice check`

use mice_core::{Check, CheckStatus, Checker, Error, Options};
use serde::Serialize;
use serde_json::json;

use crate::exit::{Exit, Result};
use crate::terminal::{Terminal, complain};
use crate::{args, interrupt};

#[derive(Serialize)]
struct Judged<'a> {
    file: &'a str,
    #[serde(flatten)]
    check: &'a Check,
}

pub fn run(args: &args::Check, options: &Options, terminal: &mut Terminal) -> Result<Exit> {
    if args.files.iter().chain([&args.puzzle]).filter(|path| *path == "-").count() > 1 {
        return Err(Error::input("standard input can be read only once").into());
    }
    let puzzle = args.settings.read(&args.puzzle)?;
    let checker = terminal.searching(|| Checker::new(&puzzle, options))?;
    let mut worst = Exit::Success;
    for path in args.files.iter().take_while(|_| !interrupt::happened()) {
        let file = &path.to_string_lossy();
        match checker.check_file(path) {
            Ok(check) => {
                let exit = if check.status == CheckStatus::Solved { Exit::Success } else { Exit::Negative };
                worst = if worst == Exit::Success { exit } else { worst };
                if terminal.json {
                    terminal.json(&Judged { file, check: &check })
                } else {
                    terminal.verdict(format_args!("{file}: {check}"), exit)
                }?;
            }
            Err(error) => {
                worst = Exit::BadInput;
                if terminal.json {
                    let message = error.to_string();
                    terminal.json(&json!({"file": file, "status": "error", "message": message, "length": 0, "first_illegal": null, "analysed": false}))?;
                }
                terminal.flush()?;
                complain("error", error);
            }
        }
    }
    Ok(worst)
}
