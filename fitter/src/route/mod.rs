//! Gives each net its wires, by negotiation.
//!
//! At first every net takes its best way, shared or not. Round by round a shared wire gets dearer,
//! until only the net that needs it most keeps it. The pins on the slowest paths will pay the most.

mod database;
mod graph;
mod outlook;
mod search;
mod terminals;
mod tree;

use std::collections::BTreeMap;

use crate::decay::decay;
use crate::netlist::Net;
use crate::place::Layout;
use crate::timing::Timing;
use crate::{FitError, Progress};
pub use database::Database;
use graph::Graph;
use search::Search;
use terminals::{Sink, wire_of};
use tree::Tree;

/// A full chip takes about 40.
const MOST_ROUNDS: u32 = 150;
/// In so many first rounds every pin is routed afresh, as the timing becomes known.
const WHOLE_ROUNDS: u32 = 3;
const FIRST_PRESSURE: f32 = 0.3;
const SQUEEZE: f32 = 1.1;
const MOST_PRESSURE: f32 = 1000.0;

/// What a pin pays for a picosecond, where a free wire costs 10 to 22.
const LEAST_HASTE: f32 = 0.005;
const HASTE_BY_SLACK: f32 = 0.15;
const HASTE_BY_BLAME: f32 = 0.001;
const MOST_HASTE: f32 = 5.0;
const NEWEST_SHARE: f32 = 0.1;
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
    /// By pin: what it pays for a picosecond, and what it paid when it was routed.
    hastes: Vec<f32>,
    paid: Vec<f32>,
}

/// The routes, by the nets' numbers in the JSON.
pub fn route(
    database: &Database,
    layout: &Layout,
    progress: Progress,
) -> Result<BTreeMap<u32, String>, FitError> {
    let graph = Graph::new(database)?;
    let mut router = Router::new(&graph, layout)?;
    let mut shared = 0;
    router.search.pressure = FIRST_PRESSURE;
    for round in 0..MOST_ROUNDS {
        router.reroute(round < WHOLE_ROUNDS)?;
        shared = router.search.remember_quarrels();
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
        router.search.pressure = (router.search.pressure * SQUEEZE).min(MOST_PRESSURE);
    }
    Err(FitError::Congested(shared))
}

impl<'a> Router<'a> {
    fn new(graph: &'a Graph, layout: &Layout<'a>) -> Result<Self, FitError> {
        let netlist = layout.netlist;
        let mut nets = Vec::new();
        for net in netlist.nets.iter().filter(|net| !net.pins.is_empty()) {
            nets.push((
                net,
                Tree::new(
                    wire_of(graph, layout, net.driver, &net.port)?,
                    net.pins.len(),
                ),
            ));
        }
        // Neighbours follow each other, and so find their wires in the cache.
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
                .map(|pin| Sink::new(graph, layout, pin))
                .collect::<Result<_, _>>()?,
            delays: vec![0.0; pins],
            hastes: vec![4.0 * LEAST_HASTE; pins],
            paid: vec![0.0; pins],
        })
    }

    /// Finds a new way to each pin that shares a wire, or is in more of a hurry than it was.
    fn reroute(&mut self, afresh: bool) -> Result<(), FitError> {
        for (net, tree) in &mut self.nets {
            for (tip, &pin) in tree.tips.iter_mut().zip(&net.pins) {
                let pin = pin as usize;
                *tip = tip.filter(|_| {
                    !afresh
                        && (self.hastes[pin] < 1.5 * self.paid[pin]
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
            let haste = |&tip: &usize| self.hastes[net.pins[tip] as usize];
            waiting.sort_by(|a, b| haste(b).total_cmp(&haste(a)));
            for tip in waiting {
                let pin = net.pins[tip] as usize;
                let branch = self.search.reach(tree, &self.sinks[pin], self.hastes[pin]);
                tree.tips[tip] = Some(branch.ok_or(FitError::Database)?);
                self.paid[pin] = self.hastes[pin];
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
        self.timing.update(&self.delays, NEWEST_SHARE);
        let by_blame = HASTE_BY_BLAME * self.hastes.len() as f32;
        let (slacks, blames) = (&self.timing.slack, &self.timing.blame);
        for ((haste, slack), blame) in self.hastes.iter_mut().zip(slacks).zip(blames) {
            let wanted = LEAST_HASTE
                + HASTE_BY_SLACK * decay(slack / AMPLE_SLACK)
                + (by_blame * blame).min(MOST_HASTE);
            // It fades slowly, or a pin that was just helped would give its wires up again.
            *haste = wanted.max(0.9 * *haste);
        }
    }
}
