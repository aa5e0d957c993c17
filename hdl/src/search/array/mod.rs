//! The boards of every search and ply, and the 8x8 cells that answer questions about them.
//!
//! ```text
//! cycle     0    1    2      3        4         5       6        7
//! pass ───► boards ─► edit ─► sides ─► talkers ─► rays ─► sieve ─► answer
//!             ▲         │    └ ways ─┘ wanted
//!             └─────────┴─► keys and census ─► ledger
//! ```
//!
//! It takes a [`Pass`] in every cycle, from any search. A pass may change its board on the way, and
//! the next pass over that board must wait for the answer.

mod boards;
mod castling;
mod cells;
mod census;
mod editor;
mod ledger;
mod movement;
mod occupancy;
mod referee;
mod sandwiches;
mod sieve;
mod signals;
mod status;
mod survey;
mod talkers;
#[cfg(test)]
mod tests;
mod top;
mod wanted;

pub(crate) use occupancy::{CodeAt, Occupancy, OfKinds};
pub(crate) use signals::{
    Answer, Board, Booking, Census, Change, Facts, Ledger, Pass, Position, Question, Status,
    Stored, YellowWrite,
};
pub(crate) use top::{Array, LATENCY, STORE_CYCLE};
