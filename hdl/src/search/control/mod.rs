//! Takes each search through its job, a step for each answer.
//!
//! ```text
//! cycle         0           2       4          5        6
//! answers ─► scheduler ─► frames ─► scales ─► steps ─► requests
//!    └─────► mailboxes ─────▲─────► intake      │
//!                           └───────────────────┘
//! ```
//!
//! It is the twin's recursion with its stack in RAM. A call writes a new [`Frame`](state::Frame),
//! and a return wakes the search again, one frame up. The steps have the twin's numbers.

mod inbox;
mod intake;
mod requests;
mod scales;
mod stack;
mod state;
mod steps;
#[cfg(test)]
mod tests;
mod top;

pub(super) use top::Control;
