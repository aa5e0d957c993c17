//! `cellchess uci`.

mod clients;
mod faults;
mod gui;
mod protocol;
