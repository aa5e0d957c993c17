//! Finds the cheapest way from a net's tree to one more pin, by A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Class, Graph, Wire};
use super::outlook::{Outlook, price};
use super::terminals::Sink;
use super::tree::Tree;
use crate::FitError;

/// Overrating the rest of the way makes the search many times quicker, and its ways little worse.
const GREED: f32 = 1.3;
/// What a wire gets dearer by for each round and net too many.
const GRUDGE: u16 = 3;
/// Marks a visit to a wire of the tree, whose `came_from` holds the number of its branch.
const IN_TREE: u8 = u8::MAX;

/// All that is kept of a wire, together so that one read from memory gets it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct State {
    /// The search that the next three are from.
    search: u32,
    cost: f32,
    came_from: Wire,
    by_edge: u8,
    users: u8,
    /// Grows with each round in which it is fought over.
    grudge: u16,
}

pub struct Search<'a> {
    graph: &'a Graph<'a>,
    outlook: Outlook,
    states: Vec<State>,
    prices: [f32; 256],
    searches: u32,
    /// By estimate. Positive floats order as their bits do.
    queue: BinaryHeap<Reverse<(u32, u32, Wire)>>,
    /// How many times dearer a wire is for each net that has it already.
    pub pressure: f32,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self, FitError> {
        Ok(Self {
            graph,
            outlook: Outlook::new(graph)?,
            states: vec![State::default(); graph.count],
            prices: std::array::from_fn(|class| {
                price(graph.lengths.get(class).copied().unwrap_or(0)).into()
            }),
            searches: 0,
            queue: BinaryHeap::new(),
            pressure: 0.0,
        })
    }

    pub fn is_shared(&self, wire: Wire) -> bool {
        self.states[self.graph.number(wire)].users > 1
    }

    pub fn release(&mut self, wire: Wire) {
        self.states[self.graph.number(wire)].users -= 1;
    }

    /// Makes each shared wire dearer for good, and counts them.
    pub fn remember_quarrels(&mut self) -> usize {
        let shared = self.states.iter_mut().filter(|state| state.users > 1);
        shared.fold(0, |count, state| {
            state.grudge = state
                .grudge
                .saturating_add(GRUDGE * u16::from(state.users - 1));
            count + 1
        })
    }

    /// Grows `tree` to `sink`, and gives that branch. `haste` is the price of a picosecond.
    pub fn reach(&mut self, tree: &mut Tree, sink: &Sink, haste: f32) -> Option<u32> {
        self.start(tree, sink.wire, haste);
        while let Some(Reverse((_, cost, wire))) = self.queue.pop() {
            let (cost, state) = (f32::from_bits(cost), self.states[self.graph.number(wire)]);
            if wire == sink.wire {
                return Some(self.claim(tree, wire));
            }
            if cost > state.cost {
                continue;
            }
            let branch =
                (state.by_edge == IN_TREE).then(|| &tree.branches[branch_of(state.came_from)]);
            let loads = 1.0 + f32::from(branch.map_or(0, |it| it.loads));
            let is_general = self.graph.class(wire) != 0;
            let is_near = wire.x.abs_diff(sink.wire.x) <= 3 && wire.y.abs_diff(sink.wire.y) <= 3;
            for (by_edge, edge) in (0..IN_TREE).zip(self.graph.edges(wire, is_near || !is_general))
            {
                let next = edge.from(wire);
                let is_in_funnel = edge.class == 0 && sink.funnel.contains(&next);
                // Of a cell's own wires, only those that lead out of the driver or into the sink.
                if edge.class == 0
                    && !is_in_funnel
                    && (is_general || self.graph.edges(next, false).is_empty())
                {
                    continue;
                }
                let state = &mut self.states[self.graph.number(next)];
                let price = (self.prices[usize::from(edge.class)] + f32::from(state.grudge))
                    * (1.0 + self.pressure * f32::from(state.users));
                let cost = cost
                    + price
                    + haste * (f32::from(edge.delay) + loads * f32::from(edge.delay_per_load));
                if state.search != self.searches || cost < state.cost && state.by_edge != IN_TREE {
                    *state = State {
                        search: self.searches,
                        cost,
                        came_from: wire,
                        by_edge,
                        ..*state
                    };
                    let rest = if is_in_funnel {
                        0.0
                    } else {
                        self.rest(next, edge.class, sink.wire, haste)
                    };
                    self.queue
                        .push(Reverse(((cost + rest).to_bits(), cost.to_bits(), next)));
                }
            }
        }
        None
    }

    fn start(&mut self, tree: &Tree, target: Wire, haste: f32) {
        self.searches += 1;
        let mut queue = std::mem::take(&mut self.queue).into_vec();
        queue.clear();
        for (index, branch) in tree.branches.iter().enumerate() {
            let cost = haste * branch.picoseconds as f32;
            let state = &mut self.states[self.graph.number(branch.wire)];
            *state = State {
                search: self.searches,
                cost,
                came_from: as_wire(index),
                by_edge: IN_TREE,
                ..*state
            };
            let estimate = cost + self.rest(branch.wire, branch.edge.class, target, haste);
            queue.push(Reverse((estimate.to_bits(), cost.to_bits(), branch.wire)));
        }
        self.queue = queue.into();
    }

    #[inline]
    fn rest(&self, wire: Wire, class: Class, target: Wire, haste: f32) -> f32 {
        let rest = self.outlook.rest(wire, class, target);
        GREED * (f32::from(rest.price) + haste * f32::from(rest.picoseconds))
    }

    /// Adds the way that the search took to `wire`.
    fn claim(&mut self, tree: &mut Tree, wire: Wire) -> u32 {
        let state = &mut self.states[self.graph.number(wire)];
        let State {
            came_from, by_edge, ..
        } = *state;
        if by_edge == IN_TREE {
            return branch_of(came_from) as u32;
        }
        state.users += 1;
        let parent = self.claim(tree, came_from);
        tree.grow(
            parent,
            self.graph.edges(came_from, true)[usize::from(by_edge)],
        )
    }
}

fn as_wire(branch: usize) -> Wire {
    Wire {
        x: (branch >> 16) as u8,
        y: 0,
        index: branch as u16,
    }
}

fn branch_of(wire: Wire) -> usize {
    usize::from(wire.x) << 16 | usize::from(wire.index)
}
