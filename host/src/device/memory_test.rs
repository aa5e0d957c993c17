//! Tries a board's SDRAM, so that one which is absent, broken or badly timed is never relied on.
//!
//! A core searches some tiny positions twice. The second time, the SDRAM must answer for every node
//! below the root. Each entry has a random check, into which the rest is folded, so every data pin is tried.

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::{Duration, Instant};

use cellchess_protocol::job::layout::{FORGET_ADDRESS, TABLE_BITS_ADDRESS};
use cellchess_protocol::job::{Features, Job, Status, TableImage};
use cellchess_protocol::search::SDRAM_TABLE_BITS;
use cellchess_rules::{Game, Position, Score};

use super::{Device, DeviceError};

/// Further out than any evaluation, so the answers need no weights.
const BOUND: i16 = 20_000;
const POSITIONS: [(&str, i16); 6] = [
    ("k7/8/8/8/8/8/8/K7 w - -", BOUND),
    ("7k/8/8/8/8/8/8/K7 b - -", -BOUND),
    ("k7/8/8/8/8/8/8/7K w - -", -BOUND),
    ("7k/8/8/8/8/8/8/7K b - -", BOUND),
    ("K7/8/8/8/8/8/8/7k w - -", BOUND),
    ("7K/8/8/8/8/8/8/k7 b - -", -BOUND),
];

impl Device {
    /// Whether the SDRAM gives back what it was given, and the least time that a job took.
    pub(super) fn test_memory(&mut self) -> Result<(bool, Duration), DeviceError> {
        let game = Arc::new(Game::chess());
        self.load(&TableImage::rules(&game))?;
        let orders = self
            .tables
            .update(&[(TABLE_BITS_ADDRESS, SDRAM_TABLE_BITS)]);
        self.write_tables(orders)?;
        // The memory may hold an earlier host's entries, which a new salt hides.
        let random = RandomState::new().hash_one(&self.name);
        self.post(FORGET_ADDRESS, vec![random as u16])?;

        let (mut works, mut quickest) = (true, Duration::MAX);
        for is_repeated in [false, true] {
            for (fen, alpha) in POSITIONS {
                let position = Position::from_fen(&game, fen).expect("it is a position of chess");
                let job = Job::search(&position, 2, Score::new(alpha), Score::new(alpha + 1));
                let started = Instant::now();
                let report = self.run_briefly(&job.features(Features::HASH))?;
                quickest = quickest.min(started.elapsed());
                // The root tries its three moves, or cuts off with the first.
                let at_the_root = if alpha > 0 { 3 } else { 1 };
                works &=
                    report.status == Status::Done && (report.nodes == at_the_root) == is_repeated;
            }
        }
        self.forget()?;
        Ok((works, quickest))
    }
}
