//! The forms of a maze, and the one place that chooses between readings or refuses to.
//!
//! Each form of text says how well the page [fits](Fit) it. Those that fit best all try to read it,
//! and exactly one must succeed.

use mice_search::model::{Error, ErrorKind, Result};
use mice_search::text::quoted;

use super::hull::Outside;
use super::page::{self, Fit, Page};
use super::plan::Plan;
use super::{blocks, box_drawing, digits, image, lattice, moving_ai, two_tones, underscores};

/// The reader of one form of text.
struct Form {
    fit: fn(Page<'_>) -> Fit,
    read: fn(Page<'_>) -> Result<Plan>,
}

/// Where forms fit equally well and none can read the page, the error is that of the first.
const TEXT_FORMS: [Form; 6] = [
    Form { fit: moving_ai::fit, read: moving_ai::read },
    Form { fit: lattice::fit, read: lattice::read },
    Form { fit: box_drawing::fit, read: box_drawing::read },
    Form { fit: underscores::fit, read: underscores::read },
    Form { fit: digits::fit, read: digits::read },
    Form { fit: blocks::fit, read: blocks::read },
];

/// Fails if the first bytes of a file announce a maze that is too large.
pub fn check_head(head: &[u8]) -> Result<()> {
    let checked = if image::is_image(head) { image::check_header(head) } else { check_map(head) };
    match checked {
        Err(error) if error.kind() == ErrorKind::Limit => Err(error),
        // Any other fault may be only that the rest is missing.
        _ => Ok(()),
    }
}

fn check_map(head: &[u8]) -> Result<()> {
    let text = String::from_utf8_lossy(head);
    let lines = page::lines(text.trim_start_matches('\u{feff}'))?;
    moving_ai::read(Page { lines: &lines, wall: None })?;
    Ok(())
}

/// Reads an image. `wall` is `dark` or `light`.
pub fn read_image(bytes: &[u8], wall: Option<&str>, outside: Option<Outside>) -> Result<Plan> {
    refuse_ambiguous_walls(image::read(bytes, wall, outside)?)
}

/// Reads text, in the form that fits it best.
pub fn read_text(text: &str, wall: Option<&str>) -> Result<Plan> {
    let lines = page::lines(text)?;
    let could_fence_be_wall = wall.is_some_and(|wall| wall.contains('`'));
    let lines = if could_fence_be_wall { &lines } else { page::unfenced(&lines) };
    let page = Page { lines, wall };
    let plan = best_reading(page)?;
    if let Some(wall) = wall
        && !plan.has_wall()
    {
        check_open_field(page, wall)?;
    }
    refuse_ambiguous_walls(plan)
}

fn best_reading(page: Page<'_>) -> Result<Plan> {
    let fits = TEXT_FORMS.map(|form| (form.fit)(page));
    let best_fit = fits.into_iter().max().unwrap_or(Fit::Default);
    let mut plans = Vec::new();
    let mut errors = Vec::new();
    for (form, fit) in TEXT_FORMS.iter().zip(fits) {
        if fit == best_fit {
            match (form.read)(page) {
                Ok(plan) => plans.push(plan),
                Err(error) => errors.push(error),
            }
        }
    }
    match plans.len() {
        0 => Err(errors.remove(0)),
        1 => Ok(plans.remove(0)),
        _ => Err(Error::input(
            "the maze can be read in more than one form; --wall can say what is wall",
        )),
    }
}

/// A `wall` that matches nothing is right for an open field, but a mistake where something else
/// plainly draws walls.
fn check_open_field(page: Page<'_>, wall: &str) -> Result<()> {
    let Some(drawn) = apparent_wall(page) else { return Ok(()) };
    Err(Error::input(format_args!(
        "--wall {} matches nothing in the maze, whose walls seem to be drawn with {}",
        quoted(wall),
        quoted(&drawn)
    )))
}

/// The characters that would be wall without `--wall`. Failing those, one that draws an outline
/// round blanks or dots.
fn apparent_wall(page: Page<'_>) -> Option<String> {
    if let Ok(usual) = best_reading(Page { wall: None, ..page })
        && usual.has_wall()
    {
        return Some(usual.provenance.wall.to_string());
    }
    let outline = two_tones::outline_letter(page.lines)?;
    let could_be_floor = outline.is_ascii_digit() || ".-_".contains(outline);
    let lower_half = &page.lines[(page.lines.len() / 2).saturating_sub(1)..];
    let has_floor = lower_half.iter().any(|line| line.text.trim().contains(['.', ' ']));
    (has_floor && !could_be_floor).then(|| outline.to_string())
}

/// Where wall and floor could as well be the other way round, the user must say which is which.
///
/// With marks in the maze, that is an error at once. Without, the user may still give a start and a
/// goal, which must lie on floor and so settle it. The error is then kept as a doubt, and is raised
/// only if the ends are asked of the file.
fn refuse_ambiguous_walls(mut plan: Plan) -> Result<Plan> {
    let Some(why) = plan.inversion_hint else { return Ok(plan) };
    let wall = &plan.provenance.wall;
    let opposite = plan.provenance.opposite.unwrap_or_default();
    let doubt = Error::input(format_args!(
        "{why}, so either {wall} or {opposite} could be wall; \
         say which with --wall {opposite} or --wall {wall}"
    ));
    let clues = &mut plan.clues;
    if clues.has_marks() {
        return Err(doubt);
    }
    // Ends in a header lie on floor as well.
    let has_stated_ends =
        matches!(clues.stated_start, Some(Ok(_))) && matches!(clues.stated_goal, Some(Ok(_)));
    if !has_stated_ends {
        clues.doubt = Some(doubt);
    }
    Ok(plan)
}
