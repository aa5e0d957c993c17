//! Timing-driven placement: weights for the critical connections, from estimated delays.

use crate::delay;
use crate::error::FitError;
use crate::netlist::{CellId, Netlist, Pin};
use crate::site::{Point, distance};
use crate::timing::Timing;

/// What a nanosecond of the period is worth, in tiles of wire for each cell. At three times this,
/// critical cells crowd so closely that detours cost more time than is gained.
const TIMING_TRADEOFF: f32 = 3.0;
/// Larger weights would lock cells together, and smaller ones are not worth computing with.
const MAX_WEIGHT: f32 = 200.0;
const MIN_WEIGHT: f32 = 0.2;
const SMOOTHING: f32 = 0.05;

/// A driver and one of its sinks.
pub struct Connection {
    pub cells: [CellId; 2],
    /// The tiles of wire that a nanosecond between them is worth.
    pub weight: f32,
}

pub struct TimingWeights<'a> {
    netlist: &'a Netlist,
    pub timing: Timing<'a>,
}

impl<'a> TimingWeights<'a> {
    pub fn new(netlist: &'a Netlist) -> Result<Self, FitError> {
        Ok(Self {
            netlist,
            timing: Timing::new(netlist)?,
        })
    }

    /// Times the design with its cells at `points`, and gives the connections that matter.
    pub fn update(&mut self, points: &[Point]) -> Vec<Connection> {
        let tradeoff = TIMING_TRADEOFF * points.len() as f32;
        let Netlist { nets, pins, .. } = self.netlist;
        let ends = |pin: &Pin| [nets[pin.net as usize].driver, pin.cell];
        let estimated_delay = |pin: &Pin| {
            let [from, to] = ends(pin).map(|cell| points[cell as usize]);
            let sink = self.netlist.cell(pin.cell);
            if from == to && sink.feeder == Some(ends(pin)[0]) {
                return delay::DIRECT;
            }
            let input = if sink.chain.is_some() {
                delay::SLOW_INPUT
            } else {
                0.0
            };
            input
                + delay::wire(distance(from, to))
                + delay::fanout(nets[pin.net as usize].cells.len())
        };
        self.timing
            .update(&Vec::from_iter(pins.iter().map(estimated_delay)), SMOOTHING);
        let connection = |(pin, criticality)| {
            let (cells, weight) = (ends(pin), tradeoff * criticality);
            (weight > MIN_WEIGHT && cells[0] != cells[1]).then(|| Connection {
                cells,
                weight: weight / (1.0 + weight / MAX_WEIGHT),
            })
        };
        pins.iter()
            .zip(&self.timing.criticality)
            .filter_map(connection)
            .collect()
    }
}
