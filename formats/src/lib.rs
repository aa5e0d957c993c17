//! EPD and PGN, as people really save them. Files stream: only one record is in memory at a time.

mod encoding;
mod epd;
mod lines;
pub mod pgn;
mod records;

pub use epd::Record;
pub use lines::Lines;
pub use records::Records;

/// Why one record cannot be read. The records after it still can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    pub line: u64,
    pub cause: String,
}

impl Fault {
    pub fn new(line: u64, cause: impl ToString) -> Self {
        let cause = cause.to_string();
        Self { line, cause }
    }
}
