//! Alpha-beta: a node's window, its verdict, and what is remembered of it.
//!
//! Scores carry a bias, so they compare without a sign. A window is kept as alpha and the score
//! just below beta, because then the opponent's window is the same two numbers, inverted.

mod aspiration;
mod history;
mod killers;
mod late_moves;
mod mate_distance;
mod policy;
mod shared_port;
mod static_eval;
mod threshold;
mod transposition_table;
mod variations;
mod verdict;
mod window;

pub(super) use aspiration::Aspiration;
pub(super) use history::HistoryTable;
pub(super) use killers::KillerTable;
pub(super) use late_moves::LateMoves;
pub(super) use policy::PolicyTable;
pub(super) use shared_port::SharedPort;
pub(super) use static_eval::StaticEvalComparator;
pub(super) use transposition_table::TranspositionTable;
pub(super) use variations::Variations;
pub(super) use verdict::Verdict;
pub(super) use window::Window;
