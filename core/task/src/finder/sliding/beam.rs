//! A beam search of one width, which brings the *wanted* tiles to their goal cells.
//!
//! A *layer* is the boards at one depth. It has `width` *places*. To go one move deeper, all
//! children of the layer are listed and sorted by their [disorder](super::disorder), a guess at
//! their distance from the goal. The best that have not been seen before take the places of the
//! next layer.
//!
//! Boards count as duplicates if they differ only in tiles that are not wanted. So the beam cannot
//! fill up with harmless shuffles of those, and is driven out of a local minimum.

use super::disorder::{Disorder, Weights};
use super::seen::SeenBoards;
use super::trail::{Link, Trail};
use super::tray::{MAX_SLIDES, Tray};

/// About how many links the trail holds for each place, just before it drops the needless ones.
const LINKS_PER_PLACE: usize = 16;
/// A beam gives up once its least disorder has not fallen for this many layers for each cell.
const PATIENCE_PER_CELL: usize = 2;

/// What is kept of a board besides its cells.
#[derive(Clone, Copy)]
struct Summary {
    hash: u64,
    disorder: u32,
    gap: u8,
    /// Where the gap was a move ago.
    last_gap: u8,
}

/// A board that may get a place in the next layer. Its cells are written only if it does.
#[derive(Clone, Copy, Default)]
struct Child {
    disorder: u32,
    parent: u32,
    /// Its index among the slides of the parent's gap.
    slide: u8,
}

#[derive(Default)]
struct Layer {
    summaries: Vec<Summary>,
    /// One board after another.
    cells: Vec<u8>,
}

pub struct Beam {
    pub tray: Tray,
    /// The cells whose tiles are wanted home.
    pub wanted: Vec<usize>,
    disorder: Disorder,
    width: usize,
    seen: SeenBoards,
    layer: Layer,
    /// The layer before, whose lists are used again for the next.
    spare_layer: Layer,
    children: Vec<Child>,
    sorted: Vec<Child>,
    trail: Trail,
    least_disorder: u32,
    /// The depth at which that was reached.
    last_gain: usize,
}

impl Beam {
    pub fn new(tray: Tray, wanted: Vec<usize>, weights: Weights, width: usize) -> Self {
        let seen = SeenBoards::new(&tray, &wanted, width);
        let disorder = Disorder::new(&tray, &wanted, weights);
        let gap = tray.gap_in(&tray.start) as u8;
        // Hashes are only compared with each other, so that of the start may be anything.
        let start =
            Summary { hash: u64::MAX, disorder: disorder.of(&tray.start), gap, last_gap: gap };
        Self {
            layer: Layer { summaries: vec![start], cells: tray.start.clone() },
            spare_layer: Layer::default(),
            tray,
            wanted,
            disorder,
            width,
            seen,
            children: Vec::new(),
            sorted: Vec::new(),
            trail: Trail::default(),
            least_disorder: start.disorder,
            last_gain: 0,
        }
    }

    /// About the most that a beam holds for each of its places.
    pub fn bytes_per_place(cell_count: usize) -> usize {
        let in_layers = 2 * (size_of::<Summary>() + cell_count);
        let in_children = 2 * MAX_SLIDES * size_of::<Child>();
        let in_trail = LINKS_PER_PLACE * size_of::<Link>();
        in_layers + in_children + in_trail + SeenBoards::BYTES_PER_PLACE
    }

    pub fn depth(&self) -> usize {
        self.trail.depth()
    }

    /// How many boards the last layer has.
    pub fn len(&self) -> usize {
        self.layer.summaries.len()
    }

    pub fn is_stuck(&self) -> bool {
        self.len() == 0
            || self.depth() - self.last_gain > PATIENCE_PER_CELL * self.tray.cell_count()
    }

    /// The best board of the last layer that has the wanted tiles home, and the way to it. `None`
    /// if no board has.
    pub fn arrival(&self) -> Option<(&[u8], Vec<u32>)> {
        let is_done =
            |board: &[u8]| self.wanted.iter().all(|&cell| board[cell] == self.tray.goal[cell]);
        let mut boards = self.layer.cells.chunks_exact(self.tray.cell_count()).enumerate();
        let (index, board) = boards.find(|(_, board)| is_done(board))?;
        Some((board, self.trail.operators(index)))
    }

    /// Goes one move deeper.
    pub fn advance(&mut self) {
        self.list_children();
        self.sort_children();
        self.keep_best_children();
        if let Some(best) = self.layer.summaries.first()
            && best.disorder < self.least_disorder
        {
            self.least_disorder = best.disorder;
            self.last_gain = self.depth();
        }
    }

    fn list_children(&mut self) {
        self.children.clear();
        let boards = self.layer.cells.chunks_exact(self.tray.cell_count());
        for ((summary, board), parent) in self.layer.summaries.iter().zip(boards).zip(0..) {
            let gap = usize::from(summary.gap);
            for (slide, index) in self.tray.slides[gap].iter().zip(0..) {
                if slide.from != summary.last_gap {
                    let disorder =
                        self.disorder.after(summary.disorder, board, slide.from.into(), gap);
                    self.children.push(Child { disorder, parent, slide: index });
                }
            }
        }
    }

    /// A counting sort by disorder, which leaves ties in order.
    fn sort_children(&mut self) {
        let disorders = self.children.iter().map(|child| child.disorder);
        let least = disorders.clone().min().unwrap_or(0);
        let most = disorders.max().unwrap_or(0);
        let bucket = |child: &Child| (child.disorder - least) as usize;
        // Where the next child of each bucket goes.
        let mut starts = vec![0_u32; (most - least) as usize + 2];
        for child in &self.children {
            starts[bucket(child) + 1] += 1;
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        self.sorted.resize(self.children.len(), Child::default());
        for &child in &self.children {
            let start = &mut starts[bucket(&child)];
            self.sorted[*start as usize] = child;
            *start += 1;
        }
    }

    /// Makes the next layer of the best children that have not been seen.
    fn keep_best_children(&mut self) {
        let cell_count = self.tray.cell_count();
        let mut next = std::mem::take(&mut self.spare_layer);
        next.summaries.clear();
        next.cells.clear();
        let mut links = Vec::with_capacity(self.width.min(self.sorted.len()));
        for &child in &self.sorted {
            let parent = self.layer.summaries[child.parent as usize];
            let board = &self.layer.cells[child.parent as usize * cell_count..][..cell_count];
            let gap = usize::from(parent.gap);
            let slide = self.tray.slides[gap][usize::from(child.slide)];
            let from = usize::from(slide.from);
            let hash = self.seen.hash_after(parent.hash, board[from], from, gap);
            if !self.seen.insert(hash) {
                continue;
            }

            let first = next.cells.len();
            next.cells.extend_from_slice(board);
            next.cells[first + gap] = board[from];
            next.cells[first + from] = self.tray.gap;
            let disorder = child.disorder;
            next.summaries.push(Summary { hash, disorder, gap: slide.from, last_gap: parent.gap });
            links.push(Link { parent: child.parent, operator: slide.operator });
            if links.len() == self.width {
                break;
            }
        }
        self.spare_layer = std::mem::replace(&mut self.layer, next);
        self.trail.push(links);
    }
}
