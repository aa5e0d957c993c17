//! `cellchess uci`.

mod board_time;
mod clients;
mod faults;
mod gui;
mod protocol;
