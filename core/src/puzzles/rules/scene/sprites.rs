//! Follows the pieces from board to board. A board has no names for them, so each piece that has
//! arrived somewhere is paired with one that has left.

use foldhash::HashMap;
use mice_draw::{Animation, Sprite};
use mice_rules::syntax::{Board, LabelStyle};
use mice_search::model::Place;

use super::illustration::Illustration;
use super::pieces::Piece;

/// Where more pieces than this change in one move, they jump.
const MAX_PAIRED: usize = 256;

/// Where a move says that its mover was before, and after.
type MoverPlaces = Option<(Place, Place)>;

/// A piece that is no longer where it was.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Departed {
    piece: Piece,
    sprite: usize,
}

/// What led to a board.
struct Transition<'a> {
    /// The index of the move, which is also that of the board before it.
    index: usize,
    before: &'a Board,
    mover: MoverPlaces,
}

/// The sprites so far, and which piece each stands for.
#[derive(Default)]
struct Tracker {
    sprites: Vec<Sprite>,
    /// The sprite of each piece on the last board.
    present: HashMap<Piece, usize>,
    /// The sprite of each piece that has vanished, and may appear again.
    hidden: HashMap<Piece, usize>,
}

/// A sprite for each piece of an animation.
pub(super) fn sprites(animation: &Animation<'_>, illustration: &Illustration<'_>) -> Vec<Sprite> {
    let boards: Vec<&Board> =
        animation.states.iter().filter_map(|state| state.downcast_ref()).collect();
    let mut tracker = Tracker::default();
    for (frame, board) in boards.iter().enumerate() {
        if animation.budget.check().is_err() {
            break;
        }
        let transition = frame.checked_sub(1).map(|index| Transition {
            index,
            before: boards[index],
            mover: animation.moves.get(index).and_then(|made| made.places),
        });
        tracker.advance(board, transition, illustration);
        for &sprite in tracker.present.values() {
            tracker.sprites[sprite].shown.push(frame);
        }
    }
    tracker.sprites
}

impl Tracker {
    /// Gives each piece of the next board a sprite. The first board has no transition.
    fn advance(
        &mut self,
        board: &Board,
        transition: Option<Transition<'_>>,
        illustration: &Illustration<'_>,
    ) {
        let (mut departures, arrivals) = self.compare_with(illustration.movable_pieces(board));
        // A move that is named by its corner has no mover, only cells that are rewritten.
        let may_glide =
            board.rules.label_style == LabelStyle::Spoken && departures.len() <= MAX_PAIRED;
        for piece in arrivals {
            // A symbol of a cycle, such as a light, changes in place.
            let sprite = if may_glide
                && !board.rules.is_in_cycle(piece.symbol)
                && let Some(transition) = &transition
                && let Some(source) = take_source(&mut departures, &piece, transition.mover)
            {
                let way = source.piece.way_to(piece.corner, &transition.before.pieces);
                self.sprites[source.sprite].legs.push((transition.index, way));
                source.sprite
            } else {
                self.appear(&piece, illustration)
            };
            self.present.insert(piece, sprite);
        }
        for Departed { piece, sprite } in departures {
            self.hidden.insert(piece, sprite);
        }
    }

    /// Keeps the pieces that stay where they are. Gives those that have left, and those that are
    /// new.
    fn compare_with(&mut self, pieces: Vec<Piece>) -> (Vec<Departed>, Vec<Piece>) {
        let mut before = std::mem::take(&mut self.present);
        let mut arrivals = Vec::new();
        for piece in pieces {
            if let Some(sprite) = before.remove(&piece) {
                self.present.insert(piece, sprite);
            } else {
                arrivals.push(piece);
            }
        }
        let mut departures: Vec<_> =
            before.into_iter().map(|(piece, sprite)| Departed { piece, sprite }).collect();
        departures.sort();
        (departures, arrivals)
    }

    /// The sprite for a piece that comes from nowhere: the one that vanished there, or a new one.
    fn appear(&mut self, piece: &Piece, illustration: &Illustration<'_>) -> usize {
        if let Some(sprite) = self.hidden.remove(piece) {
            return sprite;
        }
        let start = piece.origin();
        self.sprites.push(Sprite {
            figure: illustration.figure(piece),
            start,
            shown: Vec::new(),
            legs: Vec::new(),
        });
        self.sprites.len() - 1
    }
}

/// Takes the piece that most likely went to where `arrived` is: the mover, or else the nearest in a
/// straight line, or else the nearest.
fn take_source(
    departures: &mut Vec<Departed>,
    arrived: &Piece,
    mover: MoverPlaces,
) -> Option<Departed> {
    let place = |piece: &Piece| Place::Cell(piece.corner.0 as u32, piece.corner.1 as u32);
    let unlikeliness = |&index: &usize| {
        let piece = &departures[index].piece;
        let down = piece.corner.0.abs_diff(arrived.corner.0);
        let across = piece.corner.1.abs_diff(arrived.corner.1);
        let is_mover = mover == Some((place(piece), place(arrived)));
        let is_in_line = down == 0 || across == 0;
        (!is_mover, !is_in_line, down + across)
    };
    let alike = (0..departures.len()).filter(|&index| departures[index].piece.looks_like(arrived));
    let likeliest = alike.min_by_key(unlikeliness)?;
    Some(departures.remove(likeliest))
}
