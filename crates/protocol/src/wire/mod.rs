//! The wire format, which the hardware, the twin and the host all take from here.
//!
//! The host sends requests and the fabric sends replies, each in a frame
//! with a CRC-32. `docs/protocol.md` says how the two recover a lost frame.
//!
//! ```
//! use cellchess_protocol::wire::{Command, Request, Unframer};
//!
//! let hello = Request { stamp: 1, command: Command::Hello { session: 7 } };
//! let mut bytes = b"AT\r".to_vec();
//! hello.encode(&mut bytes);
//!
//! let mut unframer = Unframer::default();
//! let frames: Vec<_> = bytes.iter().filter_map(|&byte| unframer.push(byte)).collect();
//! assert!(frames[0].is_err());
//! assert_eq!(Request::decode(frames[1].as_ref().unwrap()), Ok(hello));
//! ```

pub mod frame;
mod identity;
pub mod reply;
pub mod request;

pub use frame::{Damaged, Unframer};
pub use identity::{Identity, design_id};
pub use reply::{Reply, Status};
pub use request::{Command, Order, Request};

/// Changes whenever a frame changes its layout. Any other change shows in the design's ID.
pub const VERSION: u8 = 3;

/// Tags run from 0 to one less than this.
pub const TAGS: usize = 32;

/// The jobs that may be out at once, which is how many reports the fabric keeps to send again. A lone
/// core needs few, and the smallest chips have no block RAM for more.
pub const fn most_jobs(cores: usize) -> usize {
    if cores == 1 { 8 } else { TAGS }
}

/// Bytes of jobs and tables that can wait in front of the cores.
pub const QUEUE_BYTES: usize = 4096;

/// The most cores that one link serves.
pub const MAX_CORES: usize = 16;

/// The most words in one [`Order::Table`]. It keeps a frame as short as a job's,
/// and so as likely to cross a noisy line.
pub const MAX_TABLE_WORDS: usize = 40;

/// The session of a fabric that has no host.
pub const NO_SESSION: u16 = 0;
