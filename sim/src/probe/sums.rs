//! What the leaves and the adders hold while a position is scored.

use cellchess_protocol::Evaluator;
use cellchess_protocol::job::layout::{EVAL_UNIT, LEAF_BIAS};
use cellchess_protocol::network::OUTPUT_SHIFT;
use cellchess_rules::{Colour, Square};

use super::tap::Tap;
use crate::SimError;

/// A leaf of the tree, or the output of an adder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sum {
    /// The leaves below it, which are numbered like squares.
    pub cells: u64,
    /// Their worth in centipawns for White.
    pub value: i32,
    /// What it was before the last move.
    pub before: i32,
}

/// The leaves, or one level of adders.
#[derive(Clone, Debug)]
pub struct Level {
    /// What its sums are called.
    pub name: &'static str,
    /// From a1's on.
    pub sums: Vec<Sum>,
}

/// A level's name, the files and ranks that each sum covers, and the cycles by which it follows the cue.
struct Plan(&'static str, (u8, u8), usize);

const OF_TERMS: [Plan; 7] = [
    Plan("leaves", (1, 1), 0),
    Plan("pairs", (2, 1), 0),
    Plan("blocks", (2, 2), 0),
    Plan("eighths", (4, 2), 0),
    Plan("quarters", (4, 4), 1),
    Plan("halves", (8, 4), 1),
    Plan("whole", (8, 8), 1),
];
const OF_NETWORK: [Plan; 7] = [
    Plan("leaves", (1, 1), 4),
    Plan("pairs", (2, 1), 5),
    Plan("fours", (4, 1), 6),
    Plan("eighths", (8, 1), 7),
    Plan("quarters", (8, 2), 8),
    Plan("halves", (8, 4), 9),
    Plan("whole", (8, 8), 10),
];
const OFFSET_CYCLES: usize = 2;

/// Whether the [`Tally`] reads this signal.
pub(super) fn is_needed(path: &str) -> bool {
    let is_of_tree = path.contains(".tree.") && !path.ends_with("clock");
    let ends = [
        "evaluation.evaluated",
        "terms.placed.outlet",
        "total.beat",
        "total.offset",
    ];
    is_of_tree || ends.iter().any(|it| path.ends_with(it))
}

/// Watches a job's first evaluation. A network's takes some beats, which it adds up.
pub(super) struct Tally {
    has_terms: bool,
    /// By cycles ago: whether the tree was given leaves, or promised them.
    cues: u32,
    totals: [Vec<i32>; 7],
    offset: i32,
    score: Option<i32>,
}

impl Tally {
    pub fn new(evaluator: Evaluator) -> Self {
        Self {
            has_terms: evaluator == Evaluator::Terms,
            cues: 0,
            totals: std::array::from_fn(|level| vec![0; 64 >> level]),
            offset: 0,
            score: None,
        }
    }

    fn plans(&self) -> &'static [Plan; 7] {
        if self.has_terms {
            &OF_TERMS
        } else {
            &OF_NETWORK
        }
    }

    /// Tells whether it has seen all.
    pub fn watch(&mut self, tap: &Tap) -> Result<bool, SimError> {
        if self.score.is_some() {
            return Ok(true);
        }
        let cue = match self.has_terms {
            true => "evaluation.terms.placed.outlet.valid",
            false => "evaluation.network.total.beat.valid",
        };
        self.cues = self.cues << 1 | tap.get(cue)? as u32;
        for (level, &Plan(name, _, cycles)) in self.plans().iter().enumerate() {
            for index in (0..64 >> level).filter(|_| self.cues >> cycles & 1 == 1) {
                self.totals[level][index] += self.read(tap, name, level, index)?;
            }
        }
        if !self.has_terms && self.cues >> OFFSET_CYCLES == 1 {
            self.offset = tap.signed("evaluation.network.total.offset")?;
        }
        if tap.is_high("evaluation.evaluated.valid")? {
            self.score = Some(tap.signed("evaluation.evaluated.score")?);
        }
        Ok(self.score.is_some())
    }

    fn read(&self, tap: &Tap, name: &str, level: usize, index: usize) -> Result<i32, SimError> {
        let signal = match (self.has_terms, level) {
            (_, 0) => format!("leaves${index}"),
            (true, 6) => "root".into(),
            (true, _) => format!("{name}${index}.sum"),
            (false, _) => format!("sums${}.q", (64 >> level) - 1 + index),
        };
        if !self.has_terms {
            return tap.signed(&format!("evaluation.network.tree.{signal}"));
        }
        let biased = tap.get(&format!("evaluation.terms.tree.{signal}"))? as i32;
        Ok((biased - (i32::from(LEAF_BIAS) << level)) * i32::from(EVAL_UNIT))
    }

    /// The levels, what joins their root, and the score, all for White.
    pub fn finish(self, mover: Colour) -> ([Level; 7], Option<i32>, i32) {
        let sign = i32::from(mover.forward());
        let centipawns = |total: i32| match self.has_terms {
            true => total,
            false => sign * ((total + (1 << (OUTPUT_SHIFT - 1))) >> OUTPUT_SHIFT),
        };
        let levels = std::array::from_fn(|level| {
            let Plan(name, (files, ranks), _) = self.plans()[level];
            let sum = |(&total, index): (&i32, u8)| {
                let is_below =
                    |it: &Square| it.rank() / ranks * (8 / files) + it.file() / files == index;
                let (cells, value) = (
                    Square::all().filter(is_below).map(Square::bit).sum(),
                    centipawns(total),
                );
                Sum {
                    cells,
                    value,
                    before: value,
                }
            };
            let sums = self.totals[level].iter().zip(0..).map(sum).collect();
            Level { name, sums }
        });
        let linear = (!self.has_terms).then(|| centipawns(self.offset));
        (levels, linear, sign * self.score.unwrap_or(0))
    }
}
