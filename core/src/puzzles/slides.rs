//! The moves of lettered pieces, as Rush Hour and sliding blocks write them.
//!
//! A *slide* is one piece's whole way, and a *run* is a straight part of it. So `A down 2 left` is
//! one slide of two runs.

use std::fmt::{self, Display};

use mice_rules::notation::WrittenRun;
use mice_search::text::is_near;

use super::direction::Direction;
use super::rules::{Board, DIRECTIONS, Picture, Written};
use super::tokens::{Token, tokens};

/// A piece may be named by its letter once for each of its cells.
const MAX_PIECE_CELLS: usize = 4;
/// Such as `AAA+12`.
const LONGEST_COMPACT_MOVE: usize = 6;
const FILLERS: [&str; 23] = [
    "move", "slide", "then", "and", "the", "car", "truck", "vehicle", "block", "piece", "by", "to",
    "cell", "cells", "space", "spaces", "square", "squares", "step", "steps", "unit", "units",
    "red",
];

/// Steps in one direction.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub direction: Direction,
    pub cells: usize,
}

/// A piece and the way that it goes. It prints as `A down 2 left`.
#[derive(Default)]
pub(super) struct Slide {
    /// Without one, it is the only piece that can go that way.
    pub piece: Option<char>,
    pub runs: Vec<Run>,
}

/// The direction in which `+` moves a piece, if it moves along one line. `-` is the opposite.
pub(super) type Forward<'a> = &'a dyn Fn(char) -> Option<Direction>;

impl Slide {
    /// Reads `A down 2 left, B up`, `Move car B 2 cells up`, `BL1` or `AA+3`.
    pub fn read_all(text: &str, board: &Board, forward: Forward<'_>) -> Option<Vec<Self>> {
        let tokens: Vec<_> = tokens(text)
            .filter(|&token| token != Token::Close && !token.is_among(&FILLERS))
            .collect();
        // Without a separator, `Q1` is a heading.
        if text.contains([' ', ','])
            && let Some(slide) = Self::from_list(&tokens, board, forward)
        {
            return Some(vec![slide]);
        }

        let mut slides = Vec::new();
        let mut rest = &tokens[..];
        while !rest.is_empty() {
            rest = read_next(rest, &mut slides, board, forward)?;
        }
        if slides.iter().any(|slide| slide.runs.is_empty()) {
            return None;
        }
        Some(slides)
    }

    /// Reads `["A", 4]`, where a distance forward has no sign.
    fn from_list(tokens: &[Token<'_>], board: &Board, forward: Forward<'_>) -> Option<Self> {
        let [Token::Word(word), Token::Number(cells)] = *tokens else { return None };
        let piece = piece_named(word, board)?;
        Some(Self { piece: Some(piece), runs: vec![run(forward(piece)?, cells)?] })
    }

    /// A slide for each run.
    pub fn straight_parts(&self) -> impl Iterator<Item = Self> {
        self.runs.iter().map(|&run| Self { piece: self.piece, runs: vec![run] })
    }

    /// A slide for each step. One that is longer than the board is cut short, and still illegal.
    pub fn steps(&self, board: &Picture) -> Vec<Self> {
        let most = board.width.max(board.height());
        let mut steps = Vec::new();
        for &Run { direction, cells } in &self.runs {
            for _ in 0..cells.min(most) {
                steps.push(Self { piece: self.piece, runs: vec![Run { direction, cells: 1 }] });
            }
        }
        steps
    }

    pub fn written(&self) -> Written {
        let runs = self
            .runs
            .iter()
            .map(|run| WrittenRun {
                direction: Some(run.direction.index()),
                steps: Some(run.cells),
            })
            .collect();
        Written { label: self.piece, runs, ..Written::default() }
    }
}

impl Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = Vec::from_iter(self.piece.map(String::from));
        for run in &self.runs {
            words.push(run.direction.name().to_owned());
            if run.cells > 1 {
                words.push(run.cells.to_string());
            }
        }
        f.write_str(&words.join(" "))
    }
}

/// Adds what the first few tokens say to `slides`, and gives the tokens that are left.
fn read_next<'t, 'a>(
    tokens: &'t [Token<'a>],
    slides: &mut Vec<Slide>,
    board: &Board,
    forward: Forward<'_>,
) -> Option<&'t [Token<'a>]> {
    // `down 2` or `+2` goes on with the piece that was last named. Without one, it stands alone.
    let piece = slides.last().and_then(|slide| slide.piece);
    if let Some((run, rest)) = leading_run(tokens, piece.and_then(forward)) {
        if piece.is_none() {
            slides.push(Slide::default());
        }
        slides.last_mut()?.runs.push(run);
        return Some(rest);
    }
    if let Some((slide, rest)) = leading_compact_slide(tokens, board) {
        slides.push(slide);
        return Some(rest);
    }
    let (&first, rest) = tokens.split_first()?;
    match first {
        // `A` or `AA` names the piece of the runs that follow.
        Token::Word(word) => {
            slides.push(Slide { piece: Some(piece_named(word, board)?), runs: Vec::new() });
        }
        // These only link the parts, as in `A -> down`.
        Token::Dash | Token::Arrow if !slides.is_empty() => {}
        _ => return None,
    }
    Some(rest)
}

/// `None` for no cells at all.
fn run(direction: Direction, cells: u64) -> Option<Run> {
    if cells == 0 {
        return None;
    }
    Some(Run { direction, cells: cells as usize })
}

/// Reads `+2`, `-2`, `down 2`, `2 down` or `down`.
fn leading_run<'t, 'a>(
    tokens: &'t [Token<'a>],
    forward: Option<Direction>,
) -> Option<(Run, &'t [Token<'a>])> {
    let (direction, cells, rest) = match *tokens {
        [Token::Sign('+'), Token::Number(cells), ref rest @ ..] => (forward?, cells, rest),
        [Token::Dash, Token::Number(cells), ref rest @ ..] => (forward?.opposite(), cells, rest),
        [Token::Number(cells), way, ref rest @ ..] => (Direction::of_token(way)?, cells, rest),
        [way, Token::Number(cells), ref rest @ ..] => (Direction::of_token(way)?, cells, rest),
        [way, ref rest @ ..] => (Direction::of_token(way)?, 1, rest),
        [] => return None,
    };
    Some((run(direction, cells)?, rest))
}

/// Reads `BL1`: a piece, the initial of a direction, and a distance.
fn leading_compact_slide<'t, 'a>(
    tokens: &'t [Token<'a>],
    board: &Board,
) -> Option<(Slide, &'t [Token<'a>])> {
    let [Token::Word(word), Token::Number(cells), ref rest @ ..] = *tokens else { return None };
    // In `DD 2 up`, the word is only a piece.
    if rest.first().is_some_and(|&next| Direction::of_token(next).is_some()) {
        return None;
    }
    let mut letters = word.chars();
    let direction = Direction::with_initial(letters.next_back()?)?;
    let piece = piece_named(letters.as_str(), board)?;
    Some((Slide { piece: Some(piece), runs: vec![run(direction, cells)?] }, rest))
}

/// A piece is named by its letter, once or once for each cell. A small letter stands for its
/// capital unless it is on the board itself.
fn piece_named(word: &str, board: &Board) -> Option<char> {
    let letter = word.chars().next()?;
    let is_one_letter = letter.is_ascii_alphabetic() && word.chars().all(|other| other == letter);
    if !is_one_letter || word.len() > MAX_PIECE_CELLS {
        return None;
    }
    Some(if board.pieces.cells.contains(&letter) { letter } else { letter.to_ascii_uppercase() })
}

/// Whether a word could be a piece, a way or a distance.
pub(super) fn is_move_word(word: &str) -> bool {
    let has_digit = word.contains(|letter: char| letter.is_ascii_digit());
    word.chars().count() == 1
        || (has_digit && word.len() <= LONGEST_COMPACT_MOVE)
        || DIRECTIONS.iter().any(|known| is_near(word, known))
}
