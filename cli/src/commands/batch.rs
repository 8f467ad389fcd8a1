//! `mice batch`

use std::io::{BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use mice_core::wording::counted;
use mice_core::{Batch, Error, Level, LevelFile, Options, Report, Show, Status};
use serde::Serialize;
use serde_json::json;

use crate::exit::{Exit, Result};
use crate::terminal::{Progress, Terminal, complain};
use crate::{args, interrupt};

/// Quick answers are written together, slow ones each at once.
const FLUSH_INTERVAL: Duration = Duration::from_millis(1);

#[derive(Serialize)]
struct Answered<'a, R> {
    line: usize,
    #[serde(flatten)]
    heading: Option<Heading<'a>>,
    #[serde(flatten)]
    report: R,
    #[serde(flatten)]
    compared: Option<Compared>,
}

/// Which level of a Sokoban file it is.
#[derive(Clone, Copy, Serialize)]
struct Heading<'a> {
    level: usize,
    title: Option<&'a str>,
}

#[derive(Clone, Copy, Serialize)]
struct Compared {
    published: f64,
    /// A stopped search neither agrees nor differs.
    agrees: Option<bool>,
}

struct Answers<'a> {
    terminal: &'a mut Terminal,
    progress: Progress,
    show: Show,
    answered: Instant,
    exit: Exit,
    /// The lines whose answers are not the published ones.
    differing: Vec<usize>,
}

impl Answers<'_> {
    fn write(&mut self, level: &Level, answer: std::result::Result<&Report, &Error>) -> Result {
        let (line, terminal) = (level.line, &mut *self.terminal);
        let heading = level.number.map(|number| Heading { level: number, title: level.title.as_deref() });
        let place = match heading {
            Some(Heading { level, title: Some(title) }) if title != level.to_string() => {
                format!("level {level} ({title})")
            }
            Some(Heading { level, .. }) => format!("level {level}"),
            None => format!("line {line}"),
        };
        let report = match answer {
            Ok(report) => report,
            Err(error) => {
                self.exit = Exit::BadInput;
                let report = json!({"status": "error", "message": error.to_string(), "length": null, "cost": null});
                return match terminal.json {
                    true => terminal.json(&Answered { line, heading, report, compared: None }),
                    false => terminal.verdict(format_args!("{place}: Error: {error}"), Exit::BadInput),
                };
            }
        };
        if report.status == Status::Stopped && self.exit == Exit::Success {
            self.exit = Exit::Stopped;
        }
        let compared = level.published.map(|it| Compared { published: it.cost(), agrees: report.agrees_with(it) });
        if compared.is_some_and(|compared| compared.agrees == Some(false)) {
            self.differing.push(line);
        }
        if terminal.json {
            return terminal.json(&Answered { line, heading, report: report.showing(self.show), compared });
        }
        let judged = compared.and_then(|compared| Some((compared.agrees?, compared.published)));
        let remark = judged.map(|(agrees, cost)| {
            format!(" {} the published {cost}.", if agrees { "Agrees with" } else { "DIFFERS from" })
        });
        let exit = if matches!(judged, Some((false, _))) { Exit::Negative } else { report.status.into() };
        terminal.verdict(format_args!("{place}: {report}{}", remark.unwrap_or_default()), exit)?;
        match (&level.puzzle, &report.solution) {
            (Ok(puzzle), Some(solution)) => crate::boards::path(terminal, puzzle, solution, Some(self.show)),
            _ => Ok(()),
        }
    }

    fn deliver(&mut self, level: &Level, answer: std::result::Result<&Report, &Error>) -> Result {
        let progress = self.progress.clone();
        progress.update(|bar| bar.set_position(level.line as u64));
        self.write(level, answer)?;
        if std::mem::replace(&mut self.answered, Instant::now()).elapsed() >= FLUSH_INTERVAL
            || self.terminal.is_interactive
        {
            self.flush()?;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result {
        if self.terminal.is_interactive {
            self.progress.suspend(|| self.terminal.flush())
        } else {
            self.terminal.flush()
        }
    }

    /// One disagreement is easily missed among thousands of lines.
    fn sum_up(&mut self) -> Result {
        let Some(first) = self.differing.first() else { return Ok(()) };
        let count = counted(self.differing.len() as u64, "answer");
        let summary = format!("{count} DIFFERED from the published cost, the first on line {first}.");
        if self.terminal.json {
            complain("warning", summary);
            return Ok(());
        }
        self.terminal.verdict(summary, Exit::Negative)
    }

    /// Delivers the bad lines at the front of `levels`, and returns the rest.
    fn bad_lines<'l>(&mut self, mut levels: &'l [Level]) -> Result<&'l [Level]> {
        while let [level @ Level { puzzle: Err(error), .. }, rest @ ..] = levels {
            self.deliver(level, Err(error))?;
            levels = rest;
        }
        Ok(levels)
    }

    fn solve(&mut self, batch: &mut Batch, levels: &[Level]) -> Result {
        let puzzles: Vec<_> = levels.iter().filter_map(|level| level.puzzle.clone().ok()).collect();
        let (mut due, mut outcome) = (self.bad_lines(levels)?, Ok(()));
        let _ = batch.solve(&puzzles, |answer| {
            outcome =
                self.deliver(&due[0], answer.as_ref()).and_then(|()| self.bad_lines(&due[1..])).map(|rest| due = rest);
            if outcome.is_ok() && !interrupt::happened() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome.and_then(|()| self.flush())
    }
}

fn line_count(path: &Path) -> Option<u64> {
    let is_small_file = path.metadata().is_ok_and(|file| file.is_file() && file.len() < 1 << 26);
    Some(BufReader::new(std::fs::File::open(Some(path).filter(|_| is_small_file)?).ok()?).split(b'\n').count() as u64)
}

pub fn run(args: &args::Batch, options: Options, terminal: &mut Terminal) -> Result<Exit> {
    let reader = args.settings.reader()?;
    let mut file = match &args.file {
        Some(file) => LevelFile::open(&reader, &args.puzzle, file)?,
        None => LevelFile::open_collection(&reader, &args.puzzle)?,
    };
    let progress = match line_count(args.file.as_ref().unwrap_or(&args.puzzle)) {
        Some(lines) => Progress::new(Some(lines), "{bar:30} line {human_pos} of {human_len}, {elapsed}"),
        None => Progress::new(None, "{spinner} line {human_pos}, {elapsed}"),
    };
    let ticker = progress.clone();
    let mut batch =
        Batch::new(&options.strategy(args.answering.strategy).on_progress(move |_| ticker.update(|bar| bar.tick())));
    let show = args.answering.show.unwrap_or(Show::Summary);
    let mut answers =
        Answers { terminal, progress, show, answered: Instant::now(), exit: Exit::Success, differing: Vec::new() };
    let mut levels = std::iter::from_fn(|| {
        let levels = if interrupt::happened() { None } else { file.next() };
        file.take_warnings().iter().for_each(|warning| complain("warning", warning));
        levels
    });
    let outcome = levels.try_for_each(|levels| interrupt::deferred(|| answers.solve(&mut batch, &levels?)));
    answers.progress.clear();
    outcome.and_then(|()| answers.sum_up()).map(|()| answers.exit)
}
