//! The program, the C library and the Python package as real processes. One binary, so that it
//! links once.

mod c_library;
mod commands;
mod languages;
mod manual;
mod marking;
mod play;
mod process;
mod snapshots;
mod support;
