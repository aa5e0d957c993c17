//! Static timing analysis: the clock period, and each pin's slack and criticality.
//!
//! Criticality is a unit that starts at the latest registers and is passed back through the latest
//! inputs. What passes through a pin is the gain in clock period for each nanosecond saved there.
//! It is averaged over updates, so that a path that was just made faster is not neglected again.

use crate::decay::decay;
use crate::error::FitError;
use crate::netlist::{Arc, Netlist};

/// An input, or a register, that is earlier by so many nanoseconds is e times less critical.
const INPUT_SLACK_SCALE: f32 = 0.3;
const REGISTER_SLACK_SCALE: f32 = 0.4;

pub struct Timing<'a> {
    netlist: &'a Netlist,
    /// In topological order.
    arcs: Vec<Arc>,
    /// The slowest path at the last update, in nanoseconds.
    pub period: f32,
    /// By pin.
    pub criticality: Vec<f32>,
    /// By pin: how much later it could be without lengthening the period.
    pub slack: Vec<f32>,
}

impl<'a> Timing<'a> {
    pub fn new(netlist: &'a Netlist) -> Result<Self, FitError> {
        let mut leaving = vec![Vec::new(); netlist.nets.len()];
        let mut in_degree = vec![0_u32; netlist.nets.len()];
        for arc in &netlist.arcs {
            leaving[arc.from as usize].push(*arc);
            if let Some(to) = arc.to {
                in_degree[to as usize] += 1;
            }
        }
        let mut ready = Vec::from_iter((0..in_degree.len()).filter(|&net| in_degree[net] == 0));
        let mut arcs = Vec::new();
        while let Some(net) = ready.pop() {
            for arc in leaving[net].drain(..) {
                arcs.push(arc);
                if let Some(to) = arc.to {
                    in_degree[to as usize] -= 1;
                    ready.extend((in_degree[to as usize] == 0).then_some(to as usize));
                }
            }
        }
        if arcs.len() < netlist.arcs.len() {
            return Err(FitError::Unsupported("a logic loop".into()));
        }
        let zeros = vec![0.0; netlist.pins.len()];
        Ok(Self {
            netlist,
            arcs,
            period: 0.0,
            criticality: zeros.clone(),
            slack: zeros,
        })
    }

    pub fn megahertz(&self) -> f32 {
        1000.0 / self.period
    }

    /// Takes the delay of the wire to each pin, and moves the criticalities a `share` of the way
    /// to the new ones.
    pub fn update(&mut self, delays: &[f32], share: f32) {
        // The registers count as the inputs of one last net.
        let last = self.netlist.nets.len();
        let end = |arc: &Arc| arc.to.map_or(last, |net| net as usize);
        let mut latest =
            Vec::from_iter(self.netlist.nets.iter().map(|net| net.launch).chain([0.0]));
        let mut arrivals = Vec::with_capacity(self.arcs.len());
        for arc in &self.arcs {
            let arrival = latest[arc.from as usize]
                + arc.pin.map_or(0.0, |pin| delays[pin as usize])
                + arc.nanoseconds;
            latest[end(arc)] = latest[end(arc)].max(arrival);
            arrivals.push(arrival);
        }
        self.period = latest[last];

        let weight = |arc: &Arc, arrival: f32| {
            decay(
                (latest[end(arc)] - arrival)
                    / if arc.to.is_some() {
                        INPUT_SLACK_SCALE
                    } else {
                        REGISTER_SLACK_SCALE
                    },
            )
        };
        let mut total_weight = vec![0.0; last + 1];
        for (arc, &arrival) in self.arcs.iter().zip(&arrivals) {
            total_weight[end(arc)] += weight(arc, arrival);
        }
        let (mut flow, mut spare) = (vec![0.0; last + 1], vec![self.period; last + 1]);
        (flow[last], spare[last]) = (1.0, 0.0);
        self.criticality
            .iter_mut()
            .for_each(|criticality| *criticality *= 1.0 - share);
        self.slack.fill(self.period);
        for (arc, &arrival) in self.arcs.iter().zip(&arrivals).rev() {
            // The tiny addend keeps the numbers from going denormal, which is slow.
            let passed = flow[end(arc)] * weight(arc, arrival) / total_weight[end(arc)] + 1e-12;
            let slack = spare[end(arc)] + latest[end(arc)] - arrival;
            flow[arc.from as usize] += passed;
            spare[arc.from as usize] = spare[arc.from as usize].min(slack);
            if let Some(pin) = arc.pin {
                self.criticality[pin as usize] += share * passed;
                self.slack[pin as usize] = self.slack[pin as usize].min(slack);
            }
        }
    }
}
