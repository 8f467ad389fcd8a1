//! What to try with one piece in the search for a packing order, and how each choice ranks.
//!
//! A piece either leaves by an *exit*, which is a start that is no target and that no other piece
//! has used, or is *parked* on some other cell. The least rank is tried first.

use crate::finder::pushing::floor::{Cell, CellMap};
use crate::finder::pushing::hauls::Haul;
use crate::finder::pushing::style::{End, Style};

/// What is added to the rank of a piece's second exit, and to that of any parking.
const SECOND_EXIT_RANK: i32 = 500;
const PARKING_RANK: i32 = 1000;
/// A random number below this is added to the rank of an exit, so that attempts differ.
const EXIT_NOISE: u16 = 4;

/// Of the places to park one piece, only so many are tried.
const PARKING_PLACES: usize = 6;
/// What a parking place gains by being a start, and loses for each region that it adds. Each shove
/// of the haul gains 1, and so does each further cell that the walker can reach, up to a limit.
const START_BONUS: i32 = 100;
const REGION_PENALTY: i32 = 64;
const MAX_ROOM_BONUS: i32 = 32;

/// What happens to the piece with some index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// Only the walker is placed: at first, or by a jump.
    None,
    Leaves {
        piece: u8,
        exit: Cell,
    },
    Parks {
        piece: u8,
        at: Cell,
    },
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub rank: i32,
    pub change: Change,
    /// Where the walker then is.
    pub walker: Cell,
}

impl Choice {
    pub fn placing_walker(walker: Cell) -> Self {
        Self { rank: 0, change: Change::None, walker }
    }
}

/// The nearest and the farthest exit that the piece's `hauls` reach, in the order of the style.
pub fn exits(
    piece: u8,
    hauls: &[Haul],
    is_exit: impl Fn(Cell) -> bool,
    style: Style,
) -> Option<[Choice; 2]> {
    let mut to_exits = hauls.iter().filter(|haul| is_exit(haul.piece));
    let nearest = to_exits.next()?;
    let farthest = to_exits.next_back().unwrap_or(nearest);

    let noise = i32::from(style.noise(hauls[0].piece, 0) % EXIT_NOISE);
    let rank = match style.unpacks_first {
        End::Nearest => noise + i32::from(nearest.length),
        End::Farthest => noise - i32::from(nearest.length),
    };
    let [first, second] = match style.exit {
        End::Nearest => [nearest, farthest],
        End::Farthest => [farthest, nearest],
    };
    let leaving = |haul: &Haul, rank| {
        let change = Change::Leaves { piece, exit: haul.piece };
        Choice { rank, change, walker: haul.walker }
    };
    Some([leaving(first, rank), leaving(second, rank + SECOND_EXIT_RANK)])
}

/// The best places to park the piece. A good one is on a start or far away, and leaves the walker
/// much room.
pub fn parkings(piece: u8, hauls: &[Haul], is_start: &CellMap<bool>) -> Vec<Choice> {
    let Some((unmoved, hauls)) = hauls.split_first() else { return Vec::new() };
    let mut choices = Vec::with_capacity(hauls.len());
    for haul in hauls {
        let more_room = i32::from(haul.cut.room) - i32::from(unmoved.cut.room);
        let more_regions = i32::from(haul.cut.regions) - i32::from(unmoved.cut.regions);
        let start_bonus = if is_start[haul.piece] { START_BONUS } else { 0 };
        let bonus = start_bonus + more_room.min(MAX_ROOM_BONUS) + i32::from(haul.length);
        choices.push(Choice {
            rank: PARKING_RANK + REGION_PENALTY * more_regions - bonus,
            change: Change::Parks { piece, at: haul.piece },
            walker: haul.walker,
        });
    }
    choices.sort_by_key(|choice| choice.rank);
    choices.truncate(PARKING_PLACES);
    choices
}
