//! Gives each net its wires, by negotiated congestion: PathFinder.
//!
//! At first every net takes its best route, shared or not. Round by round a shared wire costs more,
//! until only the net that needs it most keeps it. Critical pins weigh delay more than congestion.

mod graph;
mod lookahead;
mod search;
mod terminals;
mod tree;

use std::collections::BTreeMap;

use crate::database::Database;
use crate::decay::decay;
use crate::error::FitError;
use crate::netlist::Net;
use crate::place::Placement;
use crate::progress::Progress;
use crate::timing::Timing;
use graph::Graph;
use search::Search;
use terminals::{Sink, wire_of};
use tree::Tree;

/// A full chip takes about 40.
const MAX_ROUNDS: u32 = 150;
/// In so many first rounds every pin is routed afresh, as the timing becomes known.
const FULL_RIP_UP_ROUNDS: u32 = 3;
const FIRST_PRESENT_FACTOR: f32 = 0.3;
const PRESENT_FACTOR_GROWTH: f32 = 1.1;
const MAX_PRESENT_FACTOR: f32 = 1000.0;
/// The last rounds can push a critical pin onto slow wires. If the period ends so many times longer
/// than it has been, the critical pins negotiate again, and the fastest outcome is kept.
const REPAIR_TOLERANCE: f32 = 1.02;
const MAX_REPAIR_PASSES: u32 = 20;
const REPAIR_PRESENT_FACTOR: f32 = 2.0;

/// A timing weight is the cost of a picosecond, where an unused wire costs 10 to 22.
const MIN_TIMING_WEIGHT: f32 = 0.005;
const WEIGHT_BY_SLACK: f32 = 0.15;
const WEIGHT_BY_CRITICALITY: f32 = 0.001;
const MAX_TIMING_WEIGHT: f32 = 5.0;
const SMOOTHING: f32 = 0.1;
/// In nanoseconds.
const AMPLE_SLACK: f32 = 1.5;
const LITTLE_SLACK: f32 = 0.5;

struct Router<'a> {
    nets: Vec<(&'a Net, Tree)>,
    search: Search<'a>,
    timing: Timing<'a>,
    /// Of any round so far, though wires were shared.
    shortest_period: f32,
    /// By pin.
    sinks: Vec<Sink>,
    delays: Vec<f32>,
    /// By pin: its timing weight now, and when it was last routed.
    timing_weights: Vec<f32>,
    weights_when_routed: Vec<f32>,
}

/// The routes, by the nets' numbers in the JSON.
pub fn route(
    database: &Database,
    placement: &Placement,
    progress: Progress,
) -> Result<BTreeMap<u32, String>, FitError> {
    let graph = Graph::new(database)?;
    let mut router = Router::new(&graph, placement)?;
    router.negotiate(FIRST_PRESENT_FACTOR, FULL_RIP_UP_ROUNDS, progress)?;
    let goal = REPAIR_TOLERANCE * router.shortest_period;
    let (mut period, mut best) = (router.timing.period, router.nets.clone());
    for pass in 0..MAX_REPAIR_PASSES {
        if period <= goal {
            break;
        }
        progress(&format!(
            "repairing the slowest paths, pass {pass}: {:.1} MHz",
            1000.0 / period
        ));
        // Every pin with little slack now counts as having become critical.
        router.weights_when_routed.fill(0.0);
        let is_legal = router.negotiate(REPAIR_PRESENT_FACTOR, 0, &|_| ()).is_ok();
        if is_legal && router.timing.period < period {
            (period, best) = (router.timing.period, router.nets.clone());
        }
    }
    let routes = best
        .iter()
        .map(|(net, tree)| Some((net.bit, tree.describe(&graph)?)));
    routes.collect::<Option<_>>().ok_or(FitError::Database)
}

impl<'a> Router<'a> {
    fn new(graph: &'a Graph, placement: &Placement<'a>) -> Result<Self, FitError> {
        let netlist = placement.netlist;
        let mut nets = Vec::new();
        for net in netlist.nets.iter().filter(|net| !net.pins.is_empty()) {
            nets.push((
                net,
                Tree::new(
                    wire_of(graph, placement, net.driver, &net.port)?,
                    net.pins.len(),
                ),
            ));
        }
        // Nets that lie close together are routed in turn, which suits the processor's cache.
        nets.sort_by_key(|(_, tree)| {
            let root = tree.branches[0].wire;
            (root.y / 8, root.x, root.y)
        });
        let pins = netlist.pins.len();
        Ok(Self {
            nets,
            search: Search::new(graph)?,
            timing: Timing::new(netlist)?,
            shortest_period: f32::INFINITY,
            sinks: netlist
                .pins
                .iter()
                .map(|pin| Sink::new(graph, placement, pin))
                .collect::<Result<_, _>>()?,
            delays: vec![0.0; pins],
            timing_weights: vec![4.0 * MIN_TIMING_WEIGHT; pins],
            weights_when_routed: vec![0.0; pins],
        })
    }

    /// Routes until no wire is shared.
    fn negotiate(
        &mut self,
        present_factor: f32,
        full_rip_up_rounds: u32,
        progress: Progress,
    ) -> Result<(), FitError> {
        let mut shared = 0;
        self.search.present_factor = present_factor;
        for round in 0..MAX_ROUNDS {
            self.reroute(round < full_rip_up_rounds)?;
            shared = self.search.update_history_costs();
            self.retime();
            if shared == 0 {
                return Ok(());
            }
            let megahertz = self.timing.megahertz();
            progress(&format!(
                "routing, round {round}: {shared} wires shared, {megahertz:.1} MHz"
            ));
            self.search.present_factor =
                (self.search.present_factor * PRESENT_FACTOR_GROWTH).min(MAX_PRESENT_FACTOR);
        }
        Err(FitError::Congested(shared))
    }

    /// Rips up and reroutes each pin that shares a wire, or has become much more critical.
    fn reroute(&mut self, afresh: bool) -> Result<(), FitError> {
        for (net, tree) in &mut self.nets {
            for (tip, &pin) in tree.tips.iter_mut().zip(&net.pins) {
                let pin = pin as usize;
                *tip = tip.filter(|_| {
                    !afresh
                        && (self.timing_weights[pin] < 1.5 * self.weights_when_routed[pin]
                            || self.timing.slack[pin] > LITTLE_SLACK)
                });
            }
            if tree.tips.iter().all(Option::is_some)
                && !tree
                    .branches
                    .iter()
                    .any(|it| self.search.is_shared(it.wire))
            {
                continue;
            }
            for wire in tree.prune(|wire| self.search.is_shared(wire)) {
                self.search.release(wire);
            }
            let mut waiting =
                Vec::from_iter((0..net.pins.len()).filter(|&tip| tree.tips[tip].is_none()));
            let timing_weight = |&tip: &usize| self.timing_weights[net.pins[tip] as usize];
            waiting.sort_by(|a, b| timing_weight(b).total_cmp(&timing_weight(a)));
            for tip in waiting {
                let pin = net.pins[tip] as usize;
                let branch = self
                    .search
                    .reach(tree, &self.sinks[pin], self.timing_weights[pin]);
                tree.tips[tip] = Some(branch.ok_or(FitError::Database)?);
                self.weights_when_routed[pin] = self.timing_weights[pin];
            }
            tree.retime();
            for (tip, &pin) in tree.tips.iter().flatten().zip(&net.pins) {
                self.delays[pin as usize] =
                    tree.branches[*tip as usize].picoseconds as f32 / 1000.0;
            }
        }
        Ok(())
    }

    fn retime(&mut self) {
        self.timing.update(&self.delays, SMOOTHING);
        self.shortest_period = self.shortest_period.min(self.timing.period);
        let by_criticality = WEIGHT_BY_CRITICALITY * self.timing_weights.len() as f32;
        let (slacks, criticalities) = (&self.timing.slack, &self.timing.criticality);
        for ((timing_weight, slack), criticality) in self
            .timing_weights
            .iter_mut()
            .zip(slacks)
            .zip(criticalities)
        {
            let wanted = MIN_TIMING_WEIGHT
                + WEIGHT_BY_SLACK * decay(slack / AMPLE_SLACK)
                + (by_criticality * criticality).min(MAX_TIMING_WEIGHT);
            // It fades slowly, or a pin that has just won fast wires would lose them again.
            *timing_weight = wanted.max(0.9 * *timing_weight);
        }
    }
}
