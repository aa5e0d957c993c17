//! What the fabric sends.
//!
//! ```text
//! 'S' | version | session (2) | stamp (2) | orders | reports | damaged | cores | identity (8)
//! 'R' | number | tag | report bytes ...
//! ```

use super::frame::{Damaged, write_frame};
use super::{Identity, VERSION};

pub const STATUS: u8 = b'S';
pub const REPORT: u8 = b'R';

/// Set in the count of cores by the twin.
const TWIN: u8 = 0x80;

/// One frame from the fabric.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// How far the fabric has got.
    Status(Status),
    /// A status in another version of the protocol, of which only this much is known.
    OtherVersion(u8),
    /// The answer to a job.
    Report {
        /// Counts reports in the order in which they were finished.
        number: u8,
        /// The job's tag.
        tag: u8,
        /// The encoded report.
        bytes: Vec<u8>,
    },
}

/// The fabric's side of the conversation. Counts wrap at 256.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// From the last hello.
    pub session: u16,
    /// From the last intact request.
    pub stamp: u16,
    /// Orders accepted in this session, which is the number of the next.
    pub orders: u8,
    /// Reports finished in this session. All were sent before this status.
    pub reports: u8,
    /// Damaged frames received since power-up.
    pub damaged: u8,
    /// Search cores behind the link.
    pub cores: u8,
    /// The software twin owns up, so that it cannot pass for hardware behind a port.
    pub is_twin: bool,
    pub identity: Identity,
}

impl Reply {
    /// Appends the reply to `line` as a frame.
    pub fn encode(&self, line: &mut Vec<u8>) {
        match self {
            Self::Status(status) => write_frame(
                &[
                    &[STATUS, VERSION],
                    &status.session.to_le_bytes(),
                    &status.stamp.to_le_bytes(),
                    &[status.orders, status.reports, status.damaged],
                    &[status.cores | if status.is_twin { TWIN } else { 0 }],
                    &status.identity.encode().to_le_bytes(),
                ],
                line,
            ),
            Self::OtherVersion(version) => write_frame(&[&[STATUS, *version]], line),
            Self::Report { number, tag, bytes } => {
                write_frame(&[&[REPORT, *number, *tag], bytes], line);
            }
        }
    }

    /// Reads the contents of a frame.
    pub fn decode(contents: &[u8]) -> Result<Self, Damaged> {
        match *contents {
            [STATUS, version, ..] if version != VERSION => Ok(Self::OtherVersion(version)),
            [
                STATUS,
                _,
                session_low,
                session_high,
                low,
                high,
                orders,
                reports,
                damaged,
                cores,
                ref identity @ ..,
            ] => {
                let identity = identity.try_into().map_err(|_| Damaged)?;
                let session = u16::from_le_bytes([session_low, session_high]);
                let stamp = u16::from_le_bytes([low, high]);
                Ok(Self::Status(Status {
                    session,
                    stamp,
                    orders,
                    reports,
                    damaged,
                    cores: cores & !TWIN,
                    is_twin: cores & TWIN != 0,
                    identity: Identity::decode(u64::from_le_bytes(identity)),
                }))
            }
            [REPORT, number, tag, ref bytes @ ..] => Ok(Self::Report {
                number,
                tag,
                bytes: bytes.to_vec(),
            }),
            _ => Err(Damaged),
        }
    }
}
