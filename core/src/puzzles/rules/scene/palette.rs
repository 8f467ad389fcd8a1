//! The colours of symbols that were given none.

use std::collections::BTreeMap;

use mice_draw::Colour;
use mice_rules::syntax::{EMPTY, WALL};

use super::pieces::HOLE;

pub(super) const RED: Colour = [255, 95, 95];
const YELLOW: Colour = [255, 215, 95];
const BLUE: Colour = [135, 175, 255];
const GREEN: Colour = [135, 215, 135];

/// All are among a terminal's 256 colours. Red is left out, as it has a meaning.
#[rustfmt::skip]
const PALETTE: [Colour; 16] = [
    [255, 215, 135], BLUE, GREEN, [215, 175, 255],
    [255, 175, 95], [135, 215, 215], [215, 215, 95], [255, 175, 215],
    [175, 175, 215], [175, 255, 175], [215, 175, 135], [95, 215, 255],
    [175, 175, 135], [215, 135, 215], [95, 175, 175], [175, 215, 255],
];

/// A letter that stands for a colour.
struct Initial {
    letter: char,
    colour: Colour,
    /// The colours of the palette that could be taken for it.
    lookalikes: &'static [Colour],
}

const INITIALS: [Initial; 4] = [
    Initial { letter: 'R', colour: RED, lookalikes: &[] },
    Initial { letter: 'G', colour: GREEN, lookalikes: &[GREEN, PALETTE[9]] },
    Initial { letter: 'B', colour: BLUE, lookalikes: &[BLUE, PALETTE[11], PALETTE[15]] },
    Initial { letter: 'Y', colour: YELLOW, lookalikes: &[PALETTE[0], PALETTE[6]] },
];

/// A colour for each symbol of an alphabet.
pub(super) struct Palette(BTreeMap<char, Colour>);

fn is_drawn(symbol: &char) -> bool {
    ![EMPTY, WALL, HOLE].contains(symbol)
}

impl Palette {
    /// Each symbol gets the next colour, whatever it is.
    pub fn in_order(alphabet: &[char]) -> Self {
        let symbols = alphabet.iter().copied().filter(is_drawn);
        Self(symbols.zip(PALETTE.into_iter().cycle()).collect())
    }

    /// `R`, `G`, `B` and `Y` get their own colours, and a key `a` shares that of its door `A`.
    pub fn by_letter(alphabet: &[char]) -> Self {
        let capitals =
            || alphabet.iter().filter(|symbol| is_drawn(symbol)).map(char::to_ascii_uppercase);
        let mut by_capital = BTreeMap::new();
        let mut spare = PALETTE.to_vec();
        for initial in &INITIALS {
            if capitals().any(|capital| capital == initial.letter) {
                by_capital.insert(initial.letter, initial.colour);
                spare.retain(|colour| !initial.lookalikes.contains(colour));
            }
        }

        let mut colours = BTreeMap::new();
        let mut spare = spare.into_iter().cycle();
        for &symbol in alphabet.iter().filter(|symbol| is_drawn(symbol)) {
            let next_spare = || spare.next().expect("some colours are like no initial");
            let colour = by_capital.entry(symbol.to_ascii_uppercase()).or_insert_with(next_spare);
            colours.insert(symbol, *colour);
        }
        Self(colours)
    }

    /// A letter that is not in the alphabet, such as a class in a goal, is pale grey.
    pub fn colour(&self, symbol: char) -> Colour {
        self.0.get(&symbol).copied().unwrap_or([208; 3])
    }
}
