//! Gives each net its wires, by negotiated congestion: PathFinder.
//!
//! At first every net takes its best route, shared or not. Round by round a shared wire costs more,
//! until only the net that needs it most keeps it. Critical pins weigh delay more than congestion.

mod database;
mod graph;
mod lookahead;
mod search;
mod terminals;
mod tree;

use std::collections::BTreeMap;

use crate::decay::decay;
use crate::error::FitError;
use crate::netlist::Net;
use crate::place::Placement;
use crate::progress::Progress;
use crate::timing::Timing;
pub use database::Database;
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
    let mut shared = 0;
    router.search.present_factor = FIRST_PRESENT_FACTOR;
    for round in 0..MAX_ROUNDS {
        router.reroute(round < FULL_RIP_UP_ROUNDS)?;
        shared = router.search.update_history_costs();
        if shared == 0 {
            let routes = router
                .nets
                .iter()
                .map(|(net, tree)| Some((net.bit, tree.describe(&graph)?)));
            return routes.collect::<Option<_>>().ok_or(FitError::Database);
        }
        router.retime();
        let megahertz = router.timing.megahertz();
        progress(&format!(
            "routing, round {round}: {shared} wires shared, {megahertz:.1} MHz"
        ));
        router.search.present_factor =
            (router.search.present_factor * PRESENT_FACTOR_GROWTH).min(MAX_PRESENT_FACTOR);
    }
    Err(FitError::Congested(shared))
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
