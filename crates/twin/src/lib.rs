//! The fabric in plain, fast Rust. One search makes the RTL's very nodes, and a model gives its cycles.
//!
//! | | Does |
//! |---|---|
//! | `search` | the recursion, its move picker, and how a game ends |
//! | `array` | boards, attacks, moves and exchanges |
//! | `evaluation` | the network, the terms, and the endings that cannot be won |
//! | `memory` | what the searches share: the transposition table and the histories |
//! | `program`, `port` | the words that the host loads; a job in, and a report out |
//! | `events`, `timing` | what a search asks of the units, and the cycles that this takes |
//! | `link` | the link in front of the searches, and the board's clock |
//!
//! Programs should use `cellchess_sim::twin`. This crate stands alone so that an experiment in
//! search rebuilds little, and it may change in any release.

mod array;
mod evaluation;
mod events;
mod link;
mod memory;
mod port;
mod program;
mod search;
mod searcher;
mod timing;

pub use evaluation::Evaluated;
pub use link::TwinLink;
pub use searcher::Searcher;
