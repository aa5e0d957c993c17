/// What is wrong with one record. The records after it can still be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    /// The line of the file, from 1.
    pub line: u64,
    /// The cause, in words.
    pub cause: String,
}

impl Fault {
    /// A fault on `line`.
    pub fn new(line: u64, cause: impl ToString) -> Self {
        let cause = cause.to_string();
        Self { line, cause }
    }
}
