//! The numbers that shape the search. The fabric loads them, so tuning needs no new bitstream.

mod number;

use std::fmt;

pub use number::{BadPolicy, Number};

/// Declares each number once, with its default and its range.
macro_rules! policy {
    ($($(#[$doc:meta])* $name:ident = $default:expr, $range:expr;)*) => {
        /// The numbers that shape the search, in centipawns and plies unless they say otherwise.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Policy {
            $($(#[$doc])* pub $name: i16,)*
        }

        impl Policy {
            pub const DEFAULT: Self = Self { $($name: $default,)* };

            pub const NUMBERS: &[Number] = &[$(Number {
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
            pub fn set(&mut self, name: &str, value: &str) -> Result<(), BadPolicy> {
                let mut numbers = Self::NUMBERS.iter().zip([$(&mut self.$name,)*]);
                let unknown = || BadPolicy::Name(name.into(), stringify!($($name),*));
                let (number, field) = numbers.find(|it| it.0.name == name).ok_or_else(unknown)?;
                *field = number.parse(value)?;
                Ok(())
            }
        }
    };
}

policy! {
    /// Half the width of the first aspiration window, and the least depth that has one.
    aspiration = 19, 1..=255;
    aspiration_depth = 4, 1..=63;
    /// The least depth at which a move that another search is inside is left for later, or 0.
    defer_depth = 3, 0..=63;

    /// Reverse futility pruning: its greatest depth, and its margin for each ply.
    reverse_futility_depth = 8, 0..=63;
    reverse_futility = 53, 0..=1000;
    /// The same for razoring.
    razoring_depth = 3, 0..=63;
    razoring = 194, 0..=2000;
    /// The null move: its least depth, and its reduction in sixteenths of a ply, which is `base +
    /// growth × depth`. Each `surplus` of the evaluation over beta adds a ply, up to three.
    null_move_depth = 3, 1..=64;
    null_move_base = 67, 16..=255;
    null_move_growth = 4, 0..=16;
    null_move_surplus = 175, 16..=2000;
    /// The least depth of an internal iterative reduction.
    iir_depth = 4, 2..=64;

    /// Late move pruning: quiet moves end after `base + depth²`, or half that unless the
    /// evaluation is improving.
    late_moves_base = 5, 0..=1000;
    /// Futility pruning: its greatest reduced depth, and its margin for each ply.
    futility_depth = 7, -1..=63;
    futility = 40, 0..=1000;
    /// History pruning: its greatest depth, and how far below zero a history may be for each ply.
    history_pruning_depth = 4, 0..=63;
    history_pruning = 3255, 0..=16000;
    /// Pruning by exchange: its greatest depth, what a quiet move may lose for each squared ply of
    /// its reduced depth, and what a capture or a check may for each ply.
    exchange_pruning_depth = 8, 0..=63;
    quiet_loss = 19, 0..=500;
    capture_loss = 101, 0..=500;
    check_loss = 112, 0..=2000;
    /// A capture that loses more than this comes after the quiet moves.
    bad_capture_loss = 71, 0..=2000;
    /// In quiescence: how near to alpha a capture must come, and how many moves are tried.
    quiescence_futility = 149, 0..=1000;
    quiescence_moves = 3, 1..=255;

    /// Singular extensions: their least depth, their margin in sixteenths for each ply, the further
    /// margin that earns a second ply, and how many of those one line may have.
    singular_depth = 6, 2..=64;
    singular_margin = 20, 1..=255;
    double_margin = 18, 0..=1000;
    double_extensions = 6, 0..=15;

    /// Late move reductions, in 64ths of a ply: `base + growth × ln(depth) × ln(moves)`, and then
    /// each of the terms below that applies.
    reduction_base = 78, -128..=255;
    reduction_growth = 27, 0..=64;
    reduction_on_pv = -89, -128..=128;
    reduction_at_cut_node = 76, -128..=128;
    reduction_unless_improving = 80, -128..=128;
    reduction_if_check = -66, -128..=128;
    reduction_if_killer = -60, -128..=128;
    reduction_if_capture = -65, -128..=128;
    /// The transposition table's move is a capture.
    reduction_beside_capture = 69, -128..=128;
    /// What comes off for each 4,096 of the move's history.
    reduction_by_history = 50, 0..=255;
    /// A reduced move that beats the best by this much is searched again a ply deeper.
    deeper_margin = 53, 0..=1000;

    /// A cut-off changes a history by `growth × depth - offset`, up to `most`, out of 16,384.
    history_growth = 478, 0..=2000;
    history_offset = 181, 0..=1000;
    history_most = 2400, 0..=8000;
    /// What a quiet move's order gains if it flees a cheaper attacker, and loses if it meets one.
    threat_order = 7312, 0..=30000;
    /// What it gains if it checks. At 0, a check is also pruned like any quiet move.
    check_order = 12362, 0..=30000;
    /// A correction moves by the error times the depth, in so many 64ths.
    correction_rate = 8, 0..=64;
}

impl Policy {
    /// The defaults, but for the numbers that `text` gives as `name=value`.
    pub fn parse(text: &str) -> Result<Self, BadPolicy> {
        let mut policy = Self::DEFAULT;
        for word in text.split_whitespace() {
            let (name, value) = word.split_once('=').unwrap_or((word, ""));
            policy.set(name, value)?;
        }
        Ok(policy)
    }

    /// The same with little pruning, for a search that is given plies and not time.
    pub fn cautious(self) -> Self {
        Self {
            reverse_futility_depth: 3,
            razoring_depth: 0,
            null_move_base: 48,
            iir_depth: 64,
            late_moves_base: 1000,
            futility_depth: 0,
            history_pruning_depth: 0,
            exchange_pruning_depth: 0,
            reduction_base: 0,
            reduction_at_cut_node: 0,
            reduction_unless_improving: 0,
            ..self
        }
    }
}

/// What [`Policy::parse`] reads: the numbers that are not the defaults.
impl fmt::Display for Policy {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let values = self.words().into_iter().map(|word| word as i16);
        let changed = (Self::NUMBERS.iter().zip(values)).filter(|(it, value)| it.default != *value);
        let words = changed.map(|(it, value)| format!("{}={value}", it.name));
        out.write_str(&Vec::from_iter(words).join(" "))
    }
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
        let parse = Policy::parse;
        assert_eq!(parse(" aspiration=9  reduction_base=-3"), Ok(expected));
        assert_eq!(expected.to_string(), "aspiration=9 reduction_base=-3");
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
