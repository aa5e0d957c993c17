//! The wide network, whose arithmetic [`cellchess_protocol::second::network`] defines.
//!
//! ```text
//! stored boards ─► changes ─► rows ─► columns of lanes ─► beats ─► 64 leaves ─► 63 adders ─► score
//!                              └────► linear term, count of men ─────────────────────────────┘
//! ```
//!
//! Each search has one live pair of accumulators. They stay at the board that it last scored, and
//! catch up with the next by the squares in which the two differ. A man takes two cycles, one for
//! each side's view. The multipliers then take the lanes of both views in some beats, while the
//! next search's rows are added.

mod beats;
mod changes;
mod column;
mod lane;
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

pub(super) use top::Network;
