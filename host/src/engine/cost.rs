use std::ops::AddAssign;

const BOARD_CLOCK_HZ: f64 = 50e6;
const BAUD: f64 = 3e6;
/// A start bit, eight of data and a stop bit.
const BITS_PER_BYTE: f64 = 10.0;
const ROUND_TRIP_MS: f64 = 1.0;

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
    pub(super) link_bytes: u64,
}

impl Cost {
    /// All nodes, the host's and the fabric's.
    pub fn nodes(&self) -> u64 {
        self.fabric_nodes + self.host_nodes
    }

    /// The milliseconds that a search of this cost is projected to take on the ULX3S.
    ///
    /// A search has one job in flight, so cycles, bytes and round trips add up, and further cores
    /// stand idle. Loading the tables is not counted.
    pub fn board_ms(&self) -> f64 {
        let searching = self.cycles as f64 / BOARD_CLOCK_HZ;
        let sending = self.link_bytes as f64 * BITS_PER_BYTE / BAUD;
        1000.0 * (searching + sending) + self.jobs as f64 * ROUND_TRIP_MS
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.fabric_nodes += other.fabric_nodes;
        self.host_nodes += other.host_nodes;
        self.jobs += other.jobs;
        self.cycles += other.cycles;
        self.link_bytes += other.link_bytes;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn board_time_adds_cycles_bytes_and_round_trips() {
        let cost = Cost {
            cycles: BOARD_CLOCK_HZ as u64,
            link_bytes: 3_000,
            jobs: 7,
            ..Cost::default()
        };
        assert!((cost.board_ms() - (1000.0 + 10.0 + 7.0)).abs() < 1e-6);
    }
}
