//! Which cells the clock wants closer, judged by wires that are not routed yet.

use crate::chip::{Point, distance};
use crate::netlist::{CellId, Netlist, Pin};
use crate::timing::Timing;
use crate::{FitError, delay};

/// What a nanosecond of the period is worth, in tiles of wire for each cell. At three times this,
/// the detours that the crowding forces lose more than the pull gains.
const WORTH: f32 = 3.0;
/// Stronger pulls would lock cells together, and weaker ones are not worth their time.
const STRONGEST: f32 = 200.0;
const WEAKEST: f32 = 0.2;
const NEWEST_SHARE: f32 = 0.05;

pub struct Pull {
    pub cells: [CellId; 2],
    /// The tiles of wire that a nanosecond between them is worth.
    pub weight: f32,
}

pub struct Pulls<'a> {
    netlist: &'a Netlist,
    pub timing: Timing<'a>,
}

impl<'a> Pulls<'a> {
    pub fn new(netlist: &'a Netlist) -> Result<Self, FitError> {
        Ok(Self {
            netlist,
            timing: Timing::new(netlist)?,
        })
    }

    pub fn at(&mut self, points: &[Point]) -> Vec<Pull> {
        let worth = WORTH * points.len() as f32;
        let Netlist { nets, pins, .. } = self.netlist;
        let ends = |pin: &Pin| [nets[pin.net as usize].driver, pin.cell];
        let likely_delay = |pin: &Pin| {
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
            .update(&Vec::from_iter(pins.iter().map(likely_delay)), NEWEST_SHARE);
        let pull = |(pin, blame)| {
            let (cells, weight) = (ends(pin), worth * blame);
            (weight > WEAKEST && cells[0] != cells[1]).then(|| Pull {
                cells,
                weight: weight / (1.0 + weight / STRONGEST),
            })
        };
        pins.iter()
            .zip(&self.timing.blame)
            .filter_map(pull)
            .collect()
    }
}
