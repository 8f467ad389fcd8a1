//! A maze as SVG: a still picture of its path, or of its start for a page.

use std::collections::BTreeMap;

use mice_draw::page::Drawing;
use mice_draw::{DrawingBudget, Rect, document, hex_colour, put};
use mice_search::model::{Error, Options, Result};
use mice_search::text::grouped;

use super::{MazeView, PALETTE, Tone};

const MAX_CELLS: u64 = 4_200_000;
// These keep each attribute far below 10 MB, past which viewers built on libxml2 refuse a file.
const MAX_PATH_BYTES: usize = 1 << 15;
const MAX_POLYLINE_POINTS: usize = 2000;

fn colour(tone: Tone) -> String {
    hex_colour(PALETTE[tone as usize])
}

impl MazeView<'_> {
    /// The maze and its ends, for one that is small enough to need no budget.
    pub fn drawing(&self) -> Result<Drawing> {
        let mut markup = String::new();
        self.put_ground(&mut markup, &DrawingBudget::new(&Options::new()))?;
        self.put_ends(&mut markup);
        let size = (self.width().into(), self.height().into());
        Ok(Drawing::of_scenery(&markup, Rect::new((0.0, 0.0), size)))
    }

    pub(super) fn svg(&self, title: &str, budget: &DrawingBudget) -> Result<String> {
        self.check_size()?;
        let mut body = String::new();
        self.put_ground(&mut body, budget)?;
        self.put_path(&mut body, budget)?;
        self.put_ends(&mut body);
        Ok(document(title, self.width().into(), self.height().into(), &body))
    }

    fn check_size(&self) -> Result<()> {
        let grid = &self.maze.grid;
        if grid.cells.len() as u64 <= MAX_CELLS {
            return Ok(());
        }
        let size = format!("{} by {}", grouped(grid.height), grouped(grid.width));
        Err(Error::limit(
            format_args!("a maze of {size} is too large for SVG, so draw it as .png"),
            format_args!("{} cells", grouped(MAX_CELLS)),
        ))
    }

    /// For each run of tiles in a row that is not plain floor, its tone and its outline as a path.
    fn rectangles(&self, row: u32) -> Vec<(Tone, String)> {
        let top = self.edge(row);
        let bottom = self.edge(row + 1);
        let mut rectangles = Vec::new();
        let mut column = 0;
        for run in self.ground_row(row).chunk_by(|left, right| left == right) {
            let left = self.edge(column);
            column += run.len() as u32;
            if run[0] != Tone::Floor {
                let right = self.edge(column);
                rectangles.push((run[0], format!("M{left} {top}H{right}V{bottom}H{left}z")));
            }
        }
        rectangles
    }

    /// The rectangles of all rows, gathered into a few long paths for each tone.
    fn put_ground(&self, body: &mut String, budget: &DrawingBudget) -> Result<()> {
        let mut paths_by_tone = BTreeMap::<Tone, Vec<String>>::new();
        for row in 0..self.tile_rows() {
            let mut row_bytes = 0;
            for (tone, rectangle) in self.rectangles(row) {
                row_bytes += rectangle.len();
                let paths = paths_by_tone.entry(tone).or_default();
                match paths.last_mut() {
                    Some(path) if path.len() < MAX_PATH_BYTES => path.push_str(&rectangle),
                    _ => paths.push(rectangle),
                }
            }
            budget.hold_markup(row_bytes)?;
        }

        for (tone, paths) in paths_by_tone {
            let fill = colour(tone);
            for path in paths {
                put!(body, r#"<path fill="{fill}" shape-rendering="crispEdges" d="{path}"/>"#);
            }
        }
        Ok(())
    }

    fn put_path(&self, body: &mut String, budget: &DrawingBudget) -> Result<()> {
        let stroke = colour(Tone::Path);
        let thickness = (f64::from(self.cell_pixels) * 0.4).max(1.0);
        let pen =
            format!(r#"stroke="{stroke}" stroke-width="{thickness:.1}" stroke-linejoin="round""#);
        for first in (0..self.path.len().max(1)).step_by(MAX_POLYLINE_POINTS) {
            // Each part repeats the last two points of the one before, so that the corner between
            // them is drawn.
            let end = self.path.len().min(first + MAX_POLYLINE_POINTS);
            let centres = self.path[first.saturating_sub(2)..end].iter().map(|&at| self.centre(at));
            let points: Vec<_> = centres.map(|(x, y)| format!("{x},{y}")).collect();
            let points = points.join(" ");
            budget.hold_markup(points.len())?;
            put!(body, r#"<polyline fill="none" {pen} points="{points}"/>"#);
        }
        Ok(())
    }

    /// The start is a disc, and a goal a square.
    fn put_ends(&self, body: &mut String) {
        let radius = (f64::from(self.cell_pixels) * 0.45).max(4.0);
        let side = 2.0 * radius;
        for (cell, tone) in self.ends() {
            let (x, y) = self.centre(cell);
            let left = x - radius;
            let top = y - radius;
            let square =
                format!(r#"x="{left:.1}" y="{top:.1}" width="{side:.1}" height="{side:.1}""#);
            let corners = if tone == Tone::Start { radius } else { 0.0 };
            let fill = colour(tone);
            put!(body, r##"<rect {square} rx="{corners:.1}" fill="{fill}" stroke="#222"/>"##);
        }
    }
}
