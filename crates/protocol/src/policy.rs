//! The numbers that shape the search, in centipawns and plies. A core loads them as tables, so
//! tuning needs no new bitstream.

use std::ops::RangeInclusive;

/// A position this far from the job's root is scored as it stands.
pub const MAX_PLY: u8 = 48;
/// A core's own transposition table has `1 << HASH_BITS` entries.
pub const HASH_BITS: usize = 11;
/// Each keeps so many more bits of its key.
pub const PRIVATE_TAG_BITS: usize = 26;
/// An entry of the shared table outlives a search of its position that is this much shallower.
pub const KEPT_IF_DEEPER_BY: u8 = 2;
/// From this many reversible plies on, a stored score may hide the fifty-move rule.
pub const CLOCK_NEAR_DRAW: u8 = 80;
/// A reduction is counted in sixteenths of a ply.
pub const REDUCTION_SHIFT: usize = 4;
/// The most plies that a late move loses. It is all ones, so that the hardware need not compare.
pub const MAX_REDUCTION: u8 = 7;
/// A history score has 8 bits, and all but this many come off a reduction.
pub const HISTORY_SHIFT: usize = 3;
/// An aspiration window that fails is widened by this, then by twice as much, and so on.
pub const FIRST_WIDENING: u16 = 32;
/// It is opened after so many.
pub const WIDENINGS: usize = 5;

/// The numbers that depend on how an evaluation scores, and so are kept with its weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Margins {
    /// What having the move is worth.
    pub tempo: u16,
    /// By depth: a position that is so far above beta is cut off.
    pub reverse_futility: [u16; 4],
    /// By depth: a move must come so near to alpha to be made.
    pub futility: [u16; 2],
}

impl Margins {
    pub const TERMS: Self = Self {
        tempo: 12,
        reverse_futility: [0, 64, 128, 192],
        futility: [64, 128],
    };
}

/// One number of a policy.
#[derive(Clone, Debug)]
pub struct Number {
    pub name: &'static str,
    pub default: i16,
    pub range: RangeInclusive<i16>,
}

impl Number {
    /// A value for it.
    pub fn parse(&self, text: &str) -> Result<i16, BadPolicy> {
        let value = text.parse().ok().filter(|value| self.range.contains(value));
        value.ok_or(BadPolicy::Value(
            self.name,
            *self.range.start(),
            *self.range.end(),
        ))
    }
}

/// Declares each number once, with its default and its range.
macro_rules! policy {
    ($(#[$about:meta])* $type:ident; $($(#[$doc:meta])* $name:ident = $default:expr, $range:expr;)*) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $type {
            $($(#[$doc])* pub $name: i16,)*
        }

        impl $type {
            pub const DEFAULT: Self = Self { $($name: $default,)* };

            pub const NUMBERS: &[$crate::policy::Number] = &[$($crate::policy::Number {
                name: stringify!($name),
                default: $default,
                range: $range,
            },)*];

            /// A word for each number, in their order.
            pub fn words(&self) -> Vec<u16> {
                vec![$(self.$name as u16,)*]
            }

            /// Reads those words, and holds each to its range.
            pub fn from_words(words: &[u16]) -> Self {
                let mut policy = Self::DEFAULT;
                let fields = Self::NUMBERS.iter().zip([$(&mut policy.$name,)*]);
                for ((number, field), &word) in fields.zip(words) {
                    *field = (word as i16).clamp(*number.range.start(), *number.range.end());
                }
                policy
            }

            /// Changes one number.
            pub fn set(&mut self, name: &str, value: &str) -> Result<(), $crate::policy::BadPolicy> {
                let mut numbers = Self::NUMBERS.iter().zip([$(&mut self.$name,)*]);
                let unknown = || $crate::policy::BadPolicy::Name(name.into(), stringify!($($name),*));
                let (number, field) = numbers.find(|it| it.0.name == name).ok_or_else(unknown)?;
                *field = number.parse(value)?;
                Ok(())
            }
        }
    };
}
pub(crate) use policy;

policy! {
    /// The other numbers.
    Policy;

    /// Half the width of the first aspiration window.
    aspiration = 16, 1..=255;
    /// The least depth of a node that uses the shared table, or 0 if none does.
    shared_depth = 2, 0..=31;
    /// The least depth of a node that a core leaves for later if another is at it, or 0.
    defer_depth = 3, 0..=31;
    /// The greatest depth at which a check earns a ply.
    extension_depth = 31, 0..=31;

    /// The greatest depth of reverse futility pruning, and its margin for each ply past the third.
    reverse_futility_depth = 5, 0..=31;
    reverse_futility_step = 80, 0..=1000;
    /// The same for futility pruning, past the first ply.
    futility_depth = 3, 0..=31;
    futility_step = 80, 0..=1000;
    /// Late move pruning: up to this depth, quiet moves end after `base + growth × depth² / 16`.
    late_moves_depth = 3, 0..=31;
    late_moves_base = 5, 1..=31;
    late_moves_growth = 24, 0..=255;
    /// The reply to a pass is shallower by `(base + growth × depth) / 16`.
    null_move_base = 32, 16..=255;
    null_move_growth = 4, 0..=16;

    /// Late move reductions, in sixteenths of a ply: `base + by_depth × ln(depth) + by_moves ×
    /// ln(moves)`, and then each of the terms below that applies.
    reduction_base = -10, -64..=64;
    reduction_by_depth = 14, 0..=32;
    reduction_by_moves = 11, 0..=32;
    /// The window is wide.
    reduction_on_pv = -8, -20..=20;
    /// The node was expected to cut off.
    reduction_at_cut_node = 16, -20..=20;
    /// The other side attacks the square that the piece goes to, or that it leaves.
    reduction_if_guarded = 16, -20..=20;
    reduction_if_fleeing = -16, -20..=20;
    /// What a quiet move's history gains for each ply if it cuts off, and loses if it does not.
    history_bonus = 96, 0..=255;
    history_malus = 3, 0..=255;
}

/// Text that is no [`Policy`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPolicy {
    #[error("`{0}` is not one of {1}")]
    Name(String, &'static str),
    #[error("expected {0}=N, with N from {1} to {2}")]
    Value(&'static str, i16, i16),
}

impl Policy {
    /// The same with little pruning, for a search that is given plies and not time.
    pub fn cautious(self) -> Self {
        Self {
            reverse_futility_depth: 3,
            futility_depth: 1,
            late_moves_depth: 0,
            reduction_base: -11,
            reduction_by_depth: 18,
            reduction_by_moves: 4,
            reduction_at_cut_node: 0,
            reduction_if_guarded: 0,
            ..self
        }
    }

    /// A position that is so far above beta is cut off.
    pub fn reverse_futility(&self, margins: &Margins, depth: u8) -> Option<u16> {
        let margin = extended(&margins.reverse_futility, self.reverse_futility_step, depth);
        (i16::from(depth) <= self.reverse_futility_depth).then_some(margin)
    }

    /// A move must come so near to alpha to be made.
    pub fn futility(&self, margins: &Margins, depth: u8) -> Option<u16> {
        let margin = extended(&margins.futility, self.futility_step, depth);
        (i16::from(depth) <= self.futility_depth).then_some(margin)
    }

    /// The quiet move that follows so many tried is the last.
    pub fn late_moves(&self, depth: u8) -> Option<u8> {
        let growth = i32::from(self.late_moves_growth) * i32::from(depth).pow(2) / 16;
        let moves = i32::from(self.late_moves_base) + growth;
        (i16::from(depth) <= self.late_moves_depth && moves < 32).then_some(moves as u8)
    }

    /// Whether a node of this depth may leave any of its moves out.
    pub fn prunes_at(&self, depth: u8) -> bool {
        let deepest = self
            .reverse_futility_depth
            .max(self.futility_depth)
            .max(self.late_moves_depth);
        i16::from(depth) <= deepest
    }

    /// The plies that a pass takes off, besides its own.
    pub fn null_move_reduction(&self, depth: u8) -> Option<u8> {
        let plies = (self.null_move_base + self.null_move_growth * i16::from(depth)) / 16;
        (depth >= 2).then_some(plies.min(15) as u8)
    }

    /// The part of a reduction that depends on the depth.
    pub fn reduction_at(&self, depth: u8) -> i16 {
        self.reduction_base + times_ln(self.reduction_by_depth, depth)
    }

    /// The part that depends on the moves tried. The first two are not reduced.
    pub fn reduction_after(&self, tried: u8) -> Option<i16> {
        (tried >= 2).then(|| times_ln(self.reduction_by_moves, tried + 1))
    }
}

fn extended(margins: &[u16], step: i16, depth: u8) -> u16 {
    let last = usize::from(depth).min(margins.len() - 1);
    margins[last] + step as u16 * (u16::from(depth) - last as u16)
}

fn times_ln(factor: i16, number: u8) -> i16 {
    (f64::from(factor) * f64::from(number.max(1)).ln()).round() as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_changes_the_numbers_that_it_names() {
        let expected = Policy {
            aspiration: 9,
            reduction_base: -3,
            ..Policy::DEFAULT
        };
        let parse =
            |text| crate::Policies::parse(crate::Generation::First, text).map(|it| it.first);
        assert_eq!(parse(" aspiration=9  reduction_base=-3"), Ok(expected));
        for (text, message) in [
            (
                "aspiration=0",
                "expected aspiration=N, with N from 1 to 255",
            ),
            ("aspiration", "expected aspiration=N, with N from 1 to 255"),
            ("speed=3", "`speed` is not one of aspiration, "),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
