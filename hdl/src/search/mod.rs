//! The search core: several searches take turns in one set of pipelined units.
//!
//! ```text
//! loader ─► control ─┬─► maker ─────────────────┬─► array: boards ─► 8x8 cells
//!              │     ├─► lister ─► picker ─► exchanger ─┘   │
//!              │     ├─► assessor ◄─┬─ evaluation ◄─────────┘
//! reporter ◄───┘     │              └─ table, corrections, repetitions
//!                    └─► busy marks, principal variations
//! ```
//!
//! A unit keeps no position of its own. Each request and each answer carries the number of its
//! search, and a search waits for one answer at a time, so no queue can overflow.

pub(crate) mod array;
mod assessor;
mod control;
mod core;
mod lone;
pub(crate) mod mailbox;
pub(crate) mod memory;
mod moves;
mod picker;
mod policy;
mod port;
pub(crate) mod queue;
pub(crate) mod rules;
mod scheduler;
pub(crate) mod signals;
mod worths;

pub(crate) use self::core::Core;
pub use lone::SearchCore;
