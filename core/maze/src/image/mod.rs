//! Mazes as images: two tones, of which one is wall, and perhaps two coloured spots for the ends.
//!
//! 1. [`raster`] decodes the pixels. Each will be one cell.
//! 2. [`tones`] sorts them into light, dark and further colours, which gives a [`canvas`].
//! 3. [`walls`] decides which tone is wall, and finds the *border*: the rectangle of the outer
//!    wall.
//! 4. [`spots`] finds the *patches* of further colours. A compact one is a *spot*, and may mark an
//!    end.
//! 5. A maze that has no such rectangle, such as a round one, is bounded by its [`Hull`].

mod canvas;
mod class;
mod colour;
mod format;
mod outline;
mod png_palette;
mod raster;
mod spots;
mod thickness;
mod tones;
mod walls;

use mice_search::model::{Error, Result};
use mice_search::text::{LineCol, quoted};

use self::canvas::Canvas;
use self::class::{Class, Tone};
pub(super) use self::format::check_header;
pub use self::format::is_image;
use self::raster::Raster;
use self::spots::Patch;
use self::tones::Tones;
use super::border::{Point, Rect, cell_at};
use super::hull::{Hull, Outside};
use super::marks::Mark;
use super::plan::Plan;
use super::provenance::Provenance;
use crate::grid::{FLOOR, Grid, WALL};

fn named_tone(wall: &str) -> Result<Tone> {
    match wall.to_lowercase().as_str() {
        "dark" | "black" => Ok(Tone::Dark),
        "light" | "white" => Ok(Tone::Light),
        _ => Err(Error::input(format_args!(
            "in an image, wall is `dark` or `light`, not {}",
            quoted(wall)
        ))),
    }
}

/// The patches of further colours inside the border. There are none where the walls are coloured.
fn patches(canvas: &mut Canvas, border: &Rect) -> Vec<Patch> {
    let ring = border.ring();
    let coloured = ring.iter().filter(|&&point| canvas.is_coloured(point)).count();
    let are_walls_coloured = 4 * coloured > ring.len();
    if are_walls_coloured { Vec::new() } else { spots::patches(canvas, border) }
}

/// The start and then the goal, as far as spots mark them.
fn marked_ends(canvas: &Canvas, border: &Rect, wall: Tone, patches: &[Patch]) -> Vec<Point> {
    let is_door = |point| !canvas.has_tone(point, wall) && !canvas.is_coloured(point);
    match patches {
        [first, second] if first.is_spot && second.is_spot => {
            spots::start_and_goal(first, second).into()
        }
        // With two doors, those are the ends, and one spot is decoration.
        [only] if only.is_spot && border.gaps(is_door).len() <= 1 => vec![only.centre],
        _ => Vec::new(),
    }
}

/// A colour that marks no end counts as the nearer tone. Fails if that would make a wall of one.
fn check_strays(patches: &[Patch], wall: Tone) -> Result<()> {
    let Some(stray) = patches.iter().find(|patch| patch.tone == wall) else { return Ok(()) };
    let (row, column) = stray.centre;
    let wall = wall.name();
    Err(Error::input(format_args!(
        "the colour at {row},{column} is neither wall, floor, nor one of two spots that mark the \
         ends; paint it over, or give --wall {wall} to take every {wall} colour for wall"
    )))
}

/// Turns the classes into cells. All that lies outside the border becomes wall.
fn into_grid(canvas: Canvas, border: &Rect, wall: Tone, spots: &[Point]) -> Grid {
    let has_spots = !spots.is_empty();
    let cell_of = |class: Class| {
        // Spots are floor whatever their tone.
        let is_spot = has_spots & class.is_coloured();
        if (class.tone() == wall) & !is_spot { WALL } else { FLOOR }
    };
    let cells = canvas.classes.into_iter().map(cell_of).collect();
    let mut grid = Grid::from_cells(canvas.height, canvas.width, cells);
    for (row, cells) in grid.rows_mut().enumerate() {
        let inside = if border.rows.contains(&row) { border.columns.clone() } else { 0..0 };
        cells[..inside.start].fill(WALL);
        cells[inside.end..].fill(WALL);
    }
    grid
}

/// Makes wall of all that lies outside the hull. Fails if a spot does.
fn wall_in(grid: &mut Grid, hull: &Hull, spots: &[Point]) -> Result<()> {
    for &(row, column) in spots {
        if !hull.contains(grid, cell_at(grid, (row, column))) {
            return Err(Error::input(format_args!(
                "the spot at {row},{column} lies outside the maze, where all is taken for wall; \
                 move it inside"
            )));
        }
    }
    hull.wall_in(grid);
    Ok(())
}

/// Treats what lies outside the hull as the user has said. If they have not, and the walls enclose
/// a maze, it returns the hull, so that a later check can tell whether the answer depends on it.
fn settle_outside(
    grid: &mut Grid,
    hull: Hull,
    outside: Option<Outside>,
    spots: &[Point],
) -> Result<Option<Hull>> {
    match outside {
        Some(Outside::Wall) => wall_in(grid, &hull, spots)?,
        None if hull.encloses_maze(grid) => return Ok(Some(hull)),
        Some(Outside::Floor) | None => {}
    }
    Ok(None)
}

fn canvas_of(raster: Raster, tones: &Tones) -> Canvas {
    Canvas {
        width: raster.width,
        height: raster.height,
        is_lossy: raster.is_lossy,
        classes: raster.into_classes(|pixel| tones.classify(pixel)),
    }
}

pub(super) fn read(bytes: &[u8], wall: Option<&str>, outside: Option<Outside>) -> Result<Plan> {
    let given_wall = wall.map(named_tone).transpose()?;
    let raster = Raster::decode(bytes)?;
    let tones = Tones::of(&raster);
    let mut canvas = canvas_of(raster, &tones);
    let walls = walls::find(&mut canvas, given_wall.or(tones.wall));
    let is_rectangle = walls.outline.is_some();
    let border = walls.outline.unwrap_or_else(|| canvas.whole());

    let patches = patches(&mut canvas, &border);
    let spots = marked_ends(&canvas, &border, walls.tone, &patches);
    let mut provenance = Provenance::new("image", walls.tone.name());
    if given_wall.is_none() {
        provenance.opposite = Some(walls.tone.opposite().name());
        if spots.is_empty() {
            check_strays(&patches, walls.tone)?;
        }
    }

    let mut grid = into_grid(canvas, &border, walls.tone, &spots);
    let mut unsettled_hull = None;
    if !is_rectangle && let Some(hull) = Hull::of_walls(&grid) {
        provenance.outside = Some(outside.unwrap_or(Outside::Floor));
        unsettled_hull = settle_outside(&mut grid, hull, outside, &spots)?;
    }

    let mut plan = Plan::new(grid, &border, provenance);
    plan.hull = unsettled_hull;
    for ((row, column), mark) in spots.into_iter().zip([Mark::Start, Mark::Goal]) {
        let place = LineCol { line: row + 1, column: column + 1 };
        plan.clues.marks.add(mark, cell_at(&plan.grid, (row, column)), place);
    }
    if walls.is_doubtful {
        plan.inversion_hint = Some("the light tone could draw an outline");
    }
    Ok(plan)
}
