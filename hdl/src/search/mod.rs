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
//! search, and a search has one request in a unit at a time, so no queue can overflow.
//!
//! The control takes some cycles to turn to a search. So the busiest units tell it that an answer is
//! *due*, two cycles before they give it.

pub(crate) mod array;
mod assessor;
mod control;
mod core;
mod lone;
pub(crate) mod mailbox;
pub(crate) mod memory;
mod moves;
mod pending;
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
