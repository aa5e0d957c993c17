//! `cellchess uci`.

mod board_time;
mod clients;
mod faults;
pub mod gui;
mod options;
mod protocol;
mod results;
