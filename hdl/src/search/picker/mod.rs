//! The move picker: it scores the moves that the lister finds, keeps them, and hands out the best.
//!
//! ```text
//! found ─► scorer ─► lists ─► pruner ─► picked
//!           ▲ ▲                  └────► exchanger
//!  lookouts ┘ └ histories ◄─ lessons
//! ```
//!
//! A node's moves stay in its list until it is left. Each request says what became of the last one,
//! which puts that in another [`Band`](super::signals::Band).

mod contest;
mod evasions;
mod histories;
mod lists;
mod lookouts;
mod pruner;
mod reductions;
mod scan;
mod scorer;
mod signals;
#[cfg(test)]
mod tests;
mod top;

pub(super) use signals::{
    HistoryQuestion, KillerWrite, Lesson, PickRequest, Picked, Picking, Pruning, Scoring, Sequel,
};
pub(super) use top::Picker;
