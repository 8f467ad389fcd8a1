//! Mazes as PNG images: dark is wall, and light or transparent is floor.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, InterlaceInfo, Transformations};

use super::plan::Plan;
use crate::model::{Error, Result};
use crate::puzzles::maze::grid::{FLOOR, Grid, WALL, check_size};

pub(crate) fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

fn damaged(error: DecodingError) -> Error {
    match error {
        DecodingError::IoError(_) => Error::input("the PNG is cut off"),
        error => Error::input(format_args!("the PNG is damaged or cut off: {error}")),
    }
}

/// Judges a pixel as it would look on white.
fn terrain(luma: u32, alpha: u8) -> u8 {
    if (255 - luma) * u32::from(alpha) > 127 * 255 { WALL } else { FLOOR }
}

fn read_row(pixels: &[u8], colour: ColorType, row: &mut Vec<u8>) {
    let luma =
        |pixel: &[u8]| (299 * u32::from(pixel[0]) + 587 * u32::from(pixel[1]) + 114 * u32::from(pixel[2])) / 1000;
    row.clear();
    match colour {
        ColorType::Rgba => row.extend(pixels.chunks_exact(4).map(|pixel| terrain(luma(pixel), pixel[3]))),
        ColorType::Rgb => row.extend(pixels.chunks_exact(3).map(|pixel| terrain(luma(pixel), 255))),
        ColorType::GrayscaleAlpha => row.extend(pixels.chunks_exact(2).map(|pixel| terrain(pixel[0].into(), pixel[1]))),
        ColorType::Grayscale | ColorType::Indexed => row.extend(pixels.iter().map(|&grey| terrain(grey.into(), 255))),
    }
}

pub(super) fn check_header(bytes: &[u8]) -> Result<()> {
    let (width, height) = Decoder::new(Cursor::new(bytes)).read_header_info().map_err(damaged)?.size();
    check_size(height as usize, width as usize)
}

fn read_grid(bytes: &[u8]) -> Result<Grid> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    let (width, height) = (width as usize, height as usize);
    check_size(height, width)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colour, _) = reader.output_color_type();
    let (mut grid, mut row, mut first) = (Grid::new(height, width)?, Vec::new(), 0);
    while let Some(pixels) = reader.next_interlaced_row().map_err(damaged)? {
        read_row(pixels.data(), colour, &mut row);
        if let InterlaceInfo::Adam7(pass) = pixels.interlace() {
            png::expand_interlaced_row(&mut grid.cells, width, &row, pass, 8);
        } else {
            grid.cells[first..][..row.len()].copy_from_slice(&row);
            first += width;
        }
    }
    reader.finish().map_err(damaged)?;
    Ok(grid)
}

pub(super) fn read(bytes: &[u8]) -> Result<Plan> {
    let mut grid = read_grid(bytes)?;
    let walls = grid.rows_mut().enumerate().filter_map(|(row, cells)| {
        let is_wall = |&cell: &u8| cell == WALL;
        Some((row..row + 1, cells.iter().position(is_wall)?..cells.iter().rposition(is_wall)? + 1))
    });
    let bounds = walls.reduce(|(rows, columns), (row, span)| {
        (rows.start..row.end, columns.start.min(span.start)..columns.end.max(span.end))
    });
    let (rows, columns) = bounds.unwrap_or((0..grid.height as usize, 0..grid.width as usize));
    // The margin is no way round the maze.
    for (row, cells) in grid.rows_mut().enumerate() {
        let inside = if rows.contains(&row) { columns.clone() } else { 0..0 };
        cells[..inside.start].fill(WALL);
        cells[inside.end..].fill(WALL);
    }
    Ok(Plan::new(grid, rows.start as u32..rows.end as u32, columns.start as u32..columns.end as u32))
}
