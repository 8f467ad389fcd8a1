//! Decides which of an image's two tones is wall.
//!
//! It is the one that draws the [`outline`], a rectangle with at most a few gaps, called *doors*.
//! Often both tones draw one, and then there are two readings:
//!
//! | outlines | if dark is wall | if light is wall |
//! | --- | --- | --- |
//! | light round dark | a margin round the outer wall | the outer wall round a corridor |
//! | dark round light | the outer wall round a corridor | a margin round the outer wall |
//!
//! Dark is wall unless the light outline is plainly that of a maze: it is about as thick as the
//! light strokes inside it, and the dark inside is connected, as corridors are. A *spot* is a
//! coloured mark for the start or the goal.

use super::canvas::Canvas;
use super::class::{Class, Tone};
use super::outline::{self, FEW_GAPS};
use super::thickness::{is_as_thick_as_a_wall, relative_thickness, thickness};
use crate::border::{Point, Rect};

/// An outline that is more than this many times as thick as the strokes inside it is a margin.
const MAX_OUTER_WALL_RATIO: f32 = 3.0;
/// Corridors are one system if this much of them is connected.
const CONNECTED_PERCENT: usize = 90;

/// Which tone is wall, and the rectangle that it draws.
pub(super) struct Walls {
    pub tone: Tone,
    /// `None` for an open field, or a maze of another shape.
    pub outline: Option<Rect>,
    /// Whether the other tone is as plausible.
    pub is_doubtful: bool,
}

/// Which tone the outlines show to be wall.
#[derive(PartialEq)]
enum Evidence {
    Dark,
    Light,
    Either,
}

/// A pixel in each gap of an outline, other than those that a spot makes.
fn doors(canvas: &Canvas, rect: &Rect, tone: Tone) -> Vec<Point> {
    let gaps = rect.gaps(|point| !canvas.has_tone(point, tone));
    gaps.iter()
        .filter_map(|gap| gap.iter().copied().find(|&point| !canvas.is_coloured(point)))
        .collect()
}

/// Whether the dark inside a light outline is one system of corridors that all its doors lead into.
fn is_dark_connected(canvas: &mut Canvas, rect: &Rect, doors: &[Point]) -> bool {
    let mut points =
        rect.rows.clone().flat_map(|row| rect.columns.clone().map(move |column| (row, column)));
    let first_dark = || points.find(|&point| canvas.has_tone(point, Tone::Dark));
    let Some(seed) = doors.first().copied().or_else(first_dark) else { return false };
    let mut reached = 0;
    let is_floor = |_, class: Class| class.tone() == Tone::Dark || class.is_coloured();
    canvas.flood(seed, rect, is_floor, |_| reached += 1);
    let joins_doors = doors.iter().all(|&door| canvas.is_visited(door));
    canvas.forget_visits();
    joins_doors && 100 * reached >= CONNECTED_PERCENT * canvas.count(rect, Tone::Dark)
}

/// Weighs the outline that the light tone draws against the dark one, if there is one.
fn weigh(canvas: &mut Canvas, light: &Rect, dark: Option<&Rect>) -> Evidence {
    let light_doors = doors(canvas, light, Tone::Light);
    let could_be_wall = light_doors.len() <= FEW_GAPS
        && relative_thickness(canvas, light, Tone::Light)
            .is_some_and(|ratio| ratio <= MAX_OUTER_WALL_RATIO);
    if !could_be_wall {
        return Evidence::Dark;
    }
    if let Some(dark) = dark {
        if light.encloses(dark) {
            return weigh_light_round_dark(canvas, light, dark, &light_doors);
        }
        if dark.encloses(light) && is_as_thick_as_a_wall(canvas, dark, Tone::Dark) {
            return weigh_dark_round_light(canvas, light, &light_doors);
        }
        if !dark.encloses(light) && dark.area() > light.area() {
            return Evidence::Dark;
        }
    }
    if is_dark_connected(canvas, light, &light_doors) {
        Evidence::Light
    } else if light_doors.len() == 2 {
        // Two dark parts: a light maze without a solution, or two dark walls in the open.
        Evidence::Either
    } else {
        Evidence::Dark
    }
}

/// A dark maze in a light margin, or the outermost corridor of a closed light maze.
fn weigh_light_round_dark(
    canvas: &mut Canvas,
    light: &Rect,
    dark: &Rect,
    light_doors: &[Point],
) -> Evidence {
    if !is_as_thick_as_a_wall(canvas, light, Tone::Light) {
        return Evidence::Dark;
    }
    // As a maze, the dark is closed or has two doors. As a corridor, it has a gap wherever an inner
    // wall meets the outer one. Spots would mark the ends of a maze that needs no doors.
    let dark_doors = doors(canvas, dark, Tone::Dark).len();
    let has_ends_as_dark_maze = dark_doors == 0 || (dark_doors <= 2 && !has_spots(canvas, light));
    if has_ends_as_dark_maze || !is_dark_connected(canvas, light, light_doors) {
        Evidence::Dark
    } else if dark_doors <= 2 {
        Evidence::Either
    } else {
        Evidence::Light
    }
}

/// A closed dark maze round its outermost corridor, or a light maze in a dark margin.
fn weigh_dark_round_light(canvas: &mut Canvas, light: &Rect, light_doors: &[Point]) -> Evidence {
    // A maze has no door or two, so one gap is where an inner wall cuts a corridor.
    if light_doors.len() == 1 || !is_dark_connected(canvas, light, light_doors) {
        Evidence::Dark
    } else if has_spots(canvas, light) {
        Evidence::Either
    } else {
        Evidence::Light
    }
}

fn has_spots(canvas: &Canvas, rect: &Rect) -> bool {
    canvas.rows(rect).flatten().any(|class| class.is_coloured())
}

/// Whether three quarters of the coloured pixels lie in rooms of the dark maze.
///
/// In a maze of square blocks, rooms lie at odd rows and columns. With the tones swapped, those
/// are posts.
fn spots_lie_in_rooms(canvas: &Canvas, outline: &Rect) -> bool {
    let Some(block) = thickness(canvas, outline, Tone::Dark) else { return false };
    let mut coloured = 0;
    let mut in_rooms = 0;
    for (row, classes) in canvas.rows(outline).enumerate() {
        for (column, class) in classes.iter().enumerate() {
            if class.is_coloured() {
                coloured += 1;
                in_rooms += usize::from(row / block % 2 == 1 && column / block % 2 == 1);
            }
        }
    }
    4 * in_rooms > 3 * coloured
}

/// Finds the outline of the tone that is `settled` to be wall, or else decides on the tone too.
pub(super) fn find(canvas: &mut Canvas, settled: Option<Tone>) -> Walls {
    if let Some(tone) = settled {
        return Walls { tone, outline: outline::find(canvas, tone), is_doubtful: false };
    }
    let dark = outline::find(canvas, Tone::Dark);
    let light = outline::find(canvas, Tone::Light);
    let evidence = match &light {
        Some(light) => weigh(canvas, light, dark.as_ref()),
        None => Evidence::Dark,
    };
    if evidence == Evidence::Light {
        return Walls { tone: Tone::Light, outline: light, is_doubtful: false };
    }
    let is_doubtful = evidence == Evidence::Either
        && !dark.as_ref().is_some_and(|dark| spots_lie_in_rooms(canvas, dark));
    Walls { tone: Tone::Dark, outline: dark, is_doubtful }
}
