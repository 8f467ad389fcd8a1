//! Makes up rule files, as a dealer deals hands.
//!
//! Cells are drawn from a string of letters, so a letter that is listed twice is twice as likely.
//! `a` and `b` are pieces, `A` to `D` rigid pieces, `_` floor and `#` a wall. `x`, `y`, `z`, `e`
//! and `p` are classes, `m` is a mark on the floor, and `?` is anything.

use fastrand::Rng;

use super::game::{Edge, Game, Grid};

/// A height and a width.
pub type Shape = (usize, usize);

const BOARDS: [Shape; 4] = [(1, 6), (2, 3), (3, 3), (2, 4)];
const WIDE_BOARDS: [Shape; 4] = [(1, 9), (3, 3), (3, 4), (2, 5)];
pub const PATTERNS: [Shape; 8] = [(1, 1), (1, 2), (1, 2), (1, 2), (1, 2), (1, 3), (2, 1), (2, 2)];

/// What the moves of a game are like. Each kind gets its own engines and inferences.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Every key.
    Any,
    /// Only rigid pieces move.
    Rigid,
    /// Each move is one match, and nothing follows it.
    Plain,
    /// Plain moves that only rearrange, towards a goal that is one picture.
    Tokens,
    /// Pieces only slide over empty cells, and now and then something else happens.
    Slides,
}

pub struct Dealer {
    pub random: Rng,
    pub format: u8,
    pub kind: Kind,
}

impl Dealer {
    pub fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    /// Always false in older formats.
    pub fn chance_in_format_3(&mut self, percent: u8) -> bool {
        self.format == 3 && self.chance(percent)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    pub fn letter(&mut self, letters: &str) -> char {
        self.pick(letters.as_bytes()).into()
    }

    pub fn grid(&mut self, letters: &str, (height, width): Shape) -> Grid {
        (0..height).map(|_| (0..width).map(|_| self.letter(letters)).collect()).collect()
    }

    /// One or two small pictures.
    pub fn pictures(&mut self, letters: &str) -> Vec<Grid> {
        let mut pictures = Vec::new();
        for _ in 0..self.random.usize(1..=2) {
            let shape = self.pick(&PATTERNS[1..]);
            pictures.push(self.grid(letters, shape));
        }
        pictures
    }

    pub fn game(&mut self) -> Game {
        let shape = self.pick(if self.kind == Kind::Slides { &WIDE_BOARDS } else { &BOARDS });
        let symbols = match self.kind {
            Kind::Rigid => "________ABCDCD#a",
            Kind::Slides => "______________aaabbA#",
            Kind::Any => "______aabABCD#",
            Kind::Plain | Kind::Tokens => "______aaabbA#",
        };
        let start = self.grid(symbols, shape);
        let mut game = Game {
            format: self.format,
            marks: self.grid(if self.format == 1 { "_" } else { "m____" }, shape),
            rules: (0..self.random.usize(1..=3)).map(|_| self.rule()).collect(),
            after: self.forced(25),
            goals: self.goals(&start),
            start,
            ..Game::default()
        };
        if self.format == 3 {
            game.cycle = self.pick(&["ab", "ab", "ab_", "bA"]);
        }
        if self.chance_in_format_3(60) {
            let filled = Edge::Filled(self.letter("###__a0"));
            game.edge = self.pick(&[filled, filled, Edge::Wrapped]);
        }
        if self.chance_in_format_3(35) {
            game.walls = Some(self.grid(".......|_J", shape));
        }
        if self.chance_in_format_3(25) {
            game.never = self.pictures("aabxxz#pA");
        }
        game
    }
}
