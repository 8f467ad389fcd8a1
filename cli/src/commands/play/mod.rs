//! `mice play`

mod prompt;

use std::path::Path;

use mice_core::wording::counted;
use mice_core::{Adviser, AnyPuzzle, Error, Game, Move, Options, Outlook};
use serde_json::json;

use self::prompt::{Command, Spelling};
use crate::args::Choice;
use crate::exit::{Exit, Result};
use crate::keyboard::{Keyboard, is_direction};
use crate::terminal::Terminal;
use crate::{boards, interrupt};

const LOST: &str = "This position is lost: no moves lead to the goal. Try undo or reset.";

/// What to say to a command.
enum Reply {
    /// The position is as it was.
    Unchanged(String),
    Changed(String),
    Quit,
}

/// A game, with what is known of its position.
struct Session {
    puzzle: AnyPuzzle,
    game: Game,
    spelling: Spelling,
    outlook: Outlook,
}

pub fn run(choice: &Choice, options: &Options, terminal: &mut Terminal) -> Result<Exit> {
    if choice.puzzle == Path::new("-") {
        let message = "play reads moves from standard input, so the puzzle cannot come from there";
        return Err(Error::input(message).into());
    }
    let puzzle = choice.read()?;
    let game = Game::new(&puzzle);
    let mut adviser = terminal.searching(|| Adviser::new(&puzzle, options))?;
    let spelling = Spelling::of(&game.legal_moves()?);
    if !terminal.json {
        terminal.title(&puzzle)?;
        terminal.aside(spelling.help())?;
    }

    let mut session = Session { puzzle, game, spelling, outlook: Outlook::Unknown };
    let mut keyboard = if terminal.json { Keyboard::by_lines() } else { Keyboard::new() };
    session.judge_and_show(&mut adviser, terminal)?;
    loop {
        terminal.flush()?;
        if interrupt::happened() || terminal.is_closed() {
            break;
        }
        let Some(line) = keyboard.command()? else { break };
        match session.obey(&line) {
            Ok(Reply::Quit) => break,
            Ok(Reply::Changed(message)) => {
                say(terminal, &message)?;
                session.judge_and_show(&mut adviser, terminal)?;
            }
            Ok(Reply::Unchanged(message)) => say(terminal, &message)?,
            Err(error) => say(terminal, &format!("{error}."))?,
        }
    }
    Ok(Exit::Success)
}

fn say(terminal: &mut Terminal, message: &str) -> Result {
    if terminal.json {
        terminal.json(&json!({ "message": message }))
    } else {
        terminal.line(message)
    }
}

impl Session {
    fn judge_and_show(&mut self, adviser: &mut Adviser, terminal: &mut Terminal) -> Result {
        self.outlook = terminal.searching(|| adviser.outlook(&self.game))?;
        if terminal.json { self.show_json(terminal) } else { self.show_text(terminal) }
    }

    fn show_json(&self, terminal: &mut Terminal) -> Result {
        // It is null if the budget did not decide.
        let lost = match self.outlook {
            Outlook::Unknown => None,
            Outlook::Lost => Some(true),
            _ => Some(false),
        };
        terminal.json(&json!({
            "state": self.game.state(),
            "length": self.game.history().len(),
            "legal_moves": self.game.legal_moves()?,
            "won": self.game.is_won(),
            "lost": lost,
        }))
    }

    fn show_text(&self, terminal: &mut Terminal) -> Result {
        boards::board(terminal, &self.puzzle, &self.game.state(), 2)?;
        match self.outlook {
            Outlook::Won => {
                let moves = counted(self.game.history().len() as u64, "move");
                return terminal.verdict(format_args!("Solved in {moves}!"), Exit::Success);
            }
            Outlook::Lost => terminal.verdict(LOST, Exit::Negative)?,
            _ => {}
        }
        terminal.aside(self.spelling.list(&self.game.legal_moves()?))
    }

    fn obey(&mut self, line: &str) -> Result<Reply, Error> {
        match Command::of(line, &self.game) {
            Command::Step => match self.outlook {
                Outlook::Live { index, .. } => self.play_nth(index),
                _ => Ok(self.hint()),
            },
            Command::Hint => Ok(self.hint()),
            Command::Undo => Ok(self.undo()),
            Command::Reset => {
                self.game.reset();
                Ok(Reply::Changed("Back at the start.".into()))
            }
            Command::Help => Ok(Reply::Unchanged(self.spelling.help())),
            Command::Quit => Ok(Reply::Quit),
            Command::Move => match line.parse() {
                Ok(number) if self.spelling == Spelling::Words => self.play_listed(number),
                _ => self.play(line),
            },
        }
    }

    fn hint(&self) -> Reply {
        Reply::Unchanged(match &self.outlook {
            Outlook::Live { best, moves_left, .. } => {
                format!("Hint: {best} wins in {}.", counted(*moves_left, "move"))
            }
            Outlook::Won => "The puzzle is already solved.".into(),
            Outlook::Lost => "There is no way on: this position is lost.".into(),
            _ => "No solution was found within the budget; --timeout allows more time.".into(),
        })
    }

    fn undo(&mut self) -> Reply {
        match self.game.undo() {
            Some(made) => Reply::Changed(format!("Took back {made}.")),
            None => Reply::Unchanged("There is nothing to undo.".into()),
        }
    }

    /// Makes a move by its name. Where a direction alone is no move, it means the only legal move
    /// that has that word in it.
    fn play(&mut self, name: &str) -> Result<Reply, Error> {
        let Err(error) = self.game.play(name) else { return Ok(self.announce_move()) };
        if !is_direction(name) {
            return Err(error);
        }
        let has_word =
            |legal: &Move| legal.to_string().split(' ').any(|word| word.eq_ignore_ascii_case(name));
        let legal = self.game.legal_moves()?;
        let matching: Vec<_> = (0..legal.len()).filter(|&index| has_word(&legal[index])).collect();
        match matching[..] {
            [index] => self.play_nth(index),
            _ => Err(error),
        }
    }

    /// Makes a move by its number in the list, from 1.
    fn play_listed(&mut self, number: usize) -> Result<Reply, Error> {
        if (1..=self.game.legal_moves()?.len()).contains(&number) {
            self.play_nth(number - 1)
        } else {
            Ok(Reply::Unchanged(format!("No move has the number {number}.")))
        }
    }

    fn play_nth(&mut self, index: usize) -> Result<Reply, Error> {
        self.game.play_nth(index)?;
        Ok(self.announce_move())
    }

    fn announce_move(&self) -> Reply {
        let number = self.game.history().len();
        let last = self.game.history().last();
        Reply::Changed(last.map(|made| format!("Move {number}: {made}")).unwrap_or_default())
    }
}
