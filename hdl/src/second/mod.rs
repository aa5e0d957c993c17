//! The second core: several searches take turns in one set of pipelined units.
//!
//! ```text
//! loader ─► control ─┬─► maker ─────────────────┬─► array: boards ─► 8x8 cells
//!              │     ├─► lister ─► picker ─► exchanger ─┘   │
//!              │     ├─► assessor ◄─┬─ network ◄────────────┘
//! reporter ◄───┘     │              └─ table, corrections, repetitions
//!                    └─► busy marks, principal variations
//! ```
//!
//! A unit keeps no position of its own. Each request and each answer carries the number of its
//! search, and a search waits for one answer at a time, so no queue can overflow.

mod array;
mod assessor;
mod control;
mod core;
mod fabric;
mod mailbox;
mod memory;
mod moves;
mod network;
mod picker;
mod policy;
mod port;
mod rules;
mod scheduler;
mod signals;
mod simulated;
#[cfg(test)]
mod testing;
mod worths;

pub(crate) use fabric::Fabric;
pub use fabric::Size;
pub use simulated::FabricWithSdram;
