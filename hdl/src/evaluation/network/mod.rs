//! The network, whose arithmetic [`cellchess_protocol::network`] defines.
//!
//! ```text
//! stored boards ─► changes ─► rows ─► lanes ─► multipliers ─► 64 leaves ─► 63 adders ─► score
//!                              └────► linear term, count of men ──────────────────────┘
//! ```
//!
//! Each search has one live pair of accumulators. They stay at the board that it last scored, and
//! catch up with the next by the squares in which the two differ. A man takes two cycles, one for
//! each side's view. The multipliers then take the lanes of both views in some beats, while the
//! next search's rows are added.

mod beats;
mod changes;
mod lane;
mod lanes;
mod linear;
mod loader;
mod multiplier;
mod rows;
mod signals;
#[cfg(test)]
mod tests;
mod top;
mod total;
mod tree;
mod weight_ram;

pub(super) use top::Network;
#[cfg(test)]
pub(crate) use tree::Tree as PipelinedTree;
