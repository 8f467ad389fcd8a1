//! A film as an animated PNG. Each frame after the first holds only the window of pixels that
//! changes.
//!
//! Frame 0 shows the start, and each move takes [`FRAMES_PER_MOVE`] more, of which the last shows
//! the state after it. A sprite's *leg* is its travel during one move.

use mice_search::model::{Error, Result};

use super::budget::{DrawingBudget, Output};
use super::canvas::{Canvas, Window};
use super::figure::{Point, Rect};
use super::film::{Film, Sprite};

const MARGIN: f64 = 12.0;
const FRAMES_PER_MOVE: usize = 4;
const MAX_PIXELS_PAINTED: usize = 500_000_000;
/// The canvas, and its rows while they are filtered and compressed.
const BYTES_PER_PIXEL: usize = 6;

/// How long a frame is shown, in milliseconds.
fn delay(frame: usize, last_frame: usize) -> u16 {
    if frame == 0 || frame == last_frame {
        1200
    } else if frame.is_multiple_of(FRAMES_PER_MOVE) {
        300
    } else {
        50
    }
}

fn unwritable(error: png::EncodingError) -> Error {
    Error::input(format_args!("the PNG cannot be written: {error}"))
}

/// The point at a `share` (below 1) of the way from `start` through `points`, rounded to a pixel.
/// Each stretch between two points takes the same time.
fn point_along(start: Point, points: &[Point], share: f64) -> Point {
    let progress = share * points.len() as f64;
    let passed = progress as usize;
    let before = if passed == 0 { start } else { points[passed - 1] };
    let after = points[passed];
    let between = |from: f64, to: f64| (from + (to - from) * progress.fract()).round();
    (between(before.0, after.0), between(before.1, after.1))
}

impl Sprite {
    /// Where it rests after so many of its legs.
    fn place_after(&self, legs: usize) -> Point {
        let end = self.legs[..legs].last().and_then(|(_, points)| points.last());
        *end.unwrap_or(&self.start)
    }

    /// Where it is in this frame, if anywhere. Frame 0 is the start.
    fn place(&self, frame: usize) -> Option<Point> {
        let state = frame.div_ceil(FRAMES_PER_MOVE);
        self.shown.binary_search(&state).ok()?;

        let moves_done = frame / FRAMES_PER_MOVE;
        let legs_done = self.legs.partition_point(|&(index, _)| index < moves_done);
        let resting = self.place_after(legs_done);
        match self.legs.get(legs_done) {
            Some((index, points)) if *index < state => {
                let share = (frame % FRAMES_PER_MOVE) as f64 / FRAMES_PER_MOVE as f64;
                Some(point_along(resting, points, share))
            }
            _ => Some(resting),
        }
    }
}

impl Film {
    /// A viewer that plays no animation shows the start.
    pub fn png(&self, moves: usize, budget: &DrawingBudget) -> Result<Vec<u8>> {
        let page = self.backdrop.bounds().inset(-MARGIN);
        let origin = (-page.left.round(), -page.top.round());
        let (width, height) = page.size();
        let whole = Window { columns: 0..width as usize, rows: 0..height as usize };
        budget.hold(whole.area() * BYTES_PER_PIXEL)?;
        let last_frame = moves * FRAMES_PER_MOVE;
        let windows = self.windows(whole, origin, last_frame, budget)?;

        let is_animated = moves > 0;
        let mut output = Output::new(budget);
        let mut encoder = png::Encoder::new(&mut output, width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        if is_animated {
            encoder.set_animated(windows.len() as u32, 0).map_err(unwritable)?;
        }
        let mut writer = encoder.write_header().map_err(unwritable)?;
        for (frame, window) in windows.into_iter().enumerate() {
            if is_animated {
                begin_frame(&mut writer, &window, delay(frame, last_frame)).map_err(unwritable)?;
            }
            let canvas = self.paint(frame, window, origin, budget)?;
            writer.write_image_data(canvas.bytes()).map_err(unwritable)?;
        }
        writer.finish().map_err(unwritable)?;
        Ok(output.into_bytes())
    }

    /// The pixels that each frame paints.
    fn windows(
        &self,
        whole: Window,
        origin: Point,
        last_frame: usize,
        budget: &DrawingBudget,
    ) -> Result<Vec<Window>> {
        let mut windows = vec![whole.clone()];
        for frame in 1..=last_frame {
            budget.hold(size_of::<Window>())?;
            // A frame cannot be empty.
            let change = self.change_in(frame).unwrap_or(Rect::new((0.0, 0.0), (1.0, 1.0)));
            windows.push(whole.touched_by(change.placed(origin, 1.0)));
        }
        if windows.iter().map(Window::area).sum::<usize>() > MAX_PIXELS_PAINTED {
            let what = "too much changes for a .png, so draw it as .svg";
            return Err(Error::limit(what, "500 million pixels"));
        }
        Ok(windows)
    }

    /// The part of the picture in which a frame differs from the one before.
    fn change_in(&self, frame: usize) -> Option<Rect> {
        let mut covered = Vec::new();
        for sprite in &self.sprites {
            let before = sprite.place(frame - 1);
            let after = sprite.place(frame);
            if before != after {
                let bounds = sprite.figure.bounds();
                covered.extend(before.into_iter().chain(after).map(|at| bounds.placed(at, 1.0)));
            }
        }
        covered.into_iter().reduce(Rect::union)
    }

    fn paint(
        &self,
        frame: usize,
        window: Window,
        origin: Point,
        budget: &DrawingBudget,
    ) -> Result<Canvas> {
        let mut canvas = Canvas::new(window);
        canvas.paint(&self.backdrop, origin, budget)?;
        for sprite in &self.sprites {
            if let Some((x, y)) = sprite.place(frame) {
                canvas.paint(&sprite.figure, (origin.0 + x, origin.1 + y), budget)?;
            }
        }
        Ok(canvas)
    }
}

fn begin_frame(
    writer: &mut png::Writer<&mut Output<'_>>,
    Window { columns, rows }: &Window,
    milliseconds: u16,
) -> Result<(), png::EncodingError> {
    writer.reset_frame_position()?;
    writer.set_frame_dimension(columns.len() as u32, rows.len() as u32)?;
    writer.set_frame_position(columns.start as u32, rows.start as u32)?;
    writer.set_frame_delay(milliseconds, 1000)
}
