//! `mice batch`
//!
//! Each line of the file is a *level*: a start to solve, perhaps with a published cost to compare
//! or someone's answer to judge. The core's [`Marker`] does that, many levels at a time, and
//! [`Output`] writes each result as it comes.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use mice_core::wording::counted;
use mice_core::{Error, Level, LevelFile, Marked, Marker, Options, Report, Show, Status};

use crate::exit::{Exit, Result};
use crate::progress::Progress;
use crate::table::Table;
use crate::terminal::{Terminal, complain};
use crate::{args, boards, interrupt};

/// Quick answers are written together, slow ones each at once.
const FLUSH_INTERVAL: Duration = Duration::from_millis(1);
/// The lines of a larger file are not counted for the progress bar.
const MAX_BYTES_COUNTED: u64 = 1 << 26;

pub fn run(args: &args::Batch, options: Options, terminal: &mut Terminal) -> Result<Exit> {
    let options = args.answering.guidance.apply(options)?;
    let table = Table::if_wanted(args.csv, terminal)?;
    let reader = args.settings.reader()?;
    let file = match &args.file {
        Some(file) => LevelFile::open(&reader, &args.puzzle, file)?,
        None => LevelFile::open_collection(&reader, &args.puzzle)?,
    };
    let file = file.within(&options);
    let progress = progress_through(args.file.as_ref().unwrap_or(&args.puzzle));
    let ticker = progress.clone();
    let options = options
        .strategy(args.answering.strategy)
        .on_progress(move |_| ticker.update(|bar| bar.tick()));
    let mut marker = Marker::new(&options);
    let mut output = Output {
        terminal,
        table,
        progress,
        show: args.answering.show.unwrap_or(Show::Summary),
        last_answer: Instant::now(),
        exit: Exit::Success,
        differing: Vec::new(),
    };
    let outcome = output.mark_file(file, &mut marker);
    output.progress.clear();
    outcome?;
    if marker.tally().answers > 0 {
        output.terminal.totals(marker.tally(), output.table.is_some())?;
    }
    output.name_disagreements()?;
    Ok(output.exit)
}

/// A bar if the file's lines can be counted, and otherwise a spinner.
fn progress_through(path: &Path) -> Progress {
    match line_count(path) {
        Some(lines) => {
            Progress::new(Some(lines), "{bar:30} line {human_pos} of {human_len}, {elapsed}")
        }
        None => Progress::new(None, "{spinner} line {human_pos}, {elapsed}"),
    }
}

/// `None` for a pipe, and for a file that is large or cannot be read.
fn line_count(path: &Path) -> Option<u64> {
    let metadata = path.metadata().ok()?;
    if !metadata.is_file() || metadata.len() > MAX_BYTES_COUNTED {
        return None;
    }
    let mut file = BufReader::new(File::open(path).ok()?);
    let mut lines = 0;
    while file.skip_until(b'\n').ok()? > 0 {
        lines += 1;
    }
    Some(lines)
}

/// Writes the answers as they come.
struct Output<'a> {
    terminal: &'a mut Terminal,
    table: Option<Table>,
    progress: Progress,
    show: Show,
    last_answer: Instant,
    exit: Exit,
    /// The lines whose answers are not the published ones.
    differing: Vec<usize>,
}

impl Output<'_> {
    fn mark_file(&mut self, mut file: LevelFile, marker: &mut Marker) -> Result {
        while self.goes_on() {
            let levels = file.next();
            for warning in file.take_warnings() {
                complain("warning", warning);
            }
            let Some(levels) = levels.transpose()? else { break };
            interrupt::deferred(|| self.mark_levels(&levels, marker))?;
        }
        Ok(())
    }

    /// False after Ctrl-C, or once the reader of the output has left.
    fn goes_on(&self) -> bool {
        !interrupt::happened() && !self.terminal.is_closed()
    }

    fn mark_levels(&mut self, levels: &[Level], marker: &mut Marker) -> Result {
        let mut written = Ok(());
        // The result only says whether the loop broke off. A failed write is kept in `written`, and
        // the caller checks `goes_on` again.
        let _ = marker.mark(levels, |marked| {
            written = self.write_result(&marked);
            if written.is_ok() && self.goes_on() {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        written?;
        self.flush()
    }

    /// Writes the result for one level, as CSV, JSON or text.
    fn write_result(&mut self, marked: &Marked<'_>) -> Result {
        self.progress.update(|bar| bar.set_position(marked.level.line as u64));
        self.note_outcome(marked);
        if let Some(table) = &mut self.table {
            table.write(marked.record(), self.terminal)?;
        } else if self.terminal.json {
            self.terminal.json(&marked.showing(self.show))?;
        } else {
            self.write_text(marked)?;
        }
        let now = Instant::now();
        let was_slow = now - self.last_answer >= FLUSH_INTERVAL;
        self.last_answer = now;
        if was_slow || self.terminal.is_interactive {
            self.flush()?;
        }
        Ok(())
    }

    /// A wrong answer is a result like any other, and leaves the exit status alone.
    fn note_outcome(&mut self, marked: &Marked<'_>) {
        let is_undecided = matches!(marked.check, Some(Ok(check)) if check.correct.is_none());
        match marked.outcome() {
            Err(_) => self.exit = Exit::BadInput,
            Ok(report) if report.status == Status::Stopped || is_undecided => {
                self.exit = self.exit.then(Exit::Stopped);
            }
            Ok(_) => {}
        }
        if marked.agrees() == Some(false) {
            self.differing.push(marked.level.line);
        }
    }

    fn write_text(&mut self, marked: &Marked<'_>) -> Result {
        let place = place(marked.level);
        let report = match marked.outcome() {
            Ok(report) => report,
            Err(error) => {
                let line = format!("{place}: Error: {}", without_place(error, marked.level));
                return self.terminal.verdict(line, Exit::BadInput);
            }
        };
        let (verdict, exit) = verdict(marked, report);
        self.terminal.verdict(format_args!("{place}: {verdict}"), exit)?;
        if let (Ok(puzzle), Some(solution)) = (&marked.level.puzzle, report.best_path()) {
            boards::path(self.terminal, puzzle, solution, Some(self.show))?;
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
    fn name_disagreements(&mut self) -> Result {
        let Some(first) = self.differing.first() else { return Ok(()) };
        let count = counted(self.differing.len() as u64, "answer");
        let summary =
            format!("{count} DIFFERED from the published cost, the first on line {first}.");
        if self.terminal.json || self.table.is_some() {
            complain("warning", summary);
            return Ok(());
        }
        self.terminal.verdict(summary, Exit::Negative)
    }
}

/// Which level it is, such as `level 2 (Corner)` or `line 7`.
fn place(level: &Level) -> String {
    if let Some(number) = level.number {
        return match &level.title {
            Some(title) if *title != number.to_string() => format!("level {number} ({title})"),
            _ => format!("level {number}"),
        };
    }
    match &level.id {
        Some(serde_json::Value::String(id)) => format!("line {} ({id})", level.line),
        Some(id) => format!("line {} ({id})", level.line),
        None => format!("line {}", level.line),
    }
}

/// The message, without the line or level with which it begins.
fn without_place(error: &Error, level: &Level) -> String {
    let message = error.to_string();
    let place = match level.number {
        Some(number) => format!("level {number}: "),
        None => format!("line {}: ", level.line),
    };
    message.strip_prefix(&place).unwrap_or(&message).to_owned()
}

/// The verdict in words, and the status that gives its colour.
fn verdict(marked: &Marked<'_>, report: &Report) -> (String, Exit) {
    if let Some(Ok(check)) = marked.check {
        return (check.to_string(), check.into());
    }
    let exit = report.status.into();
    let published = marked.level.published.map(|published| published.cost());
    match marked.agrees().zip(published) {
        Some((true, cost)) => (format!("{report} Agrees with the published {cost}."), exit),
        Some((false, cost)) => {
            (format!("{report} DIFFERS from the published {cost}."), Exit::Negative)
        }
        None if marked.level.lacks_answer => {
            (format!("No `answer` to judge. The solver's own result: {report}"), exit)
        }
        // In a collection, a remark tells which of a game's rules the solution never uses.
        None => match (marked.level.number, report.remark()) {
            (Some(_), Some(remark)) => (format!("{report} {remark}"), exit),
            _ => (report.to_string(), exit),
        },
    }
}
