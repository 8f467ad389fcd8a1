//! A canonical text for a position whose rows may be reordered, and whose labels may be renamed.
//!
//! It is the least text that any order and any naming give. With the labels `a` and `b`, the rows
//! `ba`, `bb` and the rows `aa`, `ab` both give `aaab`.
//!
//! For one order of the rows, the best naming gives each label, when first met, the first name
//! that is still free. The order is built greedily, a row at a time. Rows that tie may name the
//! labels differently, so all the ties are kept until a later row decides.

/// Past this many ties, the others are dropped. Two positions that are alike may then get different
/// texts, but two that differ never get the same.
const MAX_TIES: usize = 64;

/// An order of the rows, of which only the first few are chosen.
#[derive(Clone)]
struct Prefix<'a> {
    /// Sorted, so that equal rows are neighbours.
    rows_left: Vec<&'a [char]>,
    /// For each set of labels, those that have been met, in order.
    met: Vec<Vec<char>>,
}

impl Prefix<'_> {
    /// Takes one of the rows that are left, and gives it with its labels renamed.
    fn take(&mut self, index: usize, sets: &[Vec<char>]) -> Vec<char> {
        let mut row = self.rows_left.remove(index).to_vec();
        for symbol in &mut row {
            let Some(set) = sets.iter().position(|set| set.contains(symbol)) else { continue };
            let met = &mut self.met[set];
            let rank = met.iter().position(|label| label == symbol).unwrap_or(met.len());
            if rank == met.len() {
                met.push(*symbol);
            }
            *symbol = sets[set][rank];
        }
        row
    }

    /// The index of each row that is left, without those that repeat the row before.
    fn distinct_rows(&self) -> impl Iterator<Item = usize> {
        let rows = &self.rows_left;
        (0..rows.len()).filter(|&index| index == 0 || rows[index] != rows[index - 1])
    }
}

/// Gives the least row that can follow any of the `ties`, and replaces those by the longer prefixes
/// that end in it. `None` once no row is left.
fn take_least_row(ties: &mut Vec<Prefix<'_>>, sets: &[Vec<char>]) -> Option<Vec<char>> {
    let mut least: Option<Vec<char>> = None;
    let prefixes = std::mem::take(ties);
    for prefix in &prefixes {
        for index in prefix.distinct_rows() {
            let mut longer = prefix.clone();
            let row = longer.take(index, sets);
            if least.as_ref().is_none_or(|least| row < *least) {
                *ties = vec![longer];
                least = Some(row);
            } else if least == Some(row) && ties.len() < MAX_TIES {
                ties.push(longer);
            }
        }
    }
    least
}

/// The least text that these rows give in any order, where the labels within each of the `sets` may
/// change places.
pub(super) fn least_spelling(mut rows: Vec<&[char]>, sets: &[Vec<char>]) -> String {
    rows.sort_unstable();
    let mut ties = vec![Prefix { rows_left: rows, met: vec![Vec::new(); sets.len()] }];
    let mut text = String::new();
    while let Some(row) = take_least_row(&mut ties, sets) {
        text.extend(row);
    }
    text
}
