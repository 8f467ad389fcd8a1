//! Jugs seen from the side, each as high as its capacity, between a tap and a drain.

use mice_draw::page::{Manner, Place, Token};
use mice_draw::theme::{FAINT_INK, HOLLOW, INK, PAPER};
use mice_draw::{Colour, Figure, Point, Rect};
use mice_task::{Value, Values, Var};

use super::model::Jugs;
use super::step::letter;
use crate::puzzles::ground::Picture;

const WIDTH: f64 = 64.0;
/// From one jug to the next.
const PITCH: f64 = 84.0;
/// The height of the largest jug.
const TALLEST: f64 = 160.0;
/// Where the jugs stand, counted down from the top.
const TABLE: f64 = TALLEST + 28.0;

const CLAY: Colour = [0x7d, 0x8f, 0x9f];
const WATER: Colour = [0x8c, 0xc3, 0xf0];

/// The tap has the first column, and the drain the last.
fn middle(column: usize) -> f64 {
    (column as f64 + 0.5) * PITCH
}

fn foot(jug: usize) -> Point {
    (middle(jug + 1), TABLE)
}

/// The kind of the token for so much water in this jug.
fn kind_of(jug: usize, units: Value) -> u16 {
    (jug * Values::CAPACITY + usize::from(units)) as u16
}

/// The amount that [`kind_of`] was given.
fn units_of(kind: u16) -> Value {
    (usize::from(kind) % Values::CAPACITY) as Value
}

fn draw_tap(figure: &mut Figure) {
    let x = middle(0);
    let top = TABLE - 110.0;
    figure.slab(Rect::new((x - 26.0, top), (12.0, 114.0)), 4.0, CLAY);
    figure.slab(Rect::new((x - 26.0, top), (48.0, 12.0)), 5.0, CLAY);
    figure.slab(Rect::new((x + 10.0, top), (12.0, 26.0)), 4.0, CLAY);
    figure.slab(Rect::new((x - 6.0, top - 12.0), (6.0, 14.0)), 0.0, CLAY);
    figure.slab(Rect::new((x - 15.0, top - 16.0), (24.0, 6.0)), 3.0, CLAY);
    figure.disc((x + 16.0, top + 38.0), 5.0, WATER);
    figure.label("tap", (x, TABLE + 20.0), 14.0, FAINT_INK);
}

fn draw_drain(figure: &mut Figure, x: f64) {
    figure.slab(Rect::new((x - 28.0, TABLE - 16.0), (56.0, 20.0)), 5.0, CLAY);
    for slot in [-18.0, -9.0, 0.0, 9.0, 18.0] {
        figure.slab(Rect::around((x + slot, TABLE - 6.0), (4.0, 12.0)), 2.0, PAPER);
    }
    figure.label("drain", (x, TABLE + 20.0), 14.0, FAINT_INK);
}

impl Jugs {
    fn columns(&self) -> usize {
        self.capacities.len() + 2
    }

    fn bounds(&self) -> Rect {
        Rect::new((0.0, 0.0), (self.columns() as f64 * PITCH, TABLE + 32.0))
    }

    /// The room that so many units take above a jug's foot.
    fn volume(&self, (middle, bottom): Point, units: Value) -> Rect {
        let largest = self.capacities.iter().copied().max().unwrap_or(1);
        let height = TALLEST * f64::from(units) / f64::from(largest);
        Rect::new((middle - WIDTH / 2.0, bottom - height), (WIDTH, height))
    }
}

/// A token is the water in one jug, with its amount. Each jug and amount has a kind of its own, so
/// water appears and vanishes, and does not travel.
impl Picture for Jugs {
    fn stage(&self) -> Figure {
        let mut figure = Figure::default();
        figure.slab(self.bounds(), 0.0, PAPER);
        draw_tap(&mut figure);
        draw_drain(&mut figure, middle(self.columns() - 1));
        for (jug, &capacity) in self.capacities.iter().enumerate() {
            let inside = self.volume(foot(jug), capacity);
            figure.slab(Rect { top: inside.top, ..inside.inset(-4.0) }, 2.0, CLAY);
            figure.slab(Rect { top: inside.top - 1.0, ..inside }, 0.0, HOLLOW);
            let name = format!("{}: {}", letter(jug), self.amount(capacity));
            figure.label(&name, (foot(jug).0, TABLE + 20.0), 14.0, INK);
        }
        figure
    }

    fn tokens(&self, jug: Var, units: Value) -> Vec<Token> {
        if units == 0 {
            return Vec::new();
        }
        vec![Token { kind: kind_of(jug, units), at: foot(jug) }]
    }

    fn figure(&self, kind: u16) -> Figure {
        let units = units_of(kind);
        let water = self.volume((0.0, 0.0), units);
        let mut figure = Figure::default();
        figure.slab(water, 0.0, WATER);
        // The amount floats on a drop, so that it can be read on any ground.
        let amount = self.amount(units).to_string();
        let centre = (0.0, water.top.min(-11.0));
        let width = 14.0 + 9.0 * amount.len() as f64;
        figure.slab(Rect::around(centre, (width, 22.0)), 11.0, WATER);
        figure.label(&amount, centre, 15.0, INK);
        figure
    }

    fn manner(&self) -> Manner {
        Manner::Pours
    }

    fn places(&self) -> Vec<Place> {
        let mut names = vec!["the tap".to_owned()];
        names.extend((0..self.capacities.len()).map(|jug| format!("jug {}", letter(jug))));
        names.push("the drain".to_owned());
        let columns = Place::columns("", self.columns(), self.bounds());
        columns.into_iter().zip(names).map(|(column, name)| Place { name, ..column }).collect()
    }

    fn name(&self, kind: u16) -> String {
        self.amount(units_of(kind)).to_string()
    }

    fn amount_of(&self, kind: u16) -> u32 {
        units_of(kind).into()
    }
}
