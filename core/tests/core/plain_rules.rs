//! Random rules of format 1, and a plain matcher that says what moves they give.
//!
//! Boards hold `a` to `d`, `_` and `#`. In a rule, `x` and `y` are classes and `?` is anything.

use std::collections::HashMap;

use mice_core::{AnyPuzzle, Reader};
use proptest::prelude::{Just, Strategy, any, prop};

use crate::reference::{self, Visit};

/// Rows of cells.
pub type Picture = Vec<Vec<char>>;
/// A height and a width.
pub type Shape = (usize, usize);

/// By the number of quarter turns clockwise.
const DIRECTIONS: [&str; 4] = ["right", "down", "left", "up"];

#[derive(Clone, Debug)]
pub struct Rule {
    pub from: Picture,
    pub to: Picture,
    /// The directions in which it applies, as quarter turns.
    pub turns: Vec<usize>,
}

pub fn allows(letter: char, symbol: char) -> bool {
    match letter {
        '?' => true,
        'x' => "ab".contains(symbol),
        'y' => "bc_".contains(symbol),
        _ => letter == symbol,
    }
}

/// The row and column of each cell, in reading order.
pub fn cells(picture: &Picture) -> Vec<(usize, usize)> {
    let width = picture[0].len();
    (0..picture.len() * width).map(|index| (index / width, index % width)).collect()
}

pub fn count_of(symbol: char, board: &Picture) -> usize {
    board.iter().flatten().filter(|&&held| held == symbol).count()
}

/// The picture after so many quarter turns clockwise.
pub fn turned(picture: &Picture, turns: usize) -> Picture {
    let mut picture = picture.clone();
    for _ in 0..turns {
        let upward = |column: usize| picture.iter().rev().map(|row| row[column]).collect();
        picture = (0..picture[0].len()).map(upward).collect();
    }
    picture
}

/// The board after `from` is rewritten with its top left corner in this cell, if it matches there.
fn applied(
    board: &Picture,
    from: &Picture,
    to: &Picture,
    (top, left): (usize, usize),
) -> Option<Picture> {
    // A letter stands for the same symbol wherever it occurs.
    let mut bound = HashMap::new();
    for (row, column) in cells(from) {
        let letter = from[row][column];
        let symbol = *board.get(top + row)?.get(left + column)?;
        if letter == '?' {
            continue;
        }
        if !allows(letter, symbol) || *bound.entry(letter).or_insert(symbol) != symbol {
            return None;
        }
    }
    let mut next = board.clone();
    for (row, column) in cells(to) {
        let letter = to[row][column];
        if letter != '?' {
            next[top + row][left + column] = *bound.get(&letter).unwrap_or(&letter);
        }
    }
    Some(next)
}

/// The name of each move and its board, in order. Of the moves to one board, only the first counts.
pub fn moves(board: &Picture, rules: &[Rule]) -> Vec<(String, Picture)> {
    let mut found: Vec<(String, Picture)> = Vec::new();
    for (index, rule) in rules.iter().enumerate() {
        for &turn in &rule.turns {
            let from = turned(&rule.from, turn);
            let to = turned(&rule.to, turn);
            for (top, left) in cells(board) {
                let Some(next) = applied(board, &from, &to, (top, left)) else { continue };
                if next != *board && found.iter().all(|(_, known)| *known != next) {
                    found.push((format!("r{index} {} {top},{left}", DIRECTIONS[turn]), next));
                }
            }
        }
    }
    found
}

/// Every board that can be reached, breadth first.
pub fn reachable(start: &Picture, rules: &[Rule]) -> Vec<Visit<Picture>> {
    reference::visit(start.clone(), |board| {
        moves(board, rules).into_iter().map(|(_, next)| next).collect()
    })
}

pub fn print(picture: &Picture) -> String {
    picture.iter().map(String::from_iter).collect::<Vec<_>>().join("/")
}

/// The solver's puzzle for these rules. `goal` is in TOML.
pub fn compile(start: &Picture, goal: &str, rules: &[Rule]) -> AnyPuzzle {
    let mut moves = String::new();
    for (index, rule) in rules.iter().enumerate() {
        let from = print(&rule.from);
        let to = print(&rule.to);
        let directions = Vec::from_iter(rule.turns.iter().map(|&turn| DIRECTIONS[turn]));
        moves +=
            &format!("{{name='r{index}', from='{from}', to='{to}', directions={directions:?}}},");
    }
    let start = print(start);
    let classes = "{x='ab', y='bc_'}";
    let file = format!("start='{start}'\ngoal={goal}\nclasses={classes}\nmoves=[{moves}]");
    Reader::new().rules(file).unwrap()
}

/// A letter that is listed twice is twice as likely.
pub fn pictures(letters: &'static str, (height, width): Shape) -> impl Strategy<Value = Picture> {
    let letter = prop::sample::select(Vec::from_iter(letters.chars()));
    prop::collection::vec(prop::collection::vec(letter, width), height)
}

/// Pictures of any of these shapes.
pub fn pictures_in(
    letters: &'static str,
    shapes: &'static [Shape],
) -> impl Strategy<Value = Picture> {
    prop::sample::select(shapes).prop_flat_map(move |shape| pictures(letters, shape))
}

/// Half of them only rearrange, which is what makes rules reversible or advancing.
pub fn rules() -> impl Strategy<Value = Rule> {
    let shapes = prop::sample::select(&[(1, 1), (1, 2), (1, 2), (1, 2), (1, 3), (2, 2)][..]);
    let turns = (Just(vec![0, 1, 2, 3]).prop_shuffle(), 1..7_usize)
        .prop_map(|(turns, count)| turns[..count.min(4)].to_vec());
    let parts = shapes.prop_flat_map(move |shape| {
        (pictures("ab__xy?", shape), pictures("abc_xy?", shape), turns.clone(), any::<bool>())
    });
    parts.prop_map(|(from, to, turns, rearranges)| {
        let to = if rearranges { turned(&from, 2) } else { without_unbound_classes(to, &from) };
        Rule { from, to, turns }
    })
}

/// A class can be written only if it has been matched.
fn without_unbound_classes(mut to: Picture, from: &Picture) -> Picture {
    for letter in to.iter_mut().flatten() {
        if "xy".contains(*letter) && !from.concat().contains(letter) {
            *letter = '?';
        }
    }
    to
}
