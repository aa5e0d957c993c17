//! Alpha-beta: a node's window, its verdict, and what is remembered of it.
//!
//! Scores carry a bias, so they compare without a sign. A window is kept as alpha and the score
//! just below beta, because then the opponent's window is the same two numbers, inverted.

mod hash;
mod killers;
mod standing;
mod verdict;
mod window;

pub(super) use hash::HashTable;
pub(super) use killers::{KillerTable, Killers};
pub(super) use standing::Standing;
pub(super) use verdict::Verdict;
pub(super) use window::{Node, Window};

type Score = rust_hdl::prelude::Bits<16>;
type Depth = rust_hdl::prelude::Bits<5>;
