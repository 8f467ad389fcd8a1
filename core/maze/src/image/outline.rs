//! Finds the rectangle that one tone draws as an outer wall, apart from any margin and caption.
//!
//! Empty rows cut the image into *bands*, such as a caption and the maze, and empty columns cut
//! those again. A *span* is one band, or a few in a row. A span of rows and one of columns make a
//! *block*, which is tested for a wall along its edge. The tests use *shares*: the part of a side
//! or of an area that has the tone.

use std::cmp::Reverse;
use std::ops::Range;

use super::canvas::Canvas;
use super::class::{Class, Tone};
use crate::border::Rect;

/// The most openings that are taken for doors, and not for the gaps between separate walls.
pub(super) const FEW_GAPS: usize = 4;
/// The most bands that are joined into one span, short of all.
const MAX_BANDS_JOINED: usize = 3;
/// Of the spans of so many bands, only the longest are tried.
const MAX_SPANS_TRIED: usize = 6;
/// A side with at most this share of the tone is no wall.
const SPARSE: f32 = 0.34;
/// The least share of the tone along the sides of an outline, and the most within it.
const MIN_SIDE_SHARE: f32 = 0.7;
const MAX_AREA_SHARE: f32 = 0.9;
/// The same for an outline that must stand out from other shapes of its tone.
const CLOSED_SIDE_SHARE: f32 = 0.8;
const HOLLOW_AREA_SHARE: f32 = 0.75;
/// In pixels: a room between two walls, and two rooms between three.
const MIN_SIDE: usize = 3;
const MIN_HOLLOW_SIDE: usize = 5;

/// The stretches of lines that hold the tone, between lines that do not.
fn bands(is_used: &[bool]) -> Vec<Range<usize>> {
    let mut bands = Vec::new();
    let mut start = 0;
    for run in is_used.chunk_by(|before, after| before == after) {
        if run[0] {
            bands.push(start..start + run.len());
        }
        start += run.len();
    }
    bands
}

/// Rows or columns that a maze could take up.
struct Span {
    lines: Range<usize>,
    is_one_band: bool,
}

impl Span {
    fn over(bands: &[Range<usize>]) -> Self {
        Self { lines: bands[0].start..bands[bands.len() - 1].end, is_one_band: bands.len() == 1 }
    }
}

/// The spans that are worth trying. A straight corridor between two doors cuts a maze into two
/// bands, so neighbouring ones are joined too.
fn spans(bands: &[Range<usize>]) -> Vec<Span> {
    let mut spans = Vec::new();
    for joined in 1..=MAX_BANDS_JOINED {
        let mut candidates: Vec<_> = bands.windows(joined).map(Span::over).collect();
        candidates.sort_by_key(|span| Reverse(span.lines.len()));
        spans.extend(candidates.into_iter().take(MAX_SPANS_TRIED));
    }
    if bands.len() > MAX_BANDS_JOINED {
        spans.push(Span::over(bands));
    }
    spans
}

/// The top, bottom, left and right edges.
fn sides(Rect { rows, columns }: &Rect) -> [Rect; 4] {
    let across = |row: usize| Rect { rows: row..row + 1, columns: columns.clone() };
    let down = |column: usize| Rect { rows: rows.clone(), columns: column..column + 1 };
    [across(rows.start), across(rows.end - 1), down(columns.start), down(columns.end - 1)]
}

/// A search for the outlines that one tone draws.
struct Search<'a> {
    canvas: &'a Canvas,
    tone: Tone,
}

impl Search<'_> {
    /// The part of a rectangle that has the tone, from 0 to 1.
    fn share(&self, rect: &Rect) -> f32 {
        self.canvas.count(rect, self.tone) as f32 / rect.area() as f32
    }

    fn side_shares(&self, rect: &Rect) -> [f32; 4] {
        sides(rect).map(|side| self.share(&side))
    }

    fn mean_side_share(&self, rect: &Rect) -> f32 {
        self.side_shares(rect).iter().sum::<f32>() / 4.0
    }

    fn row_bands(&self) -> Vec<Range<usize>> {
        let has_tone = |row: &[Class]| row.iter().any(|&class| class.tone() == self.tone);
        let is_used: Vec<_> = self.canvas.rows(&self.canvas.whole()).map(has_tone).collect();
        bands(&is_used)
    }

    fn column_bands(&self, rows: &Range<usize>) -> Vec<Range<usize>> {
        let strip = Rect { rows: rows.clone(), columns: 0..self.canvas.width };
        let mut is_used = vec![false; self.canvas.width];
        for row in self.canvas.rows(&strip) {
            for (is_used, &class) in is_used.iter_mut().zip(row) {
                *is_used |= class.tone() == self.tone;
            }
        }
        bands(&is_used)
    }

    /// Moves each side inwards while the tone has at most this share of it. `None` if too little is
    /// left.
    fn trimmed(&self, mut rect: Rect, share: f32) -> Option<Rect> {
        while rect.rows.len().min(rect.columns.len()) >= MIN_SIDE {
            let [top, bottom, left, right] = sides(&rect);
            if self.share(&top) <= share {
                rect.rows.start += 1;
            } else if self.share(&bottom) <= share {
                rect.rows.end -= 1;
            } else if self.share(&left) <= share {
                rect.columns.start += 1;
            } else if self.share(&right) <= share {
                rect.columns.end -= 1;
            } else {
                return Some(rect);
            }
        }
        None
    }

    /// Whether the tone runs round most of the edge, and leaves room for floor inside.
    fn is_outline(&self, rect: &Rect) -> bool {
        self.side_shares(rect).iter().all(|&share| share > SPARSE)
            && self.mean_side_share(rect) >= MIN_SIDE_SHARE
            && self.share(rect) <= MAX_AREA_SHARE
    }

    /// Whether an outline is the maze, and not one obstacle in a field or a letter. It must
    /// hold `all` the image's pixels of the tone, or be plainly a maze and hold an eighth of them.
    fn stands_out(&self, outline: &Rect, all: usize) -> bool {
        let own = self.canvas.count(outline, self.tone);
        let is_closed = self.mean_side_share(outline) >= CLOSED_SIDE_SHARE;
        let is_hollow = outline.rows.len().min(outline.columns.len()) >= MIN_HOLLOW_SIDE
            && self.share(outline) <= HOLLOW_AREA_SHARE;
        own == all || (8 * own >= all && is_closed && is_hollow)
    }

    fn touches_edge(&self, Rect { rows, columns }: &Rect) -> bool {
        rows.start == 0
            || columns.start == 0
            || rows.end == self.canvas.height
            || columns.end == self.canvas.width
    }

    /// The outline within a block that has nothing of the tone round it.
    fn outline_in(&self, rows: &Span, columns: &Span) -> Option<Rect> {
        let is_one_piece = rows.is_one_band && columns.is_one_band;
        let block = Rect { rows: rows.lines.clone(), columns: columns.lines.clone() };
        let block = self.trimmed(block, 0.0)?;
        let has_corners =
            block.corners().into_iter().all(|corner| self.canvas.has_tone(corner, self.tone));
        if (is_one_piece || has_corners) && self.is_outline(&block) {
            return Some(block);
        }

        // An arrow or a label may touch the wall from outside, and is trimmed off. But at the
        // image's edge, such stubs are inner walls.
        if !is_one_piece || self.touches_edge(&block) {
            return None;
        }
        let core = self.trimmed(block, SPARSE)?;
        let gaps = core.gaps(|point| !self.canvas.has_tone(point, self.tone));
        (self.is_outline(&core) && gaps.len() <= FEW_GAPS).then_some(core)
    }
}

/// The largest outline that a tone draws.
pub(super) fn find(canvas: &Canvas, tone: Tone) -> Option<Rect> {
    let search = Search { canvas, tone };
    let mut outlines = Vec::new();
    for rows in spans(&search.row_bands()) {
        for columns in spans(&search.column_bands(&rows.lines)) {
            outlines.extend(search.outline_in(&rows, &columns));
        }
    }
    let all = canvas.count(&canvas.whole(), tone);
    outlines.into_iter().filter(|outline| search.stands_out(outline, all)).max_by_key(Rect::area)
}
