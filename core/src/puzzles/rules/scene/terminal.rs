//! A board in a terminal: a coloured patch of text for each cell.

use mice_draw::{Colour, Patch};
use mice_rules::syntax::{Board, EMPTY, Picture, WALL};

use super::illustration::Illustration;
use super::pieces::HOLE;
use super::skin::is_dark;
use super::walls::padded;

/// A terminal writes in black, so a dark ground is made paler.
fn legible(ground: Colour) -> Colour {
    if is_dark(ground) { ground.map(|channel| channel.midpoint(u8::MAX)) } else { ground }
}

impl Illustration<'_> {
    pub(super) fn terminal_rows(&self, board: &Board) -> Vec<Vec<Patch>> {
        let symbols = board.symbols();
        let floor = self.floor_colours(board);
        let label_widths =
            self.alphabet.iter().map(|&symbol| self.skin.label(symbol).chars().count());
        let widest = label_widths.max().unwrap_or(1);

        let mut rows = vec![Vec::new(); symbols.height()];
        for (cell, label) in self.cell_labels(board, &symbols).into_iter().enumerate() {
            let background = match board.pieces.cells[cell] {
                EMPTY | HOLE => floor[cell],
                piece => self.skin.colour(symbols.cells[cell]).or(Some(self.colour(piece))),
            };
            let background = if label.is_empty() { background } else { background.map(legible) };
            let text = padded(&label, widest, cell, board);
            rows[cell / symbols.width].push(Patch::new(text, background));
        }
        rows
    }

    /// The label of each cell in a terminal. A rigid piece has its label only once.
    fn cell_labels(&self, board: &Board, symbols: &Picture) -> Vec<String> {
        let mut labels = Vec::new();
        let mut labelled = Vec::new();
        for (&piece, &symbol) in board.pieces.cells.iter().zip(&symbols.cells) {
            if symbol == EMPTY || symbol == WALL || labelled.contains(&piece) {
                labels.push(String::new());
                continue;
            }
            labels.push(self.skin.label(symbol));
            if board.rules.is_rigid(piece) {
                labelled.push(piece);
            }
        }
        labels
    }
}
