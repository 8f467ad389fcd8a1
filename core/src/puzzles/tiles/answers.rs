//! The moves of sliding tiles as people write them.
//!
//! A line is first read as *items*, each a tile or a direction. If those alternate, as in `4 up, 7
//! left`, each pair is a move. Otherwise each item is one, as in `4 7` or `UL`.

use mice_search::text::{is_mostly, is_near, is_spelt_in};

use super::classic::Tiles;
use super::numbers::symbol_of;
use crate::puzzles::direction::Direction;
use crate::puzzles::rules::{Board, ClassicMoves, DIRECTIONS, Written};
use crate::puzzles::tokens::{Token, arrows_in_words, tokens};
use crate::puzzles::written_move::{Mover, WrittenMove};

const FILLERS: [&str; 7] = ["and", "move", "slide", "swap", "the", "then", "to"];
/// No board is as long, so a greater count is no count.
const MAX_REPEATS: u64 = 128;

/// What a word, a number or a letter stands for.
#[derive(Clone, Copy)]
enum Item {
    Tile(u64),
    /// Without a mover, the direction is bare.
    Way {
        direction: Direction,
        mover: Option<Mover>,
    },
}

/// Reads the items of one line.
#[derive(Default)]
struct ItemReader {
    items: Vec<Item>,
    /// What the line has last said to move. That holds for the directions that follow.
    mover: Option<Mover>,
}

impl ItemReader {
    fn read(text: &str) -> Option<Vec<Item>> {
        let mut reader = Self::default();
        // In `Slide 4 up into the blank`, the blank is only where it goes.
        let text = match text.split_once(" into the ") {
            Some((moves, place)) if tokens(place).all(|word| word.is_among(&Mover::GAP_WORDS)) => {
                moves
            }
            _ => text,
        };
        for word in text.split(|letter: char| letter.is_whitespace() || matches!(letter, ',' | ';'))
        {
            reader.read_word(word)?;
        }
        Some(reader.items)
    }

    /// Adds the items of one word. `None` if it can be no part of a move.
    fn read_word(&mut self, word: &str) -> Option<()> {
        let mut tokens = tokens(word).peekable();
        while let Some(token) = tokens.next() {
            if let Some(direction) = Direction::of_token(token) {
                self.add_way(direction);
                continue;
            }
            match token {
                Token::Close | Token::Arrow => {}
                _ if token.is_among(&FILLERS) => {}
                _ if token.is_among(&Mover::GAP_WORDS) => self.mover = Some(Mover::Gap),
                // In "the blank tile", the gap still moves.
                _ if token.is_among(&["tile"]) => self.mover = self.mover.or(Some(Mover::Tile)),
                // In `swap the blank with 4` and `swap 0 with 4`, the tile says it all.
                _ if token.is_among(&["with"])
                    && matches!(self.items[..], [] | [Item::Tile(0)]) =>
                {
                    *self = Self::default();
                }
                // In "blank left 2", the number could be a count or a tile.
                Token::Number(_) if self.mover == Some(Mover::Gap) => return None,
                Token::Number(number) => self.items.push(Item::Tile(number)),
                Token::Word(letters) => {
                    let count = tokens.next_if(|next| matches!(next, Token::Number(_)));
                    self.add_initials(letters, count)?;
                }
                Token::Dash | Token::Sign(_) => return None,
            }
        }
        Some(())
    }

    fn add_way(&mut self, direction: Direction) {
        self.items.push(Item::Way { direction, mover: self.mover });
    }

    /// Reads `LLUU`. A count, as in `U2`, repeats the last letter.
    fn add_initials(&mut self, letters: &str, count: Option<Token<'_>>) -> Option<()> {
        // Mixed case makes it a name, such as Lu.
        if letters.contains(char::is_lowercase) && letters.contains(char::is_uppercase) {
            return None;
        }
        for letter in letters.chars() {
            self.add_way(Direction::with_initial(letter)?);
        }
        let Some(Token::Number(count)) = count else { return Some(()) };
        if !(1..=MAX_REPEATS).contains(&count) {
            return None;
        }
        let last = *self.items.last()?;
        self.items.extend(std::iter::repeat_n(last, count as usize - 1));
        Some(())
    }
}

/// Where each tile is followed by a direction, as in `4 up, 7 left`, the two are one move.
fn as_pairs(items: &[Item]) -> Option<Vec<WrittenMove>> {
    let (pairs, []) = items.as_chunks() else { return None };
    let as_move = |pair: &[Item; 2]| match *pair {
        [Item::Tile(0), Item::Way { direction, .. }] => {
            Some(WrittenMove::Direction { direction, of_the_gap: true })
        }
        [Item::Tile(tile), Item::Way { direction, .. }] => {
            Some(WrittenMove::Named(format!("{tile} {}", direction.name())))
        }
        _ => None,
    };
    pairs.iter().map(as_move).collect()
}

/// An item that is a move by itself, such as `4`, `tile up` or `up`.
fn as_move(item: Item) -> WrittenMove {
    match item {
        Item::Tile(tile) => WrittenMove::Numbered(tile),
        Item::Way { direction, mover: Some(Mover::Tile) } => {
            WrittenMove::Named(direction.name().to_owned())
        }
        Item::Way { direction, mover } => {
            WrittenMove::Direction { direction, of_the_gap: mover == Some(Mover::Gap) }
        }
    }
}

/// "Move 4" may be the fourth move, but "Move tile 4" is not.
fn may_number_a_step(text: &str) -> bool {
    let mut tokens = tokens(text);
    tokens.next().is_some_and(|first| first.is_among(&["move"]))
        && matches!(tokens.next(), Some(Token::Number(_)))
}

impl ClassicMoves for Tiles {
    fn read_moves(&self, text: &str, start: &Board) -> Option<Vec<WrittenMove>> {
        let items = ItemReader::read(&arrows_in_words(text))?;
        if let Some(moves) = as_pairs(&items) {
            return Some(moves);
        }
        let has_gap = items.iter().any(|item| matches!(item, Item::Tile(0)));
        let is_board = has_gap && items.len() >= start.pieces.cells.len();
        if is_board || may_number_a_step(text) {
            return None;
        }
        Some(items.into_iter().map(as_move).collect())
    }

    /// A name is a tile, a direction, or both, as in `4 up`.
    fn written(&self, name: &str, board: &Board) -> Result<Written, String> {
        if let Some((tile, way)) = name.split_once(' ') {
            let label = self.written(tile, board)?.label;
            return Ok(Written { label, ..self.written(way, board)? });
        }
        if let Some(direction) = Direction::named(name) {
            return Ok(Written::towards(direction.index()));
        }
        let last = board.pieces.cells.len() as u32 - 1;
        match name.parse() {
            Ok(tile) if (1..=last).contains(&tile) => {
                Ok(Written { label: Some(symbol_of(tile)), ..Written::default() })
            }
            _ => Err(format!("there is no such tile; they count from 1 to {last}")),
        }
    }

    fn why_illegal(&self, written: &Written) -> Option<&'static str> {
        Some(match written.label {
            Some(_) if !written.runs.is_empty() => "the gap is not next to that tile on that side",
            Some(_) => "that tile is not next to the gap",
            None => "the gap is at the edge, so nothing can go that way",
        })
    }

    fn may_be_board(&self, text: &str, start: &Board) -> bool {
        let cells = start.pieces.cells.len();
        let is_number = |word: &&str| word.as_bytes()[0].is_ascii_digit();
        let numbers = || text.split_ascii_whitespace().filter(is_number).count();
        // A line above the board may give its size in two more numbers.
        text.len() >= cells && numbers() <= cells + 2
    }

    fn is_notation(&self, word: &str) -> bool {
        is_mostly(word, |letter| letter.is_ascii_digit())
            || is_spelt_in(word, "ULDR")
            || DIRECTIONS.iter().any(|known| is_near(word, known))
    }
}
