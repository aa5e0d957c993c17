//! The two cores. Until hardware agrees with the second, only the twin has it.

use crate::policy::{BadPolicy, Number, Policy};
use crate::{job, second};

/// Which core a fabric has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Generation {
    /// The one that the boards and the RTL have.
    #[default]
    First,
    /// A modern search and a wide network.
    Second,
}

impl Generation {
    /// The greatest depth of a job.
    pub const fn most_depth(self) -> u8 {
        [job::MAX_DEPTH, second::layout::MAX_DEPTH][self as usize]
    }

    /// The most nodes that one job may make.
    pub const fn most_nodes(self) -> u32 {
        [job::MAX_BUDGET, second::layout::MAX_BUDGET][self as usize]
    }

    /// About how many cycles one of its searches takes for a node.
    pub const fn cycles_a_node(self) -> f64 {
        [9.0, 90.0][self as usize]
    }

    /// Those of its policy.
    pub const fn numbers(self) -> &'static [Number] {
        [Policy::NUMBERS, second::Policy::NUMBERS][self as usize]
    }
}

/// The numbers that shape the search of each core.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policies {
    pub first: Policy,
    pub second: second::Policy,
}

impl Policies {
    pub const DEFAULT: Self = Self {
        first: Policy::DEFAULT,
        second: second::Policy::DEFAULT,
    };

    /// The defaults, but for the numbers that `text` gives one core as `name=value`.
    pub fn parse(generation: Generation, text: &str) -> Result<Self, BadPolicy> {
        let mut policies = Self::DEFAULT;
        for word in text.split_whitespace() {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            policies.set(generation, name, value)?;
        }
        Ok(policies)
    }

    /// Changes one number of one core.
    pub fn set(
        &mut self,
        generation: Generation,
        name: &str,
        value: &str,
    ) -> Result<(), BadPolicy> {
        match generation {
            Generation::First => self.first.set(name, value),
            Generation::Second => self.second.set(name, value),
        }
    }

    /// The same with little pruning, for a search that is given plies and not time.
    pub fn cautious(self) -> Self {
        Self {
            first: self.first.cautious(),
            second: self.second.cautious(),
        }
    }
}
