//! Two banks seen from above, with the river between them.
//!
//! People stand two abreast, and each keeps the same seat on either bank.

use mice_draw::page::{Manner, Place, Token};
use mice_draw::theme::{GRASS, INK, RIVER};
use mice_draw::{Colour, Figure, Point, Rect};
use mice_task::{Value, Var};

use super::banks::{BANK_NAMES, LEFT, RIGHT};
use super::model::{Crossing, CrossingRules};
use crate::puzzles::ground::{Picture, WOOD};

/// The kind of the boat's token.
const BOAT: u16 = 0;
/// A person's token is of this kind, plus their role.
const FIRST_ROLE: u16 = 1;

/// The width and the height of the room for one person.
const SEAT: f64 = 40.0;
const MARGIN: f64 = 6.0;
const RIVER_WIDTH: f64 = 140.0;
const BOAT_SIZE: Point = (96.0, 60.0);
/// A bank has so many pairs one below another, and room for the boat however few there are.
const MIN_ROWS: usize = 2;
const MAX_ROWS: usize = 8;

const DECK: Colour = [0xd9, 0xb9, 0x84];
/// Of the first and the second of a pair.
const CLOTHES: [Colour; 2] = [[0xfa, 0xf0, 0xd2], [0xf2, 0xa0, 0x8c]];

/// Someone on a bank.
pub(crate) struct Seat {
    pub bank: Value,
    pub pair: usize,
    /// People of one role look alike. An even role is the first of its pair, and an odd one the
    /// second.
    pub role: usize,
}

/// The people of a crossing, as they are drawn.
pub(crate) trait Crowd {
    fn pairs(&self) -> usize;

    /// The people whom a variable, other than the boat's, shows when it has this value.
    fn seats(&self, var: Var, value: Value) -> Vec<Seat>;

    /// What is written on a person.
    fn label(&self, role: usize) -> String;

    /// What a hint calls a person.
    fn name(&self, role: usize) -> String {
        self.label(role)
    }
}

impl<R: CrossingRules> Crossing<R> {
    fn bank(&self, bank: Value) -> Rect {
        let pairs = self.rules.pairs();
        let width = 2.0 * pairs.div_ceil(MAX_ROWS) as f64 * SEAT + 2.0 * MARGIN;
        let height = pairs.clamp(MIN_ROWS, MAX_ROWS) as f64 * SEAT + 2.0 * MARGIN;
        Rect::new((f64::from(bank) * (width + RIVER_WIDTH), 0.0), (width, height))
    }

    /// Where the boat's centre lies when it is at this bank.
    fn mooring(&self, bank: Value) -> Point {
        let shore = self.bank(bank);
        let (_, middle) = shore.centre();
        let offshore = BOAT_SIZE.0 / 2.0 + 3.0;
        (if bank == LEFT { shore.right + offshore } else { shore.left - offshore }, middle)
    }

    fn person(&self, seat: Seat) -> Token {
        let room = self.bank(seat.bank).inset(MARGIN);
        let row = seat.pair % MAX_ROWS;
        let column = 2 * (seat.pair / MAX_ROWS) + seat.role % 2;
        let at = (room.left + (column as f64 + 0.5) * SEAT, room.top + (row as f64 + 0.5) * SEAT);
        Token { kind: FIRST_ROLE + seat.role as u16, at }
    }
}

fn boat_figure() -> Figure {
    let hull = Rect::around((0.0, 0.0), BOAT_SIZE);
    let mut figure = Figure::default();
    figure.slab(hull, 28.0, WOOD);
    figure.slab(hull.inset(4.0), 24.0, DECK);
    figure
}

impl<R: CrossingRules> Picture for Crossing<R> {
    fn stage(&self) -> Figure {
        let mut figure = Figure::default();
        figure.slab(self.bank(LEFT).union(self.bank(RIGHT)), 0.0, RIVER);
        figure.slab(self.bank(LEFT), 0.0, GRASS);
        figure.slab(self.bank(RIGHT), 0.0, GRASS);
        figure
    }

    fn manner(&self) -> Manner {
        Manner::Ferry
    }

    fn places(&self) -> Vec<Place> {
        let place = |bank: Value| Place {
            name: format!("the {} bank", BANK_NAMES[usize::from(bank)]),
            bounds: self.bank(bank),
        };
        vec![place(LEFT), place(RIGHT)]
    }

    fn tokens(&self, var: Var, value: Value) -> Vec<Token> {
        if var == self.rules.boat_var() {
            return vec![Token { kind: BOAT, at: self.mooring(value) }];
        }
        self.rules.seats(var, value).into_iter().map(|seat| self.person(seat)).collect()
    }

    fn figure(&self, kind: u16) -> Figure {
        if kind == BOAT {
            return boat_figure();
        }
        let role = usize::from(kind - FIRST_ROLE);
        let mut figure = Figure::default();
        figure.disc((0.0, 0.0), SEAT / 2.0 - 2.0, INK);
        figure.disc((0.0, 0.0), SEAT / 2.0 - 3.0, CLOTHES[role % 2]);
        figure.label(&self.rules.label(role), (0.0, 0.0), 15.0, INK);
        figure
    }

    fn name(&self, kind: u16) -> String {
        match kind {
            BOAT => "the boat".to_owned(),
            _ => self.rules.name(usize::from(kind - FIRST_ROLE)),
        }
    }

    /// Aboard, across and ashore. People sit in the boat as they stood on the bank, only closer.
    fn way(&self, from: Point, to: Point) -> Vec<Point> {
        let (near, far) = if from.0 < to.0 { (LEFT, RIGHT) } else { (RIGHT, LEFT) };
        // The boat itself waits while its passengers get in and out.
        if from == self.mooring(near) {
            return vec![from, to, to];
        }
        let shore = self.bank(near);
        let across = (from.0 - shore.centre().0) / shore.size().0 * BOAT_SIZE.0;
        let down = (from.1 - shore.centre().1) / shore.size().1 * BOAT_SIZE.1;
        let aboard = |(x, y): Point| (x + across, y + down);
        vec![aboard(self.mooring(near)), aboard(self.mooring(far)), to]
    }
}
