//! Stacks seen from the side, with their numbers below.

use mice_draw::page::{Manner, Place, Token};
use mice_draw::theme::{FAINT_INK, HOLLOW, INK, PAPER};
use mice_draw::{Colour, Figure, Point, Rect};
use mice_task::{Value, Var};

use super::colours::{colour_of, colour_word};
use super::rack::{BLANK, Contents, Rack};
use crate::puzzles::ground::{Picture, WOOD};

/// The width and the height of one place.
const PLACE: f64 = 40.0;
/// From one stack to the next.
const PITCH: f64 = 58.0;
/// The room above the stacks, in which pieces are carried.
const HEADROOM: f64 = PLACE + 8.0;
/// The height at which they are carried.
const ALOFT: f64 = PLACE / 2.0;
/// The room below the stacks, for their numbers.
const FOOTROOM: f64 = 32.0;

const GLASS: Colour = [0x7d, 0x8f, 0x9f];

/// A tube round these places.
fn draw_tube(figure: &mut Figure, places: Rect) {
    figure.slab(places.inset(-4.0), 7.0, GLASS);
    // The inside reaches past the rim, which leaves the tube open.
    let inside = places.inset(-1.5);
    figure.slab(Rect { top: inside.top - 4.0, ..inside }, 4.0, HOLLOW);
}

/// A table under these places.
fn draw_table(figure: &mut Figure, places: Rect) {
    let table = places.inset(-6.0);
    figure.slab(Rect { top: places.bottom, ..table }, 2.0, WOOD);
}

/// As much of a name as fits on a piece. Of several words, that is how each begins.
fn abbreviated(name: &str) -> String {
    const MAX_LETTERS: usize = 6;
    let per_word = MAX_LETTERS.div_ceil(name.split(' ').count());
    let words: Vec<String> =
        name.split(' ').map(|word| word.chars().take(per_word).collect()).collect();
    words.join(" ")
}

impl Rack {
    fn centre(&self, stack: usize, level: usize) -> Point {
        let places_above = (self.height - 1 - level) as f64;
        ((stack as f64 + 0.5) * PITCH, HEADROOM + (places_above + 0.5) * PLACE)
    }

    fn bounds(&self) -> Rect {
        let height = HEADROOM + self.height as f64 * PLACE + FOOTROOM;
        Rect::new((0.0, 0.0), (self.stacks as f64 * PITCH, height))
    }
}

/// A token's kind is the value of its piece.
impl Picture for Rack {
    fn places(&self) -> Vec<Place> {
        Place::columns(self.contents.stack_noun(), self.stacks, self.bounds())
    }

    fn manner(&self) -> Manner {
        Manner::Stacks { aloft: ALOFT, rise: 0.0 }
    }

    fn stage(&self) -> Figure {
        let bottom = self.bounds().bottom - FOOTROOM;
        let mut figure = Figure::default();
        figure.slab(self.bounds(), 0.0, PAPER);
        for stack in 0..self.stacks {
            let (middle, _) = self.centre(stack, 0);
            let corner = (middle - PLACE / 2.0, HEADROOM);
            let places = Rect::new(corner, (PLACE, bottom - HEADROOM));
            if self.contents.is_in_tubes() {
                draw_tube(&mut figure, places);
            } else {
                draw_table(&mut figure, places);
            }
            figure.label(&(stack + 1).to_string(), (middle, bottom + 21.0), 14.0, FAINT_INK);
        }
        figure
    }

    fn tokens(&self, var: Var, piece: Value) -> Vec<Token> {
        if piece == BLANK {
            return Vec::new();
        }
        vec![Token { kind: piece.into(), at: self.centre(var / self.height, var % self.height) }]
    }

    /// Such as `the red ball` or `block A`.
    fn name(&self, kind: u16) -> String {
        let piece = kind as Value;
        let noun = self.contents.piece_noun();
        match colour_word(self, piece) {
            Some(word) if self.contents != Contents::Blocks => format!("the {word} {noun}"),
            _ => format!("{noun} {}", self.piece_name(piece)),
        }
    }

    /// A piece, with as much of its name as fits.
    fn figure(&self, kind: u16) -> Figure {
        let piece = kind as Value;
        let colour = colour_of(self, piece);
        let place = Rect::around((0.0, 0.0), (PLACE, PLACE));
        let mut figure = Figure::default();
        match self.contents {
            Contents::Balls => {
                figure.disc((0.0, 0.0), PLACE / 2.0 - 1.0, INK);
                figure.disc((0.0, 0.0), PLACE / 2.0 - 2.0, colour);
            }
            Contents::Blocks => {
                figure.slab(place, 4.0, INK);
                figure.slab(place.inset(1.0), 3.0, colour);
            }
            Contents::Water => figure.slab(place, 0.0, colour),
        }
        let label = abbreviated(self.piece_name(piece));
        let height = (54.0 / label.chars().count() as f64).min(18.0);
        figure.label(&label, (0.0, 0.0), height, INK);
        figure
    }

    /// Up, across and down.
    fn way(&self, from: Point, to: Point) -> Vec<Point> {
        vec![(from.0, ALOFT), (to.0, ALOFT), to]
    }
}
