//! What the host sends. Every request starts with the same six bytes:
//!
//! ```text
//! kind | stamp (2) | number | argument (2) | job bytes or table words ...
//! ```

use super::TAGS;
use super::frame::{Damaged, write_frame};

pub const HELLO: u8 = b'H';
pub const POLL: u8 = b'P';
pub const RESEND: u8 = b'N';
pub const JOB: u8 = b'J';
pub const TABLE: u8 = b'T';
pub const ABORT: u8 = b'X';

/// One frame from the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// Counts every frame sent, repeats too. The fabric echoes the last that it
    /// saw, which tells the host what is lost and what is only slow.
    pub stamp: u16,
    /// What the fabric is to do.
    pub command: Command,
}

/// What a request asks for. Each is answered by a status.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Drop all work and start counting from zero. The same in every version.
    Hello {
        /// Chosen at random by the host; [`NO_SESSION`](super::NO_SESSION) says goodbye.
        session: u16,
    },
    /// Only send a status.
    Poll,
    /// Send reports again.
    Resend {
        /// The number of the first report that the host lacks.
        from: u8,
    },
    /// Carry out `order` if it is the next in line, and else ignore it.
    Order {
        /// Its place in line.
        number: u8,
        /// The work.
        order: Order,
    },
}

/// Work that must be done exactly once, and in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Queue a job for the next idle core.
    Job {
        /// Comes back with the report. Less than [`TAGS`].
        tag: u8,
        /// The encoded job.
        bytes: Vec<u8>,
    },
    /// Write consecutive table words in every core, once all are idle.
    Table {
        /// Where the first word goes.
        address: u16,
        /// At most [`MAX_TABLE_WORDS`](super::MAX_TABLE_WORDS).
        words: Vec<u16>,
    },
    /// Cut a job short, whether it runs or still waits. It still reports.
    Abort {
        /// The job's tag.
        tag: u8,
    },
}

impl Request {
    /// Appends the request to `line` as a frame.
    pub fn encode(&self, line: &mut Vec<u8>) {
        match &self.command {
            Command::Hello { session } => write(HELLO, self.stamp, 0, *session, &[], line),
            Command::Poll => write(POLL, self.stamp, 0, 0, &[], line),
            Command::Resend { from } => write(RESEND, self.stamp, *from, 0, &[], line),
            Command::Order { number, order } => order.encode(self.stamp, *number, line),
        }
    }

    /// Reads the contents of a frame.
    pub fn decode(contents: &[u8]) -> Result<Self, Damaged> {
        let [
            kind,
            stamp_low,
            stamp_high,
            number,
            low,
            high,
            ref rest @ ..,
        ] = *contents
        else {
            return Err(Damaged);
        };
        let argument = u16::from_le_bytes([low, high]);
        let tag = low % TAGS as u8;
        let in_line = |order| Command::Order { number, order };
        let command = match kind {
            HELLO => Command::Hello { session: argument },
            POLL => Command::Poll,
            RESEND => Command::Resend { from: number },
            JOB => in_line(Order::Job {
                tag,
                bytes: rest.to_vec(),
            }),
            TABLE => {
                let words = rest
                    .as_chunks()
                    .0
                    .iter()
                    .map(|&word| u16::from_le_bytes(word));
                in_line(Order::Table {
                    address: argument,
                    words: words.collect(),
                })
            }
            ABORT => in_line(Order::Abort { tag }),
            _ => return Err(Damaged),
        };
        Ok(Self {
            stamp: u16::from_le_bytes([stamp_low, stamp_high]),
            command,
        })
    }
}

impl Order {
    /// The orders that make all these `writes` of a word to an address, one after another.
    pub fn tables(writes: &[(u16, u16)]) -> impl Iterator<Item = Self> {
        let runs = writes.chunk_by(|a, b| a.0 + 1 == b.0);
        let runs = runs.flat_map(|run| run.chunks(super::MAX_TABLE_WORDS));
        runs.map(|run| Self::Table {
            address: run[0].0,
            words: run.iter().map(|&(_, word)| word).collect(),
        })
    }

    /// Appends the request for this order, which the host keeps in case it is lost.
    pub fn encode(&self, stamp: u16, number: u8, line: &mut Vec<u8>) {
        match self {
            Self::Job { tag, bytes } => write(JOB, stamp, number, (*tag).into(), bytes, line),
            Self::Table { address, words } => {
                let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
                write(TABLE, stamp, number, *address, &bytes, line);
            }
            Self::Abort { tag } => write(ABORT, stamp, number, (*tag).into(), &[], line),
        }
    }
}

fn write(kind: u8, stamp: u16, number: u8, argument: u16, rest: &[u8], line: &mut Vec<u8>) {
    write_frame(
        &[
            &[kind],
            &stamp.to_le_bytes(),
            &[number],
            &argument.to_le_bytes(),
            rest,
        ],
        line,
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_unknown_requests_are_damaged() {
        assert_eq!(Request::decode(&[POLL, 0, 0, 0, 0]), Err(Damaged));
        assert_eq!(Request::decode(b"?\0\0\0\0\0"), Err(Damaged));
    }
}
