//! Finding the next move, making it and taking it back.

mod agenda;
mod chores;
mod double_step;
mod generator;
mod marks;
mod mover;
mod planner;
mod sandwich;
mod screen;

pub(super) use agenda::{Agenda, Choice};
pub(super) use chores::Chores;
pub(super) use generator::Generator;
pub(super) use marks::Marks;
pub(super) use mover::{Mover, Play};
pub(super) use screen::Screen;

/// A plain move as the hash table and the killers keep it: from, then to. Zero is none.
pub(super) type Hint = rust_hdl::prelude::Bits<12>;
