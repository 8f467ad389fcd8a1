//! The moves of a rule file as pictures and captions, for a player who has not read the file.

use mice_draw::Figure;
use mice_draw::page::{Drawing, Explanation};
use mice_draw::theme::INK;
use mice_rules::syntax::{ANY, DIRECTIONS, Motion, Picture, Repeat, Rewrite, Rule, RuleSet};
use mice_search::text::{printable, shortened};

use super::goal::bare_floor;
use super::illustration::Illustration;
use super::skin::CELL;

const MAX_RULES: usize = 16;
/// A rule with more cells gets only its caption.
const MAX_CELLS: usize = 36;
const MAX_CAPTION_LEN: usize = 200;

fn explanation(caption: &str, picture: Option<Drawing>) -> Explanation {
    Explanation { caption: printable(&shortened(caption, MAX_CAPTION_LEN)).into(), picture }
}

fn caption(rule: &Rule) -> String {
    let mut parts = vec![rule.name.clone()];
    match (&rule.motion, &rule.turns[..]) {
        (Motion::Piece { along: true, .. }, _) => parts.push("along its own line".to_owned()),
        // A pattern that is never turned shows its own direction.
        (Motion::Pattern(..), [0]) => {}
        (_, [_, _, _, _]) => parts.push("in any direction".to_owned()),
        (_, turns) => {
            parts.push(Vec::from_iter(turns.iter().map(|&turn| DIRECTIONS[turn])).join(" or "));
        }
    }
    match rule.repeat {
        Repeat::Once => {}
        Repeat::Any => parts.push("as far as you like".to_owned()),
        Repeat::End => parts.push("as far as it goes".to_owned()),
        Repeat::Path => parts.push("on and round corners as one move".to_owned()),
    }
    if rule.cost != 1 {
        parts.push(format!("at a cost of {}", rule.cost));
    }
    let is_limited = |rewrite: &Rewrite| {
        rewrite.parts.iter().any(|part| part.on.is_some() || part.unless.is_some())
    };
    if rule.rewrite().is_some_and(is_limited) {
        parts.push("only in some places".to_owned());
    }
    parts.join(", ")
}

/// What the letters of classes and cycles stand for.
fn letter_explanations(rules: &RuleSet) -> Vec<Explanation> {
    let spelt = |members: &[char]| Vec::from_iter(members.iter().map(char::to_string)).join(" ");
    let mut list = Vec::new();
    for (&letter, members) in &rules.classes {
        if rules.rewrites().any(|rewrite| rewrite.mentions(letter)) {
            list.push(explanation(&format!("{letter} is any of {}", spelt(members)), None));
        }
    }
    for (&letter, members) in &rules.cycles {
        list.push(explanation(&format!("{letter} is the next of {}", spelt(members)), None));
    }
    list
}

impl Illustration<'_> {
    /// A classic has none, since its rules fit in a sentence.
    pub(super) fn explanations(&self) -> Vec<Explanation> {
        let rules = self.definition.rules();
        let mut list = Vec::new();
        if rules.dialect.is_some() {
            return list;
        }
        for rule in rules.moves.iter().take(MAX_RULES) {
            let picture = rule.rewrite().and_then(|rewrite| self.rewrite_drawing(rewrite));
            list.push(explanation(&caption(rule), picture));
        }
        for forced in rules.forced().take(MAX_RULES) {
            let picture = self.rewrite_drawing(&forced.rewrite);
            list.push(explanation("may follow a move by itself", picture));
        }
        for forbidden in rules.never.iter().take(MAX_RULES) {
            let picture = &forbidden.picture;
            let drawing = Drawing::new(&bare_floor(picture), &self.pieces_in(picture));
            list.push(explanation("is never allowed", Some(drawing)));
        }
        list.extend(letter_explanations(rules));
        list
    }

    /// What a rewrite finds, an arrow, and what it leaves. Its places stand one below another.
    fn rewrite_drawing(&self, rewrite: &Rewrite) -> Option<Drawing> {
        if rewrite.changes().count() > MAX_CELLS {
            return None;
        }
        let mut scenery = Figure::default();
        let mut pieces = Figure::default();
        let mut top = 0.0;
        for part in &rewrite.parts {
            let pairs = part.from.cells.iter().zip(&part.to.cells);
            let cells =
                pairs.map(|(&found, &written)| if written == ANY { found } else { written });
            let after = Picture { width: part.to.width, cells: cells.collect() };
            let width = after.width as f64 * CELL;
            let height = after.height() as f64 * CELL;
            for (picture, left) in [(&part.from, 0.0), (&after, width + CELL)] {
                scenery.add(&bare_floor(picture), (left, top), 1.0);
                pieces.add(&self.pieces_in(picture), (left, top), 1.0);
            }
            scenery.label("→", (width + CELL / 2.0, top + height / 2.0), 24.0, INK);
            top += height + CELL / 4.0;
        }
        Some(Drawing::new(&scenery, &pieces))
    }
}
