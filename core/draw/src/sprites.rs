//! The pictures of many states for a page, cut into the parts that they share.
//!
//! A *figure* is markup. A *sprite* is a figure at a point. A *frame* is the sprites of one state.
//! Each figure and each sprite is stored once and known by its number, so a frame is a short list.
//!
//! To draw a state, call the `add` methods for its figures, and then [`SpriteSheet::frame`].

use std::cell::RefCell;

use foldhash::HashMap;
use serde::{Serialize, Serializer};

use super::animation::Scene;
use super::figure::{Figure, Point, Rect};
use super::svg::translated;

/// About what a figure or a sprite takes in its list and its table, apart from any markup.
const ENTRY_BYTES: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sprite {
    figure: u32,
    /// The bits of its coordinates, which can be hashed.
    x: u64,
    y: u64,
}

impl Sprite {
    fn new(figure: u32, (x, y): Point) -> Self {
        Self { figure, x: x.to_bits(), y: y.to_bits() }
    }

    fn point(self) -> Point {
        (f64::from_bits(self.x), f64::from_bits(self.y))
    }
}

/// As a list, since there are so many.
impl Serialize for Sprite {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.figure, self.point()).serialize(serializer)
    }
}

/// The figure of all that no move changes, and the room that it takes.
#[derive(Clone, Copy)]
struct Stage {
    figure: u32,
    bounds: Rect,
}

#[derive(Default, Serialize)]
struct Sheet {
    figures: Vec<String>,
    sprites: Vec<Sprite>,
    #[serde(skip)]
    figure_numbers: HashMap<String, u32>,
    #[serde(skip)]
    sprite_numbers: HashMap<Sprite, u32>,
    #[serde(skip)]
    stage: Option<Stage>,
    /// The figure of each symbol.
    #[serde(skip)]
    pieces: HashMap<char, u32>,
    /// The sprites of the scene that is being drawn.
    #[serde(skip)]
    frame: Vec<u32>,
    /// What has been added since [`SpriteSheet::take_growth`].
    #[serde(skip)]
    new_bytes: usize,
}

impl Sheet {
    fn number_figure(&mut self, markup: &str) -> u32 {
        if let Some(&number) = self.figure_numbers.get(markup) {
            return number;
        }
        let number = self.figures.len() as u32;
        self.figure_numbers.insert(markup.into(), number);
        self.figures.push(markup.into());
        // The markup is held twice: in the list, and as a key.
        self.new_bytes += ENTRY_BYTES + 2 * markup.len();
        number
    }

    fn number_sprite(&mut self, sprite: Sprite) -> u32 {
        if let Some(&number) = self.sprite_numbers.get(&sprite) {
            return number;
        }
        let number = self.sprites.len() as u32;
        self.sprite_numbers.insert(sprite, number);
        self.sprites.push(sprite);
        self.new_bytes += ENTRY_BYTES;
        number
    }

    fn show(&mut self, figure: u32, place: Point) {
        let number = self.number_sprite(Sprite::new(figure, place));
        self.frame.push(number);
    }
}

/// Takes the figures that a scene would have animated.
#[derive(Default, Serialize)]
pub struct SpriteSheet(RefCell<Sheet>);

impl SpriteSheet {
    /// The bytes by which it has grown since the last call.
    pub fn take_growth(&self) -> usize {
        std::mem::take(&mut self.0.borrow_mut().new_bytes)
    }

    pub(super) fn add(&self, markup: &str, place: Point) {
        let mut sheet = self.0.borrow_mut();
        let figure = sheet.number_figure(markup);
        sheet.show(figure, place);
    }

    /// A backdrop for [`Self::add_piece`], which is drawn only once. Gives its size.
    pub(super) fn add_stage(&self, draw: impl FnOnce() -> Figure) -> Point {
        let mut sheet = self.0.borrow_mut();
        let stage = sheet.stage.unwrap_or_else(|| {
            let drawn = draw();
            Stage { figure: sheet.number_figure(&drawn.markup()), bounds: drawn.bounds() }
        });
        sheet.stage = Some(stage);
        sheet.show(stage.figure, (-stage.bounds.left, -stage.bounds.top));
        stage.bounds.size()
    }

    /// Pieces with one symbol look the same, so only the first is drawn.
    pub fn add_piece(&self, symbol: char, (x, y): Point, draw: impl FnOnce() -> Figure) {
        let mut sheet = self.0.borrow_mut();
        let known = sheet.pieces.get(&symbol).copied();
        let figure = known.unwrap_or_else(|| sheet.number_figure(&draw().markup()));
        sheet.pieces.insert(symbol, figure);
        let stage = sheet.stage.map(|stage| stage.bounds).unwrap_or_default();
        sheet.show(figure, (x - stage.left, y - stage.top));
    }

    /// Ends a state, and gives its frame. `markup` is whatever the scene drew directly, and not as
    /// sprites. It becomes the first sprite, which has the scene's `size` in place of a point.
    pub fn frame(&self, markup: &str, size: Point) -> Vec<u32> {
        let mut sheet = self.0.borrow_mut();
        let backdrop = sheet.number_figure(markup.trim());
        let mut frame = vec![sheet.number_sprite(Sprite::new(backdrop, size))];
        frame.append(&mut sheet.frame);
        frame
    }

    /// A frame put together again.
    pub fn scene(&self, frame: &[u32]) -> Scene {
        let sheet = self.0.borrow();
        let backdrop = sheet.sprites[frame[0] as usize];
        let mut markup = sheet.figures[backdrop.figure as usize].clone();
        for &number in &frame[1..] {
            let sprite = sheet.sprites[number as usize];
            markup += &translated(sprite.point(), &sheet.figures[sprite.figure as usize]);
        }
        let (width, height) = backdrop.point();
        Scene { markup, width, height }
    }
}
