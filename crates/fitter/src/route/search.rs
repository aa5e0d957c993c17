//! Finds the cheapest way from a net's tree to one more pin, by A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Class, Graph, Wire};
use super::lookahead::{Lookahead, base_cost};
use super::terminals::Sink;
use super::tree::Tree;
use crate::error::FitError;

/// Overrating the lookahead makes the search many times quicker, and its routes little worse.
const ASTAR_FACTOR: f32 = 1.3;
/// What a round adds to a wire's history cost, for each net too many.
const HISTORY_FACTOR: u16 = 3;
/// Marks a visit to a wire of the tree, whose `came_from` holds the number of its branch.
const IN_TREE: u8 = u8::MAX;

/// All that is kept of a wire, together so that one read from memory gets it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct State {
    /// The number of the search that set the next three fields.
    search: u32,
    cost: f32,
    came_from: Wire,
    by_edge: u8,
    occupancy: u8,
    /// Grows with each round in which the wire is overused.
    history_cost: u16,
}

pub struct Search<'a> {
    graph: &'a Graph<'a>,
    lookahead: Lookahead,
    states: Vec<State>,
    base_costs: [f32; 256],
    searches: u32,
    /// By estimate. Positive floats order as their bits do.
    queue: BinaryHeap<Reverse<(u32, u32, Wire)>>,
    /// How many times dearer a wire is for each net that has it already.
    pub present_factor: f32,
}

impl<'a> Search<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self, FitError> {
        Ok(Self {
            graph,
            lookahead: Lookahead::new(graph)?,
            states: vec![State::default(); graph.count],
            base_costs: std::array::from_fn(|class| {
                base_cost(graph.lengths.get(class).copied().unwrap_or(0)).into()
            }),
            searches: 0,
            queue: BinaryHeap::new(),
            present_factor: 0.0,
        })
    }

    pub fn is_shared(&self, wire: Wire) -> bool {
        self.states[self.graph.number(wire)].occupancy > 1
    }

    pub fn release(&mut self, wire: Wire) {
        self.states[self.graph.number(wire)].occupancy -= 1;
    }

    /// Raises the history cost of each overused wire, and counts them.
    pub fn update_history_costs(&mut self) -> usize {
        let shared = self.states.iter_mut().filter(|state| state.occupancy > 1);
        shared.fold(0, |count, state| {
            state.history_cost = state
                .history_cost
                .saturating_add(HISTORY_FACTOR * u16::from(state.occupancy - 1));
            count + 1
        })
    }

    /// Grows `tree` to `sink`, and gives that branch. `timing_weight` is the cost of a picosecond.
    pub fn reach(&mut self, tree: &mut Tree, sink: &Sink, timing_weight: f32) -> Option<u32> {
        self.start(tree, sink.wire, timing_weight);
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
            // A pin that the net already has may lead to the sink only by an exchange that it allows.
            let may_enter = is_general || sink.input_wires.contains(&wire);
            let is_near = wire.x.abs_diff(sink.wire.x) <= 3 && wire.y.abs_diff(sink.wire.y) <= 3;
            for (by_edge, edge) in (0..IN_TREE).zip(self.graph.edges(wire, is_near || !is_general))
            {
                let next = edge.from(wire);
                let is_input_wire = edge.class == 0 && sink.input_wires.contains(&next);
                if is_input_wire && !may_enter {
                    continue;
                }
                // Of a cell's own wires, only those that lead out of the driver or into the sink.
                if edge.class == 0
                    && !is_input_wire
                    && (is_general || self.graph.edges(next, false).is_empty())
                {
                    continue;
                }
                let state = &mut self.states[self.graph.number(next)];
                let congestion_cost = (self.base_costs[usize::from(edge.class)]
                    + f32::from(state.history_cost))
                    * (1.0 + self.present_factor * f32::from(state.occupancy));
                let cost = cost
                    + congestion_cost
                    + timing_weight
                        * (f32::from(edge.delay) + loads * f32::from(edge.delay_per_load));
                if state.search != self.searches || cost < state.cost && state.by_edge != IN_TREE {
                    *state = State {
                        search: self.searches,
                        cost,
                        came_from: wire,
                        by_edge,
                        ..*state
                    };
                    let remaining = if is_input_wire {
                        0.0
                    } else {
                        self.remaining(next, edge.class, sink.wire, timing_weight)
                    };
                    self.queue.push(Reverse((
                        (cost + remaining).to_bits(),
                        cost.to_bits(),
                        next,
                    )));
                }
            }
        }
        None
    }

    fn start(&mut self, tree: &Tree, target: Wire, timing_weight: f32) {
        self.searches += 1;
        let mut queue = std::mem::take(&mut self.queue).into_vec();
        queue.clear();
        for (index, branch) in tree.branches.iter().enumerate() {
            let cost = timing_weight * branch.picoseconds as f32;
            let state = &mut self.states[self.graph.number(branch.wire)];
            *state = State {
                search: self.searches,
                cost,
                came_from: as_wire(index),
                by_edge: IN_TREE,
                ..*state
            };
            let estimate =
                cost + self.remaining(branch.wire, branch.edge.class, target, timing_weight);
            queue.push(Reverse((estimate.to_bits(), cost.to_bits(), branch.wire)));
        }
        self.queue = queue.into();
    }

    #[inline]
    fn remaining(&self, wire: Wire, class: Class, target: Wire, timing_weight: f32) -> f32 {
        let remaining = self.lookahead.estimate(wire, class, target);
        ASTAR_FACTOR
            * (f32::from(remaining.base_cost) + timing_weight * f32::from(remaining.picoseconds))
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
        state.occupancy += 1;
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
