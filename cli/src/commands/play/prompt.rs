//! What a player can type, and how the prompt offers it.

use mice_core::{Game, Move};

/// What a line that the player has typed asks for.
#[derive(Clone, Copy)]
pub enum Command {
    /// Make the next move of the solution.
    Step,
    Hint,
    Undo,
    Reset,
    Help,
    Quit,
    /// Anything else is the name of a move, or its number in the list.
    Move,
}

impl Command {
    pub fn of(line: &str, game: &Game) -> Self {
        // A move comes before the short form of a command, so on a grid `r` is right, not reset.
        if line.len() == 1 && game.reads_as_move(line) {
            return Self::Move;
        }
        match line.to_lowercase().as_str() {
            "" => Self::Step,
            "h" | "hint" => Self::Hint,
            "u" | "undo" => Self::Undo,
            "r" | "reset" => Self::Reset,
            "?" | "help" => Self::Help,
            "q" | "quit" | "exit" => Self::Quit,
            _ => Self::Move,
        }
    }
}

/// How a puzzle's moves are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    Words,
    /// A number is a move, so it cannot choose one from the list.
    Numbers,
}

impl Spelling {
    pub fn of(moves: &[Move]) -> Self {
        match moves.first() {
            Some(first) if first.to_string().parse::<u32>().is_ok() => Self::Numbers,
            _ => Self::Words,
        }
    }

    pub fn help(self) -> String {
        let number = if self == Self::Numbers { "" } else { " or its number" };
        format!(
            "Type a move{number}, undo, reset, hint or quit. \
             Enter alone makes the next move of the solution."
        )
    }

    pub fn list(self, moves: &[Move]) -> String {
        if moves.is_empty() {
            return "No move is left.".into();
        }
        let entry = |(name, number): (&Move, usize)| match self {
            Self::Numbers => name.to_string(),
            Self::Words => format!("[{number}] {name}"),
        };
        let entries: Vec<_> = moves.iter().zip(1..).map(entry).collect();
        entries.join("   ")
    }
}
