//! How much of each a fabric has.

use crate::Evaluator;

/// All that a fabric's design depends on, but for its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The searches that take turns in its units. The link serves each as a core of its own.
    pub searches: usize,
    /// What they evaluate by.
    pub evaluator: Evaluator,
    /// What they remember.
    pub tables: Tables,
}

/// How much block RAM a fabric spends on what its searches learn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tables {
    /// Two coarse histories, and no continuation or correction history. They fit an ECP5-25F.
    Small,
    /// The same with a larger transposition table on the chip, for a 45F.
    Medium,
    /// Every history, for an 85F.
    #[default]
    Large,
}

impl Tables {
    /// Each with its name.
    pub const NAMED: [(&str, Self); 3] = [
        ("small", Self::Small),
        ("medium", Self::Medium),
        ("large", Self::Large),
    ];
}

impl Size {
    /// With large tables.
    pub const fn new(searches: usize, evaluator: Evaluator) -> Self {
        Self {
            searches,
            evaluator,
            tables: Tables::Large,
        }
    }

    /// Whether it has the continuation and correction histories, and the finer form of the others.
    pub const fn has_every_history(self) -> bool {
        matches!(self.tables, Tables::Large)
    }

    /// The transposition table that stands in for an SDRAM has two to the power of so many entries.
    /// It gets the block RAM that the network leaves.
    pub const fn chip_table_bits(self) -> u16 {
        match (self.tables, self.evaluator.neurons()) {
            (Tables::Small, _) | (Tables::Large, 129..) => 9,
            (Tables::Medium, _) => 11,
            (Tables::Large, _) => 13,
        }
    }
}
