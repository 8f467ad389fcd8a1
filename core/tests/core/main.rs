//! The core, through its public interface. One binary, so that it links once.

mod analysis;
mod batch;
mod budgets;
mod check;
mod coins;
mod costs;
mod facts;
mod faults;
mod format2;
mod format2_files;
mod game;
mod graph;
mod interpreter;
mod maze_forms;
mod maze_images;
mod mice;
mod pictures;
mod plans;
mod reference;
mod released;
mod released_rules;
mod rule_files;
mod rules;
mod stores;
mod strategies;
mod support;
