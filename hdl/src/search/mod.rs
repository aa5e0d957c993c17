//! The search core: alpha-beta around one cell array and one adder tree.
//!
//! | Part | Does |
//! |---|---|
//! | `sequencer` | steps through the search; start reading here |
//! | `position/` | the board, whose turn it is, its key, and what the rules say of it |
//! | `moves/` | finds the next move, makes it and takes it back |
//! | `node/` | the window, the verdict, pruning, and the tables that remember |
//! | `port/` | reads a job and writes its report |
//!
//! Each block keeps its own share of the ply stack, and acts on the sequencer's one-hot step.

mod core;
mod lone;
mod moves;
mod node;
mod port;
mod position;
mod sequencer;
mod signals;
mod step;

pub(crate) use self::core::Core;
pub use lone::SearchCore;
