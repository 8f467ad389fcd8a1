//! A move as it was written, and the conventions that settle what it means.

use std::fmt::{self, Display};

use mice_task::Value;

use super::direction::Direction;
use super::settings::{Setting, Settings};

/// The number of the first peg or slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Base {
    Zero,
    #[default]
    One,
}

impl Base {
    pub fn given_in(settings: &Settings) -> Option<Self> {
        match settings.get(Setting::BASE)? {
            "0" => Some(Self::Zero),
            _ => Some(Self::One),
        }
    }

    /// The number of the place with this index.
    pub fn number(self, index: usize) -> usize {
        match self {
            Self::Zero => index,
            Self::One => index + 1,
        }
    }
}

/// What a bare direction moves, among sliding tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mover {
    #[default]
    Tile,
    Gap,
}

impl Mover {
    /// What people call the gap.
    pub const GAP_WORDS: [&str; 5] = ["blank", "gap", "empty", "hole", "space"];

    pub fn given_in(settings: &Settings) -> Option<Self> {
        match settings.get(Setting::DIRECTIONS)? {
            "gap" => Some(Self::Gap),
            _ => Some(Self::Tile),
        }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Tile => Self::Gap,
            Self::Gap => Self::Tile,
        }
    }
}

/// What differs between communities, and holds for a whole answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conventions {
    pub base: Base,
    pub mover: Mover,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WrittenMove {
    /// As the puzzle prints it, or in another form that `Notation::outcome` takes.
    Named(String),
    /// By a number alone, such as that of a tile.
    Numbered(u64),
    /// From one place to another, perhaps with the piece as `Move::piece` gives it.
    Shift { piece: Option<String>, from: WrittenPlace, to: WrittenPlace },
    /// Such as `left` or `gap left`. Unless it names the gap, the conventions say what moves.
    Direction { direction: Direction, of_the_gap: bool },
    /// A boat's passengers as the puzzle prints them, and the bank that they are said to go to.
    Crossing { name: String, to: Value },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WrittenPlace {
    /// Counted from the conventions' base.
    Number(u64),
    /// A capital. The first place is `A`.
    Letter(char),
}

impl WrittenPlace {
    /// As the puzzle's own moves count it.
    fn counted_from_one(self, base: Base) -> u64 {
        match (self, base) {
            (Self::Number(number), Base::One) => number,
            (Self::Number(number), Base::Zero) => number.saturating_add(1),
            (Self::Letter(letter), _) => u64::from(letter) - u64::from('A') + 1,
        }
    }
}

impl WrittenMove {
    /// The move in the puzzle's own notation.
    pub fn name(&self, conventions: Conventions) -> String {
        match *self {
            Self::Named(ref name) | Self::Crossing { ref name, .. } => name.clone(),
            Self::Numbered(number) => number.to_string(),
            Self::Shift { from, to, .. } => {
                let from = from.counted_from_one(conventions.base);
                let to = to.counted_from_one(conventions.base);
                format!("{from}-{to}")
            }
            Self::Direction { direction, of_the_gap } => {
                // A tile goes the opposite way to the gap.
                let is_opposite = of_the_gap || conventions.mover == Mover::Gap;
                let of_the_tile = if is_opposite { direction.opposite() } else { direction };
                of_the_tile.name().to_owned()
            }
        }
    }

    /// The piece that is said to move, where the move's name does not show it.
    pub fn piece(&self) -> Option<&str> {
        match self {
            Self::Shift { piece, .. } => piece.as_deref(),
            _ => None,
        }
    }

    pub fn names_place_zero(&self) -> bool {
        const ZERO: WrittenPlace = WrittenPlace::Number(0);
        matches!(self, Self::Shift { from: ZERO, .. } | Self::Shift { to: ZERO, .. })
    }

    pub fn is_bare_direction(&self) -> bool {
        matches!(self, Self::Direction { of_the_gap: false, .. })
    }
}

impl Display for WrittenPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Letter(letter) => letter.fmt(f),
        }
    }
}

/// In the writer's own numbers and directions.
impl Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Named(ref name) | Self::Crossing { ref name, .. } => f.write_str(name),
            Self::Numbered(number) => number.fmt(f),
            Self::Shift { from, to, .. } => write!(f, "{from}-{to}"),
            Self::Direction { direction, of_the_gap } => {
                let subject = if of_the_gap { "gap " } else { "" };
                write!(f, "{subject}{}", direction.name())
            }
        }
    }
}
