//! The cells of an array, compared by value.
//!
//! Equal values can differ in their bytes: a true may be 1 or 255, a zero has a sign, and there are
//! many NaNs.

/// The bits of infinity in a float of two bytes.
const HALF_INFINITY: u64 = 0x7c00;
/// The key of every NaN.
const NAN_KEY: u64 = u64::MAX;

/// Which cells equal `wall`. Both are laid out as `format` says, in the letters of Python's
/// `struct`. `None` if no number has the size of `wall`.
pub fn walls(cells: &[u8], wall: &[u8], format: &str) -> Option<Vec<bool>> {
    let layout = Layout::of(format);
    match wall.len() {
        1 => Some(compare::<1>(cells, wall, layout)),
        2 => Some(compare::<2>(cells, wall, layout)),
        4 => Some(compare::<4>(cells, wall, layout)),
        8 => Some(compare::<8>(cells, wall, layout)),
        _ => None,
    }
}

/// Each kind has a loop of its own, which the compiler can then run on many cells at once.
fn compare<const SIZE: usize>(cells: &[u8], wall: &[u8], layout: Layout) -> Vec<bool> {
    let wall: &[u8; SIZE] = wall.try_into().expect("the size is that of the wall");
    let (cells, _) = cells.as_chunks::<SIZE>();
    match layout.kind {
        Kind::Integer => cells.iter().map(|cell| cell == wall).collect(),
        Kind::Bool => {
            let is_true = |cell: &[u8; SIZE]| *cell != [0; SIZE];
            cells.iter().map(|cell| is_true(cell) == is_true(wall)).collect()
        }
        Kind::Float { infinity } => {
            let key = |cell| float_key(layout.bits(cell), 8 * SIZE, infinity);
            let wall = key(wall);
            cells.iter().map(|cell| key(cell) == wall).collect()
        }
    }
}

/// A number that is the same for floats of equal value, and for all NaNs. They are `width` bits
/// wide.
#[inline]
fn float_key(bits: u64, width: usize, infinity: u64) -> u64 {
    let sign_bit = 1 << (width - 1);
    match bits & !sign_bit {
        0 => 0,
        magnitude if magnitude > infinity => NAN_KEY,
        _ => bits,
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Integer,
    Bool,
    /// With the bits of its infinity. Only a NaN has a greater magnitude.
    Float {
        infinity: u64,
    },
}

#[derive(Clone, Copy)]
struct Layout {
    kind: Kind,
    is_big_endian: bool,
}

impl Layout {
    fn of(format: &str) -> Self {
        let kind = match format.chars().last() {
            Some('?') => Kind::Bool,
            Some('e') => Kind::Float { infinity: HALF_INFINITY },
            Some('f') => Kind::Float { infinity: f32::INFINITY.to_bits().into() },
            Some('d') => Kind::Float { infinity: f64::INFINITY.to_bits() },
            _ => Kind::Integer,
        };
        let is_big_endian = match format.chars().next() {
            Some('>' | '!') => true,
            Some('<') => false,
            _ => cfg!(target_endian = "big"),
        };
        Self { kind, is_big_endian }
    }

    #[inline]
    fn bits<const SIZE: usize>(self, cell: &[u8; SIZE]) -> u64 {
        let mut bytes = [0; 8];
        bytes[..SIZE].copy_from_slice(cell);
        if self.is_big_endian {
            bytes[..SIZE].reverse();
        }
        u64::from_le_bytes(bytes)
    }
}
