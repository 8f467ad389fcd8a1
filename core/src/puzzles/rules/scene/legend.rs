//! The words beside a board and below it.

use mice_draw::Figure;
use mice_draw::theme::INK;
use mice_rules::syntax::Definition;

const TEXT_HEIGHT: f64 = 14.0;
const LINE_HEIGHT: f64 = 1.5 * TEXT_HEIGHT;
/// About how wide a letter is.
const LETTER_WIDTH: f64 = 8.6;
/// The rules in words are wrapped to the picture's width, but to no fewer letters than this.
const MIN_LETTERS_IN_LINE: usize = 44;

/// The heading above the first goal, with the top left corner at the origin.
pub(super) fn goal_heading(definition: &Definition) -> Figure {
    let heading = match definition.goals.len() {
        1 => "Goal".to_owned(),
        count => format!("Goal 1 of {count}"),
    };
    let mut words = Figure::default();
    let bounds = words.label(&heading, (0.0, 0.0), TEXT_HEIGHT, INK);
    let mut figure = Figure::default();
    figure.add(&words, (-bounds.left, middle_of_line(0)), 1.0);
    figure
}

/// The rules in words, in centred lines under a picture of this width.
pub(super) fn about(text: &str, width: f64) -> Figure {
    let letters = MIN_LETTERS_IN_LINE.max((width / LETTER_WIDTH) as usize);
    let lines = wrapped(text, letters);
    let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let middle = width.max(longest as f64 * LETTER_WIDTH) / 2.0;

    let mut figure = Figure::default();
    for (index, line) in lines.iter().enumerate() {
        let plain = line.replace(|letter: char| !letter.is_ascii() || letter.is_control(), "?");
        figure.label_or(line, &plain, (middle, middle_of_line(index)), TEXT_HEIGHT, INK);
    }
    figure
}

fn middle_of_line(index: usize) -> f64 {
    index as f64 * LINE_HEIGHT + TEXT_HEIGHT / 2.0
}

/// Lines of at most so many letters. A longer word is cut into several.
fn wrapped(text: &str, most: usize) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split_whitespace() {
        let letters: Vec<char> = word.chars().collect();
        for part in letters.chunks(most) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + part.len() < most => {
                    line.push(' ');
                    line.extend(part);
                }
                _ => lines.push(String::from_iter(part)),
            }
        }
    }
    lines
}
