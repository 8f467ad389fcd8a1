//! A solution as an SVG animation that loops, and shows the start where animation is off.
//!
//! A puzzle draws its [`Scene`] by passing each figure through [`Animation::moving`] or
//! [`Animation::appearing`], which wrap it in SMIL elements. For a page, the same calls put the
//! figures of one state on a [`SpriteSheet`] instead.
//!
//! Time is counted in beats. Each move takes one, and the start and the goal are held for a pause.

use mice_search::model::{Error, Move, Result, State};
use mice_search::text::{counted, grouped, shortened};

use super::budget::DrawingBudget;
use super::figure::Point;
use super::sprites::SpriteSheet;
use super::svg::{CHARACTER_WIDTH, escaped};

const MAX_MOVES: u64 = 5000;
const MAX_CELLS_SHOWN: u64 = 4_000_000;
/// Beats for which the start is held, and the goal.
const PAUSE: f64 = 1.5;
/// An animation lasts this long, as far as the bounds on a beat allow.
const TARGET_SECONDS: f64 = 60.0;
const LEAST_BEAT_SECONDS: f64 = 0.15;
const MOST_BEAT_SECONDS: f64 = 0.8;
/// The share of a beat during which a piece travels.
const TRAVEL: f64 = 0.8;

/// What a puzzle is asked to show, and the means to show it.
pub struct Animation<'a> {
    pub title: &'a str,
    pub caption: &'a str,
    pub moves: Vec<Move>,
    /// The start first.
    pub states: Vec<State>,
    /// For a page, which gets the figures of one state at a time and moves them itself.
    pub sheet: Option<&'a SpriteSheet>,
    pub budget: &'a DrawingBudget,
}

/// Markup, with the room that it takes.
pub struct Scene {
    pub markup: String,
    pub width: f64,
    pub height: f64,
}

#[derive(Clone, Copy)]
struct Keyframe {
    beat: f64,
    point: Point,
}

/// Where one piece is when.
pub struct Track {
    /// At least one.
    keyframes: Vec<Keyframe>,
}

impl Track {
    pub fn new(start: Point) -> Self {
        Self { keyframes: vec![Keyframe { beat: 0.0, point: start }] }
    }

    fn start(&self) -> Point {
        self.keyframes[0].point
    }

    fn end(&self) -> Point {
        self.keyframes[self.keyframes.len() - 1].point
    }

    /// During the move with this index, the piece goes through these points.
    pub fn travel(&mut self, index: usize, points: &[Point]) {
        let departure = PAUSE + index as f64;
        self.keyframes.push(Keyframe { beat: departure, point: self.end() });
        for (&point, leg) in points.iter().zip(1..) {
            let beat = departure + TRAVEL * f64::from(leg) / points.len() as f64;
            self.keyframes.push(Keyframe { beat, point });
        }
    }
}

/// From this state on, a figure is shown or hidden.
struct Switch {
    state: usize,
    opacity: &'static str,
}

impl Switch {
    fn beat(&self) -> f64 {
        if self.state == 0 { 0.0 } else { PAUSE + self.state as f64 - TRAVEL }
    }
}

impl<'a> Animation<'a> {
    /// One state for a page.
    pub fn of_state(state: State, sheet: &'a SpriteSheet, budget: &'a DrawingBudget) -> Self {
        let states = vec![state];
        Self { title: "", caption: "", moves: Vec::new(), states, sheet: Some(sheet), budget }
    }

    /// Fails if so many moves on a board of so many cells are too much to animate.
    pub fn check_size(moves: u64, cells: usize) -> Result<()> {
        let most = MAX_MOVES.min(MAX_CELLS_SHOWN / cells.max(1) as u64);
        if moves > most {
            return Err(Error::limit(
                format_args!("a solution of {} is too long to draw", counted(moves, "move")),
                grouped(most),
            ));
        }
        Ok(())
    }

    fn beats(&self) -> f64 {
        self.moves.len() as f64 + 2.0 * PAUSE
    }

    /// The attributes that make an animated value change at these beats.
    fn timing(&self, beats: impl Iterator<Item = f64>) -> String {
        let times: Vec<_> = beats.map(|beat| format!("{:.6}", beat / self.beats())).collect();
        let times = times.join(";");
        let seconds_per_beat =
            (TARGET_SECONDS / self.beats()).clamp(LEAST_BEAT_SECONDS, MOST_BEAT_SECONDS);
        let seconds = self.beats() * seconds_per_beat;
        format!(r#"keyTimes="{times}" dur="{seconds:.2}s" repeatCount="indefinite""#)
    }

    /// The markup that `draw` gives, or none once the budget is spent.
    fn within_budget(&self, draw: impl FnOnce() -> String) -> String {
        if self.budget.check().is_err() {
            return String::new();
        }
        let markup = draw();
        match self.budget.hold_markup(markup.len()) {
            Ok(()) => markup,
            Err(_) => String::new(),
        }
    }

    /// `figure`, moving along its track.
    pub fn moving(&self, track: &Track, figure: &str) -> String {
        if let Some(sheet) = self.sheet {
            sheet.add(figure, track.start());
            return String::new();
        }
        self.within_budget(|| {
            let mut keyframes = track.keyframes.clone();
            keyframes.push(Keyframe { beat: self.beats(), point: track.end() });

            let written = |(x, y): Point| format!("{x:.1} {y:.1}");
            let start = written(track.start());
            let points: Vec<_> = keyframes.iter().map(|frame| written(frame.point)).collect();
            let points = points.join(";");
            let timing = self.timing(keyframes.iter().map(|frame| frame.beat));
            format!(
                "<g transform=\"translate({start})\"><animateTransform attributeName=\"transform\" \
                 type=\"translate\" values=\"{points}\" {timing}/>{figure}</g>"
            )
        })
    }

    /// `figure`, shown in the states whose indices are `shown`, which ascend.
    pub fn appearing(&self, shown: &[usize], figure: &str) -> String {
        if let Some(sheet) = self.sheet {
            sheet.add(figure, (0.0, 0.0));
            return String::new();
        }
        if shown.len() == self.states.len() {
            return figure.to_owned();
        }
        self.within_budget(|| {
            let switches = self.switches(shown);
            let first = switches[0].opacity;
            let opacities: Vec<_> = switches.iter().map(|switch| switch.opacity).collect();
            let opacities = opacities.join(";");
            let timing = self.timing(switches.iter().map(Switch::beat));
            format!(
                "<g opacity=\"{first}\"><animate attributeName=\"opacity\" calcMode=\"discrete\" \
                 values=\"{opacities}\" {timing}/>{figure}</g>"
            )
        })
    }

    /// When a figure comes and goes. The first switch is at the start.
    fn switches(&self, shown: &[usize]) -> Vec<Switch> {
        let mut switches = Vec::new();
        if shown.first() != Some(&0) {
            switches.push(Switch { state: 0, opacity: "0" });
        }
        for run in shown.chunk_by(|before, after| before + 1 == *after) {
            switches.push(Switch { state: run[0], opacity: "1" });
            let after_run = run[run.len() - 1] + 1;
            if after_run < self.states.len() {
                switches.push(Switch { state: after_run, opacity: "0" });
            }
        }
        switches
    }

    /// Each state as a line of text, for a puzzle that has no picture.
    pub fn text_scene(&self) -> Scene {
        const FONT_SIZE: f64 = 20.0;
        let line_of = |state: &State| shortened(&state.to_string(), 100).into_owned();
        let lines: Vec<_> = self.states.iter().map(line_of).collect();
        let longest = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        let width = longest as f64 * FONT_SIZE * CHARACTER_WIDTH;

        let middle = width / 2.0;
        let style =
            format!(r#"text-anchor="middle" font-family="monospace" font-size="{FONT_SIZE}""#);
        let mut markup = String::new();
        for (index, line) in lines.iter().enumerate() {
            let text = format!(r#"<text x="{middle:.0}" y="32" {style}>{}</text>"#, escaped(line));
            markup += &self.appearing(&[index], &text);
        }
        Scene { markup, width, height: 50.0 }
    }
}
