use std::ops::AddAssign;
use std::time::Duration;

/// The work that an answer took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Legal moves made by the cores.
    pub fabric_nodes: u64,
    /// Legal moves made by the host, at the top of the tree.
    pub host_nodes: u64,
    /// Jobs sent to the fabric.
    pub jobs: u64,
    /// Cycles that the cores spent on those jobs.
    pub cycles: u64,
    pub(crate) board_time: Duration,
}

impl Cost {
    /// All nodes, the host's and the fabric's.
    pub fn nodes(&self) -> u64 {
        self.fabric_nodes + self.host_nodes
    }

    /// The milliseconds that a search of this cost is projected to take on a board.
    ///
    /// It has the device's cores, clock and link; a simulation has the clock and link of the ULX3S.
    /// Idle cores, the serial line and its round trips are counted; loading the tables is not.
    pub fn board_ms(&self) -> f64 {
        self.board_time.as_nanos() as f64 / 1e6
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.fabric_nodes += other.fabric_nodes;
        self.host_nodes += other.host_nodes;
        self.jobs += other.jobs;
        self.cycles += other.cycles;
        self.board_time += other.board_time;
    }
}
