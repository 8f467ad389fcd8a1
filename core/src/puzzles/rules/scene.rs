//! A rule file's board, as tiles that show their symbols.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{Board, Picture};
use crate::draw::{Animation, Scene, escaped, put, tint};

const TILE: usize = 40;

pub(super) fn scene(start: &Picture, animation: &Animation<'_>) -> Scene {
    let (width, height) = (start.width, start.height());
    // For each cell and symbol, the states in which it is there.
    let mut appearances = BTreeMap::<(usize, char), Vec<usize>>::new();
    for (index, board) in animation.states.iter().filter_map(|state| state.downcast_ref::<Board>()).enumerate() {
        board
            .symbols()
            .cells
            .into_iter()
            .enumerate()
            .for_each(|place| appearances.entry(place).or_default().push(index));
    }
    let symbols: BTreeSet<_> = appearances.keys().map(|&(_, symbol)| symbol).collect();
    let mut markup =
        format!(r##"<rect width="{}" height="{}" rx="4" fill="#f1f1f1" stroke="#999"/>"##, width * TILE, height * TILE);
    for (&(cell, symbol), shown) in appearances.iter().filter(|((_, symbol), _)| !matches!(symbol, '_' | '.')) {
        let (x, y) = (cell % width * TILE, cell / width * TILE);
        let fill = if symbol == '#' { "#555".into() } else { tint(symbols.range(..symbol).count()) };
        let mut tile = format!(
            r##"<rect x="{}" y="{}" width="{2}" height="{2}" rx="6" fill="{fill}" stroke="#444"/>"##,
            x + 2,
            y + 2,
            TILE - 4
        );
        if symbol != '#' {
            let symbol = escaped(&symbol.to_string());
            put!(
                tile,
                r#"<text x="{}" y="{}" text-anchor="middle" font-family="monospace" font-size="20">{symbol}</text>"#,
                x + TILE / 2,
                y + 27
            );
        }
        put!(markup, "{}", animation.appearing(shown, &tile));
    }
    Scene { markup, width: (width * TILE) as f64, height: (height * TILE) as f64 }
}
