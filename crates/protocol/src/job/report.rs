use cellchess_rules::{Move, Score};

use super::layout::{Field, MAX_REPORT_BYTES, move_of, score_of, trailer};

/// How a job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It ran to its end.
    Done,
    /// It needed more nodes than it was allowed.
    OverBudget,
    /// The host stopped it.
    Aborted,
}

/// A core's answer to one job.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How the job ended.
    pub status: Status,
    /// The score of a finished search, for the side to move: alpha if no move beats it,
    /// beta if one reaches it.
    pub score: Score,
    /// The last move at the root that beat alpha.
    pub best: Option<Move>,
    /// Legal moves made on the core's board.
    pub nodes: u32,
    /// The count of a perft. For a search, a signature of all its nodes.
    pub leaves: u32,
    /// The cycles spent on the job, from its first byte until its report begins.
    pub cycles: u64,
    items: Vec<u16>,
}

/// Bytes that no core would send.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a core's report cannot be {0} bytes long")]
pub struct BadReport(usize);

impl Report {
    /// Reads the bytes that a core sent.
    pub fn decode(bytes: &[u8]) -> Result<Self, BadReport> {
        let listed = bytes.len().checked_sub(trailer::BYTES);
        let listed = listed.filter(|listed| listed % 2 == 0 && bytes.len() <= MAX_REPORT_BYTES);
        let (items, rest) = bytes.split_at(listed.ok_or(BadReport(bytes.len()))?);
        let record = (rest.iter().rev()).fold(0, |record, &byte| record << 8 | u128::from(byte));
        let get = |field: Field| field.get(record);
        Ok(Self {
            status: match (get(trailer::ABORTED), get(trailer::OVER_BUDGET)) {
                (0, 0) => Status::Done,
                (0, _) => Status::OverBudget,
                _ => Status::Aborted,
            },
            score: score_of(get(trailer::SCORE) as u16),
            best: move_of(get(trailer::BEST) as u16),
            nodes: get(trailer::NODES),
            leaves: get(trailer::LEAVES),
            cycles: (record >> trailer::CYCLES.offset) as u64,
            items: items
                .chunks_exact(2)
                .map(|item| u16::from_le_bytes([item[0], item[1]]))
                .collect(),
        })
    }

    /// The answer to [`Job::moves`](super::Job::moves).
    pub fn moves(&self) -> Vec<Move> {
        self.items.iter().copied().filter_map(move_of).collect()
    }

    /// The answer to [`Job::evaluate`](super::Job::evaluate): each leaf in centipawns for White,
    /// from a1 to h8. Their sum is the root of the tree. `None` if the job was another.
    ///
    /// In a core with a network they are neurons and not squares, and the first has the linear term too.
    pub fn cells(&self) -> Option<[i16; 64]> {
        // The core sends the root, blanks one leaf, and sends the root again.
        let roots = <&[u16; 64]>::try_from(self.items.as_slice()).ok()?;
        Some(std::array::from_fn(|square| {
            let without = roots.get(square + 1).copied().unwrap_or(0);
            roots[square].wrapping_sub(without) as i16
        }))
    }
}
