//! Which symbols each cell can ever hold. The sets may be too large, but are never too small.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::placement::Placement;
use crate::model::{Error, Result};
use crate::puzzles::bits::Bits;
use crate::puzzles::rules::syntax::{ANY, Definition, Variant};
use crate::text::grouped;

/// A set of symbols, by their indices in the alphabet.
pub(crate) type Symbols = u128;

const MAX_SYMBOLS: usize = Symbols::BITS as usize;
/// The cells of all patterns, counted at every spot where they fit.
const MAX_PATTERN_CELLS: usize = 2_000_000;

pub(crate) struct Domains {
    /// Every symbol that the start holds or a rule writes, in order.
    pub alphabet: Vec<char>,
    pub classes: BTreeMap<char, Symbols>,
    pub cells: Vec<Symbols>,
    pub width: usize,
}

impl Domains {
    pub fn new(definition: &Definition, variants: &[Variant]) -> Result<Self> {
        let written = definition.rules.iter().flat_map(|rule| &rule.to.cells);
        let symbols = definition
            .start
            .cells
            .iter()
            .chain(written)
            .filter(|&letter| *letter != ANY && !definition.classes.contains_key(letter));
        let alphabet = Vec::from_iter(symbols.copied().collect::<BTreeSet<_>>());
        if alphabet.len() > MAX_SYMBOLS {
            return Err(Error::limit(
                format_args!("the board and the rules use {} symbols", alphabet.len()),
                MAX_SYMBOLS,
            ));
        }
        let mut domains = Self { alphabet, classes: BTreeMap::new(), cells: Vec::new(), width: definition.start.width };
        let members = |letters: &[char]| letters.iter().fold(0, |set, &letter| set | domains.symbols(letter));
        domains.classes = definition.classes.iter().map(|(&letter, letters)| (letter, members(letters))).collect();
        domains.cells = definition.start.cells.iter().map(|&letter| domains.symbols(letter)).collect();
        let mut pattern_cells = 0;
        for variant in variants {
            pattern_cells += domains.corners(variant).count() * variant.from.cells.len();
            if pattern_cells > MAX_PATTERN_CELLS {
                let limit = format_args!("{} pattern cells over all sites and directions", grouped(MAX_PATTERN_CELLS));
                return Err(Error::limit("too many rules for a board of this size", limit)
                    .within(definition.rules[variant.rule].place));
            }
        }
        domains.spread(variants);
        Ok(domains)
    }

    /// The symbols that a letter of a pattern matches.
    pub fn symbols(&self, letter: char) -> Symbols {
        match self.classes.get(&letter) {
            Some(&members) => members,
            None if letter == ANY => Symbols::MAX,
            None => self.alphabet.binary_search(&letter).map_or(0, |index| 1 << index),
        }
    }

    pub fn symbol(&self, set: Symbols) -> char {
        self.alphabet[set.first_from(0).unwrap_or(0) as usize]
    }

    /// The cells at which the variant's top left corner can lie, in reading order.
    pub fn corners(&self, variant: &Variant) -> impl Iterator<Item = usize> + use<> {
        let (width, height) = (self.width, self.cells.len() / self.width);
        let (rows, columns) =
            ((height + 1).saturating_sub(variant.from.height()), (width + 1).saturating_sub(variant.from.width));
        (0..rows).flat_map(move |row| row * width..row * width + columns)
    }

    /// Applies every rule that could match, until no cell gains a symbol.
    fn spread(&mut self, variants: &[Variant]) {
        let sites: Vec<_> =
            variants.iter().flat_map(|variant| self.corners(variant).map(move |corner| (variant, corner))).collect();
        let mut readers = vec![Vec::new(); self.cells.len()];
        for (index, &(variant, corner)) in sites.iter().enumerate() {
            for cell in (0..variant.from.cells.len()).filter(|&cell| variant.from.cells[cell] != ANY) {
                readers[self.cell_at(variant, corner, cell)].push(index as u32);
            }
        }
        let (mut due, mut is_due) = (VecDeque::from_iter(0..sites.len() as u32), vec![true; sites.len()]);
        while let Some(index) = due.pop_front() {
            is_due[index as usize] = false;
            let (variant, corner) = sites[index as usize];
            let Some(placement) = Placement::new(variant, corner, self) else { continue };
            for rule in &placement.cells {
                let (cell, written) = (rule.cell as usize, placement.symbols(rule.after));
                if written & !self.cells[cell] != 0 {
                    self.cells[cell] |= written;
                    due.extend(
                        readers[cell].iter().filter(|&&reader| !std::mem::replace(&mut is_due[reader as usize], true)),
                    );
                }
            }
        }
    }

    /// The board's cell under a pattern's cell.
    pub fn cell_at(&self, variant: &Variant, corner: usize, cell: usize) -> usize {
        corner + cell / variant.from.width * self.width + cell % variant.from.width
    }
}
