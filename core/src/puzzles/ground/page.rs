//! A model on a page: a table of the tokens that each variable can show.

use mice_draw::Figure;
use mice_draw::page::{Drawing, Places, TokenKind};
use mice_task::Values;

use super::picture::Picture;

pub(super) fn places(picture: &impl Picture, domains: &[Values]) -> Places {
    // Indexed by a variable, and then by its value.
    let mut tokens = Vec::new();
    for (var, domain) in domains.iter().enumerate() {
        let greatest = domain.iter().max().unwrap_or(0);
        tokens.push(Vec::from_iter((0..=greatest).map(|value| picture.tokens(var, value))));
    }

    // Only the kinds that can be shown are drawn, and so they are numbered anew.
    let mut used: Vec<u16> = tokens.iter().flatten().flatten().map(|token| token.kind).collect();
    used.sort_unstable();
    used.dedup();
    for token in tokens.iter_mut().flatten().flatten() {
        token.kind = used.partition_point(|&kind| kind < token.kind) as u16;
    }
    let kinds = used.into_iter().map(|kind| TokenKind {
        figure: picture.figure(kind).markup(),
        name: picture.name(kind),
        amount: picture.amount_of(kind),
    });

    Places {
        stage: Drawing::new(&picture.stage(), &Figure::default()),
        manner: picture.manner(),
        places: picture.places(),
        kinds: kinds.collect(),
        tokens,
    }
}
