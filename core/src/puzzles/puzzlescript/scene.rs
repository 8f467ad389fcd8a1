//! A level in the game's own sprites.

use std::collections::BTreeMap;

use mice_draw::SpriteSheet;
use mice_draw::{Animation, Colour, Figure, Film, Illustrator, Patch, Point, Rect, Sprite};
use mice_puzzlescript::{Board, Game, Object, SPRITE_SIDE};
use mice_search::model::State;

use super::instance::GameLevel;
use super::position::Position;

/// The level is scaled by a whole number, to at most about this many pixels a side.
const LONGEST_SIDE: usize = 640;
const MAX_SCALE: usize = 8;

/// An object in a cell. These sort in the order in which they are painted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Placed {
    layer: usize,
    object: usize,
    row: usize,
    column: usize,
}

impl Placed {
    /// The same object in each neighbouring cell.
    fn neighbours(self) -> [Self; 4] {
        let Self { row, column, .. } = self;
        [
            Self { row: row.wrapping_sub(1), ..self },
            Self { row: row + 1, ..self },
            Self { column: column.wrapping_sub(1), ..self },
            Self { column: column + 1, ..self },
        ]
    }
}

/// A sprite of a film, and the layer in which it is painted.
struct Layered {
    layer: usize,
    sprite: Sprite,
}

/// For each object of a frame, the index of the sprite that shows it.
type Showing = BTreeMap<Placed, usize>;

/// Draws the states of one level.
pub(super) struct Sprites<'a> {
    game: &'a Game,
    start: &'a Board,
    /// The side of one of a sprite's pixels.
    scale: f64,
}

impl<'a> Sprites<'a> {
    pub fn new(level: &'a GameLevel) -> Self {
        let longest = level.start.width().max(level.start.height()) * SPRITE_SIDE;
        let scale = (LONGEST_SIDE / longest).clamp(1, MAX_SCALE) as f64;
        Self { game: &level.game, start: &level.start, scale }
    }

    fn corner(&self, row: usize, column: usize) -> Point {
        let side = self.scale * SPRITE_SIDE as f64;
        (column as f64 * side, row as f64 * side)
    }

    fn figure(&self, object: usize) -> Figure {
        let mut figure = Figure::default();
        figure.pixels(&self.game.objects()[object].sprite, self.scale);
        figure
    }

    /// Every object of a state that can be seen, the lowest layer first.
    fn objects_in(&self, state: &State) -> Vec<Placed> {
        let Some(board) = Position::of(state).map(Position::fullest_board) else {
            return Vec::new();
        };
        let is_visible =
            |object: &&Object| object.sprite.as_flattened().iter().any(Option::is_some);
        let mut placed = Vec::new();
        for row in 0..board.height() {
            for column in 0..board.width() {
                let objects = self.game.objects_at(board, row, column);
                let place = |object: &Object| Placed {
                    layer: object.layer,
                    object: object.id,
                    row,
                    column,
                };
                placed.extend(objects.into_iter().filter(is_visible).map(place));
            }
        }
        placed.sort_unstable();
        placed
    }

    /// Gives each object of a frame a sprite: the one that showed it `before`, or else one that has
    /// left a neighbouring cell, or else a new one.
    fn assign_sprites(
        &self,
        mut before: Showing,
        frame: usize,
        state: &State,
        sprites: &mut Vec<Layered>,
    ) -> Showing {
        let mut now = Showing::new();
        let mut arrivals = Vec::new();
        for placed in self.objects_in(state) {
            if let Some(index) = before.remove(&placed) {
                now.insert(placed, index);
            } else {
                arrivals.push(placed);
            }
        }
        // What is still in `before` has left its cell.
        for placed in arrivals {
            let corner = self.corner(placed.row, placed.column);
            if let Some(index) = placed.neighbours().iter().find_map(|from| before.remove(from)) {
                sprites[index].sprite.legs.push((frame - 1, vec![corner]));
                now.insert(placed, index);
            } else {
                let figure = self.figure(placed.object);
                let sprite = Sprite { figure, start: corner, shown: Vec::new(), legs: Vec::new() };
                now.insert(placed, sprites.len());
                sprites.push(Layered { layer: placed.layer, sprite });
            }
        }
        now
    }

    /// The mean colour of a cell, lightened so that a black letter can be read on it.
    fn tint(&self, board: &Board, row: usize, column: usize) -> Colour {
        let mut pixels = [self.game.background(); SPRITE_SIDE * SPRITE_SIDE];
        for object in self.game.objects_at(board, row, column) {
            for (pixel, colour) in pixels.iter_mut().zip(object.sprite.as_flattened()) {
                *pixel = colour.unwrap_or(*pixel);
            }
        }
        std::array::from_fn(|channel| {
            let sum: usize = pixels.iter().map(|pixel| usize::from(pixel[channel])).sum();
            // From 0 to 255 becomes from 105 to 255.
            (105 + sum / pixels.len() * 150 / 255) as u8
        })
    }
}

impl Illustrator for Sprites<'_> {
    /// An object that leaves a cell as one like it comes to the next is shown to slide there. Any
    /// other change is a cut.
    fn film(&self, animation: &Animation<'_>) -> Film {
        let mut sprites = Vec::new();
        let mut showing = Showing::new();
        for (frame, state) in animation.states.iter().enumerate() {
            showing = self.assign_sprites(showing, frame, state, &mut sprites);
            for &index in showing.values() {
                sprites[index].sprite.shown.push(frame);
            }
        }
        sprites.sort_by_key(|layered| layered.layer);
        let sprites = sprites.into_iter().map(|layered| layered.sprite).collect();
        Film { backdrop: self.stage(), sprites }
    }

    fn stage(&self) -> Figure {
        let size = self.corner(self.start.height(), self.start.width());
        let mut stage = Figure::default();
        stage.slab(Rect::new((0.0, 0.0), size), 0.0, self.game.background());
        stage
    }

    fn pose(&self, state: &State, sheet: &SpriteSheet) {
        for Placed { object, row, column, .. } in self.objects_in(state) {
            let symbol = char::from_u32(object as u32).expect("a game has few enough objects");
            sheet.add_piece(symbol, self.corner(row, column), || self.figure(object));
        }
    }

    fn patches(&self, state: &State) -> Vec<Vec<Patch>> {
        let Some(position) = Position::of(state) else { return Vec::new() };
        let mut rows = Vec::new();
        for (row, letters) in position.rows().iter().enumerate() {
            // A row past the board holds its notes.
            if row == position.board.height() {
                rows.push(vec![Patch::new(letters.clone(), None)]);
                break;
            }
            let patch = |(column, letter)| {
                Patch::new(format!("{letter} "), Some(self.tint(&position.board, row, column)))
            };
            rows.push(letters.chars().enumerate().map(patch).collect());
        }
        rows
    }
}
