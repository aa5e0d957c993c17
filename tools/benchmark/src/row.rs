//! One row of the table.

use std::fmt;
use std::time::Instant;

/// A depth that even the slowest can reach, and one that takes a core seconds.
pub const SHALLOW: u8 = 4;
pub const DEEP: u8 = 12;

/// The published perft of the starting position, by depth.
const LEAVES: [u64; 7] = [1, 20, 400, 8_902, 197_281, 4_865_609, 119_060_324];

#[derive(Clone, Copy, Default)]
pub struct Work {
    pub nodes: u64,
    pub seconds: f64,
}

impl Work {
    /// Times `run`, which gives its count of nodes.
    pub fn timed(run: impl FnOnce() -> anyhow::Result<u64>) -> anyhow::Result<Self> {
        let started = Instant::now();
        let nodes = run()?;
        let seconds = started.elapsed().as_secs_f64();
        Ok(Self { nodes, seconds })
    }

    /// Times a perft of the starting position. A wrong count is an error, however fast.
    pub fn perft(depth: u8, run: impl FnOnce(u8) -> anyhow::Result<u64>) -> anyhow::Result<Self> {
        let work = Self::timed(|| run(depth))?;
        let (counted, right) = (work.nodes, LEAVES[usize::from(depth)]);
        anyhow::ensure!(counted == right, "perft {depth} is {right}, not {counted}");
        Ok(work)
    }

    pub fn add(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.seconds += other.seconds;
    }
}

#[derive(Default)]
pub struct Row {
    pub name: String,
    pub shallow: Option<Work>,
    pub deep: Option<Work>,
    pub perft: Work,
}

impl fmt::Display for Row {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let time = |work: Work| match work.seconds {
            ..1.0 => format!("{:.0} ms", 1000.0 * work.seconds),
            seconds => format!("{seconds:.1} s"),
        };
        let rate = |work: Work| match work.nodes as f64 / work.seconds {
            rate @ ..1e6 => format!("{:.0}k", rate / 1e3),
            rate => format!("{:.1}M", rate / 1e6),
        };
        let cells = [
            self.deep.or(self.shallow).map(rate),
            self.shallow.map(time),
            self.deep.map(time),
            Some(rate(self.perft)),
        ];
        let cells = cells.map(Option::unwrap_or_default).join(" | ");
        write!(out, "| {} | {cells} |", self.name)
    }
}
