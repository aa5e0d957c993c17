//! Searches of random positions on each core in turn, against the twin, with and without the SDRAM.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cellchess_evaluation::{Network, Scorer};
use cellchess_protocol::Policy;
use cellchess_protocol::job::{Job, MAX_DEPTH, Status, TableImage};
use cellchess_rules::{Game, Position, Score};

use super::selftest::outcome;
use super::{Device, DeviceError};

/// The nodes of one round's deepest search, and the same for a simulation of the RTL.
const NODES: u32 = 50_000;
const SIMULATED_NODES: u32 = 200;
/// A sound SDRAM holds stale entries that the twin's lacks, and once it is full gives a false hit
/// in 17M probes. This allows five times as many.
const NODES_PER_FALSE_HIT: u64 = 3_000_000;
/// A chip that is wrong so often has shown it.
const MAX_DIFFERENCES: usize = 100;

/// What a soak test found.
#[derive(Clone, Debug, Default, serde::Serialize)]
#[non_exhaustive]
pub struct Soak {
    /// How long it ran.
    pub seconds: f64,
    /// The searches that were compared.
    pub searches: u64,
    /// Their nodes.
    pub nodes: u64,
    /// Those of them that were made with the SDRAM.
    pub sdram_nodes: u64,
    /// The first of each round, since the rest follow from it.
    pub differences: Vec<Difference>,
}

/// A search in which a core and the twin differ.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Counted from 0.
    pub core: usize,
    /// Whether the SDRAM was in use.
    pub sdram: bool,
    /// The position.
    pub fen: String,
    /// The twin's answer.
    pub expected: String,
    /// The core's.
    pub found: String,
}

impl Soak {
    /// Whether every difference can be put down to a false hit in the SDRAM.
    pub fn passed(&self) -> bool {
        let allowed = (self.sdram_nodes + NODES_PER_FALSE_HIT * 9 / 10) / NODES_PER_FALSE_HIT;
        self.differences.len() as u64 <= allowed && self.differences.iter().all(|it| it.sdram)
    }
}

impl Device {
    /// Tests for `time`, or until each core has had a round of each kind if that takes longer.
    /// No job may be out.
    pub fn soak(
        &mut self,
        time: Duration,
        mut progress: impl FnMut(&Soak),
    ) -> Result<Soak, DeviceError> {
        let (started, had_sdram) = (Instant::now(), self.has_sdram);
        let start = Position::start(&Arc::new(Game::chess()));
        let (mut twin, mut soak) = (self.twin()?, Soak::default());
        let (mut random, mut position) = (fastrand::Rng::with_seed(1), start.clone());
        for round in 0.. {
            let is_over = round >= 2 * self.cores() && started.elapsed() >= time;
            if is_over || soak.differences.len() == MAX_DIFFERENCES {
                break;
            }
            for _ in 0..7 {
                let next = random
                    .choice(position.legal_moves())
                    .map(|mv| position.after(mv));
                let next = next
                    .filter(|it| it.occupied().count_ones() > 8 && !it.legal_moves().is_empty());
                position = next.unwrap_or_else(|| start.clone());
            }
            let uses_sdram = had_sdram && round % 2 == 1;
            (self.has_sdram, twin.has_sdram) = (uses_sdram, uses_sdram);
            let ran = self.soak_round(&mut twin, round / 2 % self.cores(), &position, &mut soak);
            self.has_sdram = had_sdram;
            ran?;
            soak.seconds = started.elapsed().as_secs_f64();
            progress(&soak);
        }
        Ok(soak)
    }

    /// Deepens on one core, so that each search reads what those before it stored.
    fn soak_round(
        &mut self,
        twin: &mut Self,
        core: usize,
        position: &Position,
        soak: &mut Soak,
    ) -> Result<(), DeviceError> {
        let start = Position::start(position.game());
        let network = Network::built_in(position.game(), self.evaluator());
        // The start's weights serve every position, so that a slow line carries them only once.
        let scorer = Scorer::new(self.evaluator(), network.as_deref(), &start);
        for device in [&mut *twin, self] {
            device.load(&TableImage::rules(position.game()))?;
            device.load_search(&scorer, &Policy::DEFAULT)?;
            device.forget()?;
        }

        let budget = if self.is_slow() {
            SIMULATED_NODES
        } else {
            NODES
        };
        let mut answered = Vec::new();
        for depth in 1..=MAX_DEPTH {
            let job =
                Job::search(position, depth, -Score::INFINITE, Score::INFINITE).budget(budget);
            let report = twin.run(&job)?;
            if report.status != Status::Done {
                break;
            }
            answered.push((job, report));
        }
        let reports = self.run_on_core(core, &start, answered.iter().map(|it| &it.0))?;
        for ((_, twins), report) in answered.iter().zip(reports) {
            soak.searches += 1;
            soak.nodes += u64::from(twins.nodes);
            soak.sdram_nodes += u64::from(twins.nodes) * u64::from(self.has_sdram);
            let (expected, found) = (outcome(position, twins), outcome(position, &report));
            if expected != found {
                soak.differences.push(Difference {
                    core,
                    sdram: self.has_sdram,
                    fen: position.fen(),
                    expected,
                    found,
                });
                break;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_run_on_the_sdram_excuses_a_difference() {
        let passes = |sdram, count, sdram_nodes| {
            let (fen, expected, found) = Default::default();
            let difference = Difference {
                core: 0,
                sdram,
                fen,
                expected,
                found,
            };
            let differences = vec![difference; count];
            Soak {
                sdram_nodes,
                differences,
                ..Soak::default()
            }
            .passed()
        };
        assert!(passes(true, 0, 0) && passes(true, 2, 30_000_000));
        assert!(!passes(true, 1, 100_000) && !passes(true, 20, 30_000_000));
        assert!(!passes(false, 1, 1_000_000_000));
    }
}
