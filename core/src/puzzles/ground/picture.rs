//! What a model looks like: *tokens*, which are its pieces, on a *stage*, which never changes.
//!
//! Each value of each variable shows some tokens. A token has a point and a *kind*, which is a
//! number that the picture chooses. Tokens of one kind look the same.

use mice_draw::page::{Manner, Place, Token};
use mice_draw::{Colour, Figure, Point};
use mice_task::{Value, Var};

pub(crate) const WOOD: Colour = [0x8a, 0x6d, 0x3b];

/// What a puzzle looks like.
pub(crate) trait Picture {
    /// All that no move changes. Every token lies within it.
    fn stage(&self) -> Figure;

    /// What a variable shows when it has this value. Later variables lie below earlier ones.
    fn tokens(&self, var: Var, value: Value) -> Vec<Token>;

    /// A token of this kind, round the origin.
    fn figure(&self, kind: u16) -> Figure;

    /// The points that a token goes through after it leaves `from`.
    fn way(&self, _from: Point, to: Point) -> Vec<Point> {
        vec![to]
    }

    // For a page.

    /// How a player moves the tokens.
    fn manner(&self) -> Manner;

    /// The areas that a player can tap.
    fn places(&self) -> Vec<Place>;

    /// What a token of this kind is called.
    fn name(&self, kind: u16) -> String;

    /// How much of its place a token of this kind fills.
    fn amount_of(&self, _kind: u16) -> u32 {
        1
    }
}
