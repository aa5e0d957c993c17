//! The second core: several searches take turns in one set of pipelined units.
//!
//! ```text
//! loader ─► control ─┬─► maker ──┬─► array: boards ─► 8x8 cells
//!              │     ├─► lister ─┘            │
//!              │     │      ▼                 │
//!              │     ├─► lists                │
//! reporter ◄───┘     └─► network ◄────────────┘
//! ```
//!
//! A unit keeps no position of its own. Each request and each answer carries the number of its
//! search, and a search has one request out at a time, so no queue can overflow.
//!
//! It counts and lists moves, and evaluates. It cannot search yet.

mod array;
mod control;
mod core;
mod fabric;
mod mailbox;
mod moves;
mod network;
mod port;
mod rules;
mod signals;
#[cfg(test)]
mod testing;

pub use fabric::{Fabric, Size};
