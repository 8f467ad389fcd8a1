//! The SVG file round an animated scene: a title above it, and below it the name of each move and a
//! caption.

use mice_search::model::Result;
use mice_search::text::shortened;

use super::animation::{Animation, Scene};
use super::svg::{document, escaped};
use crate::put;

const MARGIN: f64 = 24.0;
/// About how wide a letter of the title is.
const TITLE_LETTER_WIDTH: f64 = 8.6;
/// The file has room for at least so many letters, and a title or caption is cut to the most.
const LEAST_LETTERS: usize = 40;
const MOST_LETTERS: usize = 70;
/// The room above the scene, and below it.
const HEADER_HEIGHT: f64 = 44.0;
const FOOTER_HEIGHT: f64 = 60.0;
/// From the bottom of the scene down to each line of the footer.
const LABEL_DROP: f64 = 24.0;
const CAPTION_DROP: f64 = 46.0;

impl Animation<'_> {
    /// What is written under the state with this index.
    fn step_label(&self, index: usize) -> String {
        if index == 0 {
            return "Start".into();
        }
        let name = self.moves[index - 1].to_string();
        format!("Move {index} of {}: {}", self.moves.len(), shortened(&name, 30))
    }

    /// The whole file: the title, the scene, the name of each move, and the caption.
    pub fn svg(&self, scene: Scene) -> Result<String> {
        let title = shortened(self.title, MOST_LETTERS);
        let caption = shortened(self.caption, MOST_LETTERS);
        let letters = title.chars().count().max(caption.chars().count()).max(LEAST_LETTERS);
        let width = scene.width.max(letters as f64 * TITLE_LETTER_WIDTH) + 2.0 * MARGIN;
        let middle = width / 2.0;
        let scene_left = (width - scene.width) / 2.0;
        let scene_bottom = HEADER_HEIGHT + scene.height;
        let label_y = scene_bottom + LABEL_DROP;
        let caption_y = scene_bottom + CAPTION_DROP;

        let mut body = format!(r#"<g transform="translate({scene_left:.1} {HEADER_HEIGHT})">"#);
        body += &scene.markup;
        drop(scene.markup);
        put!(body, r#"</g><g text-anchor="middle" font-size="14">"#);
        put!(body, r#"<text x="{middle:.0}" y="26" font-weight="bold">{}</text>"#, escaped(&title));
        for index in 0..=self.moves.len() {
            let label = escaped(&self.step_label(index));
            let text = format!(r#"<text x="{middle:.0}" y="{label_y:.0}">{label}</text>"#);
            put!(body, "{}", self.appearing(&[index], &text));
        }
        let caption = escaped(&caption);
        put!(
            body,
            r##"<text x="{middle:.0}" y="{caption_y:.0}" fill="#666">{caption}</text></g>"##
        );

        self.budget.check()?;
        Ok(document(self.title, width, scene_bottom + FOOTER_HEIGHT, &body))
    }
}
