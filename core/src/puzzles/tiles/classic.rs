//! Sliding tiles as rules, and their notation.

use std::fmt;

use mice_draw::Colour;
use mice_search::model::{Label, ParseError, Result};

use super::heuristics;
use super::numbers::{MAX_CELLS, Size, number_of, read_tiles, symbol_of, without_index};
use crate::puzzles::family::NamedHeuristic;
use crate::puzzles::published::Published;
use crate::puzzles::reading::{GoalOrigin, Reading};
use crate::puzzles::rules::{Action, Board, Classic, Dialect, EMPTY, Goal, Picture, Skin};

/// Numbered tiles slide into one gap.
#[derive(Debug)]
pub(super) struct Tiles {
    /// Without one, each start shows its own.
    pub size: Option<Size>,
}

/// 1, 2, 3 and so on, with the gap last.
pub(super) fn in_order(size: Size) -> Picture {
    let numbers = (1..size.cells() as u32).chain([0]);
    Picture { width: size.columns, cells: numbers.map(symbol_of).collect() }
}

fn size_of(board: &Picture) -> Size {
    Size { rows: board.height(), columns: board.width }
}

fn numbers(symbols: &[char]) -> String {
    let mut text = String::with_capacity(3 * symbols.len());
    for &symbol in symbols {
        text.push_str(itoa::Buffer::new().format(number_of(symbol)));
        text.push(' ');
    }
    text.pop();
    text
}

impl Tiles {
    /// A board as it prints: flat, unless only its rows can show its shape.
    fn one_line(&self, symbols: &Picture) -> String {
        if self.size.is_some() || symbols.width == symbols.height() {
            numbers(&symbols.cells)
        } else {
            self.rows(symbols).join("/")
        }
    }
}

impl Dialect for Tiles {
    fn write_board(&self, symbols: &Picture, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.one_line(symbols))
    }

    fn read_board(&self, text: &str) -> Result<Picture, ParseError> {
        read_tiles(text, self.size)
    }

    fn label_move(&self, action: &Action<'_>) -> Label {
        Label::Number(action.mover.map_or(0, |(symbol, _)| number_of(symbol)))
    }
}

impl Skin for Tiles {
    fn label(&self, symbol: char) -> String {
        if symbol == EMPTY { String::new() } else { number_of(symbol).to_string() }
    }

    fn name(&self, symbol: char) -> String {
        format!("tile {}", number_of(symbol))
    }

    /// Ivory and red by turns, as on the old toy.
    fn colour(&self, symbol: char) -> Option<Colour> {
        Some(if number_of(symbol) % 2 == 1 { [255, 255, 215] } else { [255, 175, 135] })
    }
}

impl Classic for Tiles {
    fn rules(&self) -> String {
        let cells = self.size.map_or(MAX_CELLS, |size| size.cells() as u32);
        format!(
            r#"classes = {{ "*" = "{}" }}
            moves = [{{ name = "slide", from = "*_", to = "_*", directions = "all" }}]"#,
            String::from_iter((1..cells).map(symbol_of))
        )
    }

    fn moves_in_words(&self) -> &'static str {
        "A tile beside the gap slides into it."
    }

    fn aim_in_words(&self) -> &'static str {
        "Put the tiles in order."
    }

    fn title(&self, start: &Board) -> String {
        format!("Sliding tiles: {}", start.pieces.shape())
    }

    fn usual_goal(&self, start: &Board) -> Result<Goal> {
        Ok(Goal::picture(in_order(size_of(&start.pieces))))
    }

    fn reading(&self, start: &Board) -> Reading {
        let goal = self.one_line(&in_order(size_of(&start.pieces)));
        Reading::new("sliding tiles", start, goal, GoalOrigin::Default)
    }

    fn rows(&self, symbols: &Picture) -> Vec<String> {
        symbols.cells.chunks(symbols.width).map(numbers).collect()
    }

    fn board(&self, symbols: &Picture) -> String {
        let digits = (symbols.cells.len() - 1).to_string().len();
        let cell = |&symbol: &char| match symbol {
            EMPTY => format!("{EMPTY:>digits$}"),
            _ => format!("{:digits$}", number_of(symbol)),
        };
        let row = |row: &[char]| row.iter().map(cell).collect::<Vec<_>>().join(" ");
        symbols.cells.chunks(symbols.width).map(row).collect::<Vec<_>>().join("\n")
    }

    fn heuristics(&self, start: &Board, given_goal: Option<&Picture>) -> Vec<NamedHeuristic> {
        heuristics::textbook(given_goal.unwrap_or(&in_order(size_of(&start.pieces))))
    }

    /// A line may begin with its own number.
    fn split_listed<'a>(&self, line: &'a str) -> (&'a str, Option<Published>) {
        (without_index(line, self.size), None)
    }
}
