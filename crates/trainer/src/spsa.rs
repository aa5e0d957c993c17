//! Tunes the policy's numbers all together, by simultaneous perturbation (SPSA).
//!
//! For each pair of games every number is nudged up or down at random, and that policy plays its
//! opposite. Then every number moves a little towards the winner's.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Context;
use cellchess_evaluation::Network;
use cellchess_protocol::{Evaluator, Policy};
use cellchess_rules::Game;
use fastrand::Rng;

use crate::games::self_play::Side;
use crate::games::trial;
use crate::parallel;

/// Each number that is tuned, with a nudge that should cost a few Elo. Limits on depth are left
/// out, since short searches would fit them to themselves.
const NUDGES: [(&str, f64); 31] = [
    ("aspiration", 9.0),
    ("reverse_futility", 25.0),
    ("razoring", 100.0),
    ("null_move_base", 16.0),
    ("null_move_surplus", 90.0),
    ("late_moves_base", 2.0),
    ("futility", 35.0),
    ("history_pruning", 1200.0),
    ("quiet_loss", 12.0),
    ("capture_loss", 40.0),
    ("check_loss", 70.0),
    ("bad_capture_loss", 45.0),
    ("quiescence_futility", 60.0),
    ("quiescence_moves", 1.5),
    ("singular_margin", 8.0),
    ("double_margin", 12.0),
    ("reduction_base", 32.0),
    ("reduction_on_pv", 45.0),
    ("reduction_at_cut_node", 45.0),
    ("reduction_unless_improving", 45.0),
    ("reduction_if_check", 45.0),
    ("reduction_if_killer", 45.0),
    ("reduction_if_capture", 45.0),
    ("reduction_beside_capture", 45.0),
    ("reduction_by_history", 18.0),
    ("deeper_margin", 25.0),
    ("history_growth", 120.0),
    ("history_offset", 100.0),
    ("threat_order", 5000.0),
    ("check_order", 5000.0),
    ("correction_rate", 4.0),
];

/// The share of a nudge by which one more win than losses moves a number, at first. It falls to 0.
const RATE: f64 = 0.014;

/// By tuned number, in its nudges.
type Offsets = [f64; NUDGES.len()];

/// A tuning, and how far it has got.
pub struct Spsa {
    start: Policy,
    offsets: Offsets,
}

impl Spsa {
    /// One that goes out from `start`.
    pub fn new(start: Policy) -> Self {
        let offsets = [0.0; NUDGES.len()];
        Self { start, offsets }
    }

    /// The best so far.
    pub fn policy(&self) -> Policy {
        self.at(&self.offsets)
    }

    /// Plays these `pairs` of games of chess, out of `all`, with so many `nodes` a move.
    pub fn play(&mut self, pairs: Range<u64>, all: u64, nodes: u32) -> anyhow::Result<()> {
        let chess = Arc::new(Game::chess());
        let network = Network::built_in(&chess, Evaluator::NETWORK).context("no network")?;
        self.learn(pairs, all, |policies, number| {
            let sides = || policies.map(|it| Side::new(&chess, Some(&network)).with_policy(it));
            trial::pair(&chess, sides, nodes, number)
        })
    }

    /// `points` gives those of the first policy, out of 2.
    fn learn(
        &mut self,
        pairs: Range<u64>,
        all: u64,
        points: impl Fn([Policy; 2], u64) -> anyhow::Result<f32> + Sync,
    ) -> anyhow::Result<()> {
        let threads = &mut vec![(); parallel::cpu_cores()];
        let steps = parallel::map(threads, pairs, |(), number| {
            let mut random = Rng::with_seed(number);
            let signs: Offsets = std::array::from_fn(|_| if random.bool() { 1.0 } else { -1.0 });
            let nudged = |by: f64| std::array::from_fn(|at| self.offsets[at] + by * signs[at]);
            let won = points([1.0, -1.0].map(|by| self.at(&nudged(by))), number)?;
            let rate = RATE * (1.0 - number as f64 / all as f64);
            anyhow::Ok(signs.map(|sign| sign * rate * 2.0 * (f64::from(won) - 1.0)))
        });
        for step in steps {
            (self.offsets.iter_mut().zip(step?)).for_each(|(offset, step)| *offset += step);
        }
        Ok(())
    }

    fn at(&self, offsets: &Offsets) -> Policy {
        let mut words = self.start.words();
        for (word, number) in words.iter_mut().zip(Policy::NUMBERS) {
            if let Some(at) = NUDGES.iter().position(|it| it.0 == number.name) {
                let value = f64::from(*word as i16) + offsets[at] * NUDGES[at].1;
                *word = value.round() as i16 as u16;
            }
        }
        Policy::from_words(&words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_nudge_moves_a_number() {
        let nudged = Spsa::new(Policy::DEFAULT).at(&[1.0; NUDGES.len()]);
        assert_eq!(nudged.to_string().split(' ').count(), NUDGES.len());
    }

    #[test]
    fn it_finds_the_best_of_one_number_among_many_that_do_not_matter() {
        let best = Policy::DEFAULT.futility + 50;
        let mut spsa = Spsa::new(Policy::DEFAULT);
        let nearer_wins = |policies: [Policy; 2], _| {
            let [first, second] = policies.map(|it| it.futility.abs_diff(best));
            Ok(1.0 + second.cmp(&first) as i8 as f32)
        };
        for first in (0..400).step_by(4) {
            spsa.learn(first..first + 4, 400, nearer_wins).unwrap();
        }
        assert!(spsa.policy().futility.abs_diff(best) <= 2);
    }

    #[test]
    fn real_games_change_the_policy_and_a_run_repeats() {
        let [first, again] = [(); 2].map(|()| {
            let mut spsa = Spsa::new(Policy::DEFAULT);
            spsa.play(0..6, 100, 100).unwrap();
            spsa.policy()
        });
        assert_ne!(first, Policy::DEFAULT);
        assert_eq!(first, again);
    }
}
