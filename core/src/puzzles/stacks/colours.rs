//! The colours of the pieces in a rack. No two share one, as long as there are enough.

use mice_draw::Colour;
use mice_task::Value;

use super::rack::Rack;

/// A piece that has one of these names, or its first letter, gets that colour.
const COLOURS: [(&str, Colour); 16] = [
    ("red", [0xef, 0x6a, 0x62]),
    ("green", [0x62, 0xbf, 0x6e]),
    ("blue", [0x66, 0x9d, 0xf0]),
    ("yellow", [0xf5, 0xd9, 0x4f]),
    ("orange", [0xf7, 0xa2, 0x45]),
    ("purple", [0xb0, 0x85, 0xe0]),
    ("cyan", [0x6f, 0xdb, 0xe3]),
    ("magenta", [0xe6, 0x6f, 0xcd]),
    ("lime", [0xbf, 0xe8, 0x62]),
    ("teal", [0x43, 0xa8, 0x9e]),
    ("white", [0xfa, 0xf7, 0xee]),
    ("silver", [0xc9, 0xce, 0xd4]),
    ("pink", [0xf9, 0xbd, 0xd0]),
    ("brown", [0xb5, 0x88, 0x60]),
    ("grey", [0x98, 0x9c, 0xa3]),
    ("olive", [0xa8, 0xa8, 0x4c]),
];

/// The index in [`COLOURS`] that a name asks for. Of several words, as in "light blue", the last
/// names the colour. A single letter is the first colour that begins with it.
fn named_colour(name: &str) -> Option<usize> {
    let word = name.rsplit(' ').next()?.to_lowercase().replace("gray", "grey");
    COLOURS.iter().position(|(known, _)| *known == word || known[..1] == word)
}

/// For each of the rack's names, the colour that it asks for, unless an earlier one has taken that.
fn claimed_colours(rack: &Rack) -> Vec<Option<usize>> {
    let mut claimed = Vec::new();
    for name in &rack.names {
        let colour = named_colour(name);
        claimed.push(if claimed.contains(&colour) { None } else { colour });
    }
    claimed
}

/// The colour that a piece has claimed. The pieces without one take the spare colours in turn.
pub(super) fn colour_of(rack: &Rack, piece: Value) -> Colour {
    let claimed = claimed_colours(rack);
    // The value 0 is no piece, and has no name.
    let index = usize::from(piece) - 1;
    if let Some(own) = claimed[index] {
        let (_, colour) = COLOURS[own];
        return colour;
    }

    let mut spare: Vec<usize> =
        (0..COLOURS.len()).filter(|&colour| !claimed.contains(&Some(colour))).collect();
    if spare.is_empty() {
        spare.extend(0..COLOURS.len());
    }
    let turn = claimed[..index].iter().filter(|colour| colour.is_none()).count();
    let (_, colour) = COLOURS[spare[turn % spare.len()]];
    colour
}

/// Such as `red`, if the piece has the colour that its name asks for.
pub(super) fn colour_word(rack: &Rack, piece: Value) -> Option<&'static str> {
    let (word, colour) = COLOURS[named_colour(rack.piece_name(piece))?];
    (colour == colour_of(rack, piece)).then_some(word)
}
