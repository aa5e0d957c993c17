//! The link between a stream of bytes and the search cores.
//!
//! ```text
//! rx ─► deframer ─► receiver ─► queue ─► dispatcher ─► jobs, tables ─► cores
//!                      │ └──── aborts ─► switchboard (a slot for each core) ◄─┘
//!                      ▼ status               ▼ reports
//! tx ◄─ framer ◄──── sender ◄──────────── collector
//! ```
//!
//! It has no timers. It answers every frame with a status, and leaves it to the
//! host to notice what is missing. [`cellchess_protocol::wire`] defines the bytes.

mod checksum;
mod collector;
mod core_slot;
mod deframer;
mod dispatcher;
mod framer;
mod queue;
mod receiver;
mod sender;
mod switchboard;
#[cfg(test)]
mod tests;
mod top;

/// The limits of the wire format, which `docs/protocol.md` describes.
pub mod wire {
    pub use cellchess_protocol::wire::{MAX_CORES, VERSION};
}

pub use top::Link;

/// One bit for each core.
pub type CoreSet = rust_hdl::prelude::Bits<{ wire::MAX_CORES }>;
