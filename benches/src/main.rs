//! Runs one case in a process of its own, for its peak memory or under a profiler.
//!
//! | command | prints |
//! | --- | --- |
//! | `mice-case NAME [RUNS]` | the least seconds of those runs, and the peak resident bytes |
//! | `mice-case --list` | the names of the cases |
//! | `mice-case --maze SIDE` | the benchmark's maze, a byte a cell |
//! | `mice-case --rush-list COUNT` | seeded Rush Hour boards |

use std::error::Error;
use std::io::{Write, stdout};
use std::time::Instant;

use mice_benches::{BRANCHING, cases, generate_maze, rush_list};

fn main() -> Result<(), Box<dyn Error>> {
    let mut args = std::env::args().skip(1);
    let command = args.next().ok_or("a case must run at least once")?;
    let number: usize = match args.next() {
        Some(text) => text.parse()?,
        None => 1,
    };
    match command.as_str() {
        "--maze" => stdout().write_all(&generate_maze(number, BRANCHING))?,
        "--rush-list" => stdout().write_all(rush_list(number).as_bytes())?,
        "--list" => {
            for case in cases() {
                println!("{}", case.name);
            }
        }
        name => time_case(name, number)?,
    }
    Ok(())
}

fn time_case(name: &str, runs: usize) -> Result<(), Box<dyn Error>> {
    let cases = cases();
    let case =
        cases.iter().find(|case| case.name == name).ok_or("name a case; --list shows them")?;
    let work = case.prepare();
    let mut times = Vec::new();
    for _ in 0..runs {
        let started = Instant::now();
        work();
        times.push(started.elapsed());
    }
    let least = times.into_iter().min().unwrap_or_default();
    println!("{} {}", least.as_secs_f64(), peak_bytes().unwrap_or(0));
    Ok(())
}

/// The most memory that this process has held. Only Linux tells.
fn peak_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: u64 = field.trim().strip_suffix(" kB")?.parse().ok()?;
    Some(kilobytes * 1024)
}
