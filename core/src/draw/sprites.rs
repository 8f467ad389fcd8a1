//! Scenes of single states, cut into the figures that many of them share.

use std::cell::RefCell;

use foldhash::HashMap;
use serde::Serialize;

pub(crate) type Point = (f64, f64);

/// The number of a figure, where it stands, and whether it is a piece that moves as a whole.
type Sprite = (u32, f64, f64, bool);

#[derive(Default, Serialize)]
struct Sheet {
    figures: Vec<String>,
    sprites: Vec<Sprite>,
    #[serde(skip)]
    figure_numbers: HashMap<String, u32>,
    #[serde(skip)]
    sprite_numbers: HashMap<(u32, u64, u64, bool), u32>,
    #[serde(skip)]
    backdrop: Option<u32>,
    /// The sprites of the scene that is being drawn.
    #[serde(skip)]
    frame: Vec<u32>,
}

impl Sheet {
    fn number(&mut self, markup: &str, (x, y): Point, is_piece: bool) -> u32 {
        let figure = self.figure_numbers.get(markup).copied().unwrap_or_else(|| {
            self.figure_numbers.insert(markup.into(), self.figures.len() as u32);
            self.figures.push(markup.into());
            self.figures.len() as u32 - 1
        });
        *self.sprite_numbers.entry((figure, x.to_bits(), y.to_bits(), is_piece)).or_insert_with(|| {
            self.sprites.push((figure, x, y, is_piece));
            self.sprites.len() as u32 - 1
        })
    }
}

/// Takes the figures that a scene would have animated. All its scenes show one board.
#[derive(Default, Serialize)]
pub(crate) struct SpriteSheet(RefCell<Sheet>);

impl SpriteSheet {
    /// A piece comes with its place. Any other figure is drawn where it stands.
    pub(super) fn add(&self, figure: &str, place: Option<Point>) {
        let sheet = &mut *self.0.borrow_mut();
        let sprite = sheet.number(figure, place.unwrap_or_default(), place.is_some());
        sheet.frame.push(sprite);
    }

    pub(super) fn add_backdrop(&self, draw: impl FnOnce() -> String) {
        let sheet = &mut *self.0.borrow_mut();
        let sprite = sheet.backdrop.unwrap_or_else(|| sheet.number(&draw(), Point::default(), false));
        sheet.backdrop = Some(sprite);
        sheet.frame.push(sprite);
    }

    /// Ends a scene, and gives its sprites. The first is what is left of its markup, and stands at its size.
    pub fn frame(&self, markup: &str, size: Point) -> Vec<u32> {
        let sheet = &mut *self.0.borrow_mut();
        [sheet.number(markup.trim(), size, false)].into_iter().chain(sheet.frame.drain(..)).collect()
    }
}
