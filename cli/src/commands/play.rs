//! `mice play`

use std::io::{self, BufRead, IsTerminal, Read, Write};

use mice_core::wording::counted;
use mice_core::{Adviser, AnyPuzzle, Error, Game, Options, Outlook};
use serde_json::json;

use crate::args::Choice;
use crate::exit::{Exit, Result};
use crate::terminal::Terminal;
use crate::{boards, interrupt};

const HELP: &str =
    "Type a move or its number, undo, reset, hint or quit. Enter alone makes the next move of the solution.";
const MAX_LINE_BYTES: u64 = 4096;

fn show(puzzle: &AnyPuzzle, game: &Game, outlook: &Outlook, terminal: &mut Terminal) -> Result {
    let (legal, made) = (game.legal_moves(), game.history().len() as u64);
    if terminal.json {
        let lost = (!matches!(outlook, Outlook::Unknown)).then_some(matches!(outlook, Outlook::Lost));
        return terminal.json(
            &json!({"state": game.state(), "length": made, "legal_moves": legal, "won": game.is_won(), "lost": lost}),
        );
    }
    boards::board(terminal, puzzle, &game.state(), 2)?;
    match outlook {
        Outlook::Won => return terminal.verdict(format_args!("Solved in {}!", counted(made, "move")), Exit::Success),
        Outlook::Lost => {
            terminal.verdict("This position is lost: no moves lead to the goal. Try undo or reset.", Exit::Negative)?
        }
        _ => {}
    }
    let listed: Vec<_> = legal.iter().zip(1..).map(|(name, number)| format!("[{number}] {name}")).collect();
    terminal.aside(if listed.is_empty() { "No move is left.".into() } else { listed.join("   ") })
}

fn say(terminal: &mut Terminal, message: &str) -> Result {
    if terminal.json { terminal.json(&json!({ "message": message })) } else { terminal.line(message) }
}

/// Carries out a command, and returns what to say and whether the position changed.
fn obey(command: &str, game: &mut Game, outlook: &Outlook) -> std::result::Result<(String, bool), Error> {
    let moved = |game: &Game| {
        (game.history().last().map(|made| format!("Move {}: {made}", game.history().len())).unwrap_or_default(), true)
    };
    Ok(match (command.to_lowercase().as_str(), outlook) {
        ("", Outlook::Live { index, .. }) => game.play_nth(*index).map(|()| moved(game))?,
        ("h" | "hint", Outlook::Live { best, moves_left, .. }) => {
            (format!("Hint: {best} wins in {}.", counted(*moves_left, "move")), false)
        }
        ("" | "h" | "hint", Outlook::Won) => ("The puzzle is already solved.".into(), false),
        ("" | "h" | "hint", Outlook::Lost) => ("There is no way on: this position is lost.".into(), false),
        ("" | "h" | "hint", Outlook::Unknown) => {
            ("No solution was found within the budget; --timeout allows more time.".into(), false)
        }
        ("u" | "undo", _) => {
            game.undo().map_or(("There is nothing to undo.".into(), false), |made| (format!("Took back {made}."), true))
        }
        ("r" | "reset", _) => {
            game.reset();
            ("Back at the start.".into(), true)
        }
        ("?" | "help", _) => (HELP.into(), false),
        _ => match command.parse::<usize>() {
            Ok(number) if (1..=game.legal_moves().len()).contains(&number) => {
                game.play_nth(number - 1).map(|()| moved(game))?
            }
            Ok(number) => (format!("No move has the number {number}."), false),
            Err(_) => game.play(command).map(|()| moved(game))?,
        },
    })
}

fn read_command() -> Result<Option<String>> {
    let mut line = Vec::new();
    let len = io::stdin()
        .lock()
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)
        .map_err(|error| Error::io("-".as_ref(), &error))?;
    if len as u64 == MAX_LINE_BYTES {
        return Err(Error::input(format_args!("a line is too long: the limit is {MAX_LINE_BYTES} bytes")).into());
    }
    let command = String::from_utf8_lossy(&line).replace('\u{feff}', "").trim().to_owned();
    Ok(Some(command).filter(|command| len > 0 && !["q", "quit", "exit"].contains(&command.to_lowercase().as_str())))
}

pub fn run(choice: &Choice, options: &Options, terminal: &mut Terminal) -> Result<Exit> {
    if choice.puzzle == std::path::Path::new("-") {
        return Err(Error::input("play reads moves from standard input, so the puzzle cannot come from there").into());
    }
    let puzzle = choice.read()?;
    let (mut game, mut adviser) = (Game::new(&puzzle), terminal.searching(|| Adviser::new(&puzzle, options))?);
    if !terminal.json {
        terminal.title(&puzzle)?;
        terminal.aside(HELP)?;
    }
    let mut outlook = terminal.searching(|| adviser.outlook(&game))?;
    show(&puzzle, &game, &outlook, terminal)?;
    while !interrupt::happened() {
        if io::stdin().is_terminal() && !terminal.json {
            terminal.out.write_all(b"? ")?;
        }
        terminal.flush()?;
        let Some(command) = read_command()? else { break };
        let (message, changed) =
            obey(&command, &mut game, &outlook).unwrap_or_else(|error| (format!("{error}."), false));
        say(terminal, &message)?;
        if changed {
            outlook = terminal.searching(|| adviser.outlook(&game))?;
            show(&puzzle, &game, &outlook, terminal)?;
        }
    }
    Ok(Exit::Success)
}
