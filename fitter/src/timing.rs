//! Finds the slowest paths, and how much each pin matters to the clock.
//!
//! A unit of blame starts at the latest registers and flows back along the latest inputs. What
//! passes through a pin, averaged over many updates, is the gain in clock period for each nanosecond
//! saved there. The average keeps a path that was just mended from being let go again.

use crate::FitError;
use crate::decay::decay;
use crate::netlist::{Arc, Netlist};

/// An input, or a register, that is earlier by so many nanoseconds gets e times less blame.
const INPUT_SPREAD: f32 = 0.3;
const REGISTER_SPREAD: f32 = 0.4;

pub struct Timing<'a> {
    netlist: &'a Netlist,
    /// Each after all that lead to it.
    arcs: Vec<Arc>,
    /// The slowest path at the last update, in nanoseconds.
    pub period: f32,
    /// By pin.
    pub blame: Vec<f32>,
    /// By pin: how much later it could be without lengthening the period.
    pub slack: Vec<f32>,
}

impl<'a> Timing<'a> {
    pub fn new(netlist: &'a Netlist) -> Result<Self, FitError> {
        let mut leaving = vec![Vec::new(); netlist.nets.len()];
        let mut awaited = vec![0_u32; netlist.nets.len()];
        for arc in &netlist.arcs {
            leaving[arc.from as usize].push(*arc);
            if let Some(to) = arc.to {
                awaited[to as usize] += 1;
            }
        }
        let mut ready = Vec::from_iter((0..awaited.len()).filter(|&net| awaited[net] == 0));
        let mut arcs = Vec::new();
        while let Some(net) = ready.pop() {
            for arc in leaving[net].drain(..) {
                arcs.push(arc);
                if let Some(to) = arc.to {
                    awaited[to as usize] -= 1;
                    ready.extend((awaited[to as usize] == 0).then_some(to as usize));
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
            blame: zeros.clone(),
            slack: zeros,
        })
    }

    pub fn megahertz(&self) -> f32 {
        1000.0 / self.period
    }

    /// Takes the delay of the wire to each pin, and gives the result a `share` in the average.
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

        let claim = |arc: &Arc, arrival: f32| {
            decay(
                (latest[end(arc)] - arrival)
                    / if arc.to.is_some() {
                        INPUT_SPREAD
                    } else {
                        REGISTER_SPREAD
                    },
            )
        };
        let mut claimed = vec![0.0; last + 1];
        for (arc, &arrival) in self.arcs.iter().zip(&arrivals) {
            claimed[end(arc)] += claim(arc, arrival);
        }
        let (mut flow, mut spare) = (vec![0.0; last + 1], vec![self.period; last + 1]);
        (flow[last], spare[last]) = (1.0, 0.0);
        self.blame
            .iter_mut()
            .for_each(|blame| *blame *= 1.0 - share);
        self.slack.fill(self.period);
        for (arc, &arrival) in self.arcs.iter().zip(&arrivals).rev() {
            // The trace keeps the numbers from going denormal.
            let passed = flow[end(arc)] * claim(arc, arrival) / claimed[end(arc)] + 1e-12;
            let slack = spare[end(arc)] + latest[end(arc)] - arrival;
            flow[arc.from as usize] += passed;
            spare[arc.from as usize] = spare[arc.from as usize].min(slack);
            if let Some(pin) = arc.pin {
                self.blame[pin as usize] += share * passed;
                self.slack[pin as usize] = self.slack[pin as usize].min(slack);
            }
        }
    }
}
