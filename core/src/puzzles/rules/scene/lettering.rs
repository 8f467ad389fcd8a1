//! The skin of a rule file: what its `look` says, the usual picture of a symbol such as `@`, or
//! else a letter on a tile.

use mice_draw::theme::{FAINT_INK, INK, STONE, TARGET_FLOOR};
use mice_draw::{Colour, Figure};
use mice_rules::syntax::{EMPTY, Look, RuleSet, WALL};

use super::figures::{OVERALLS, WOOD, crate_of_wood, peg, ring, ripples, walker};
use super::skin::{Body, Skin, cell_rect};

const EMOJI_HEIGHT: f64 = 28.0;

fn emoji(rules: &RuleSet, symbol: char) -> Option<&str> {
    match rules.looks.get(&symbol)? {
        Look::Emoji(emoji) => Some(emoji),
        Look::Colour(_) => None,
    }
}

/// Whether a symbol is drawn as the thing that it usually stands for. An `o` in a class may be one
/// letter among others.
fn is_usual(rules: &RuleSet, symbol: char) -> bool {
    match symbol {
        '@' | '$' => !rules.looks.contains_key(&symbol),
        'o' => {
            emoji(rules, symbol).is_none()
                && !rules.classes.values().any(|members| members.contains(&symbol))
        }
        _ => false,
    }
}

impl Skin for RuleSet {
    fn name(&self, symbol: char) -> String {
        match symbol {
            '@' if is_usual(self, symbol) => "the walker".to_owned(),
            '$' if is_usual(self, symbol) => "the crate".to_owned(),
            'o' if is_usual(self, symbol) => "the round piece".to_owned(),
            _ => emoji(self, symbol).map_or_else(|| symbol.into(), str::to_owned),
        }
    }

    fn colour(&self, symbol: char) -> Option<Colour> {
        match (self.looks.get(&symbol), symbol) {
            (Some(Look::Colour(colour)), _) => Some(*colour),
            (None, '@') => Some(OVERALLS),
            (None, '$') => Some(WOOD),
            _ => None,
        }
    }

    fn floor_colour(&self, mark: char) -> Option<Colour> {
        self.looks.get(&mark).and(self.colour(mark))
    }

    fn piece(&self, body: &Body<'_>) -> Figure {
        let symbol = body.symbol;
        if body.cells.len() == 1 && is_usual(self, symbol) {
            return match symbol {
                '@' => walker(),
                '$' => crate_of_wood(),
                _ => peg(body.colour),
            };
        }
        let mut figure = body.outlined(7.0);
        let letter = self.label(symbol);
        match self.looks.get(&symbol) {
            None => body.labelled(figure, &letter),
            Some(Look::Colour(_)) => figure,
            Some(Look::Emoji(emoji)) => {
                figure.label_or(emoji, &letter, body.face(), 0.8 * EMOJI_HEIGHT, INK);
                figure
            }
        }
    }

    fn wall(&self) -> Figure {
        let mut figure = Figure::default();
        let square = cell_rect((0, 0));
        // Walls overlap a little, or seams would show between them.
        figure.slab(square.inset(-0.3), 0.0, self.colour(WALL).unwrap_or(STONE));
        if let Some(emoji) = emoji(self, WALL) {
            figure.label_or(emoji, "", square.centre(), EMOJI_HEIGHT, INK);
        }
        figure
    }

    fn mark(&self, mark: char, wanted: Option<Colour>) -> Figure {
        let mut figure = Figure::default();
        let centre = cell_rect((0, 0)).centre();
        let letter = if mark == EMPTY { String::new() } else { mark.into() };
        match (self.looks.get(&mark), wanted) {
            (Some(Look::Emoji(emoji)), _) => {
                figure.label_or(emoji, &letter, centre, EMOJI_HEIGHT, FAINT_INK);
            }
            (_, Some(colour)) => {
                return ring(mark, colour, self.floor_colour(mark).unwrap_or(TARGET_FLOOR));
            }
            (Some(Look::Colour(_)), None) => {}
            (None, None) if mark == '~' => return ripples(),
            (None, None) => {
                figure.label(&letter, centre, 20.0, FAINT_INK);
            }
        }
        figure
    }
}
