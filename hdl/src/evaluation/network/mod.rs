//! The evaluator by neural network: each leaf is a neuron, or with 64 a side a pair of them.
//!
//! ```text
//! puts ─► row scheduler ─┬─► weights ─► accumulators ─► ReLU ─► 64 leaves ─► 63 adders ─► root
//!                        └─► linear term ───────────────────────────────────────┘
//! ```
//!
//! A piece that comes adds its row of weights to every accumulator, and one that goes takes its
//! row off. The output layer's weights are folded into the rows, so nothing multiplies.

mod accumulator;
mod leaf;
mod linear;
mod row_scheduler;
mod weights;

use cellchess_protocol::job::layout::NEURONS_ADDRESS;
use cellchess_protocol::job::neurons::NeuronWeights;
use rust_hdl::prelude::*;

use super::signals::{Candidates, Root};
use super::tree::WideTree;
use crate::array::{Decoder, Put};
use crate::parts::{Fixed, TableWrite};
pub(super) use accumulator::NEGATION_BIAS;
use accumulator::Update;
use leaf::Leaf;
pub(super) use leaf::negated_in;
use linear::LinearTerm;
use row_scheduler::RowScheduler;
use weights::WeightMemory;

/// Its ports are those of [`EvaluationUnit`](super::EvaluationUnit).
#[derive(LogicBlock)]
pub(super) struct Network {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,
    pub starting: Signal<In, Bit>,
    pub candidates: Signal<In, Candidates>,
    pub offering: Signal<In, Bit>,
    pub landing: Signal<In, Put>,
    pub lands: Signal<In, Bit>,
    pub blanking: Signal<In, Bit>,
    pub idle_cycle: Signal<In, Bit>,
    pub far_rank: Signal<In, Bits<3>>,
    pub behind: Signal<Out, Bit>,
    pub needs_idle_cycle: Signal<Out, Bit>,
    pub root: Signal<Out, Root>,

    scheduler: RowScheduler,
    weights: WeightMemory,
    linear: LinearTerm,
    leaves: Vec<Leaf>,
    tree: WideTree,
    /// If not, the accumulators stay empty, and any game plays by the linear term alone.
    neurons_count: DFF<Bit>,
    blanked: Decoder,

    neurons_update: Signal<Local, Update>,
    neurons_address: Fixed<12, { NEURONS_ADDRESS as u64 }>,
}

impl Network {
    pub fn new(neurons: usize, weights: Option<&NeuronWeights>) -> Self {
        Self {
            clock: Default::default(),
            write: Default::default(),
            starting: Default::default(),
            candidates: Default::default(),
            offering: Default::default(),
            landing: Default::default(),
            lands: Default::default(),
            blanking: Default::default(),
            idle_cycle: Default::default(),
            far_rank: Default::default(),
            behind: Default::default(),
            needs_idle_cycle: Default::default(),
            root: Default::default(),
            scheduler: Default::default(),
            weights: WeightMemory::new(neurons, weights),
            linear: LinearTerm::new(neurons),
            leaves: (0..64).map(|leaf| Leaf::new(neurons, leaf)).collect(),
            tree: WideTree::with_offset(),
            neurons_count: Default::default(),
            blanked: Default::default(),
            neurons_update: Default::default(),
            neurons_address: Default::default(),
        }
    }
}

impl Logic for Network {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, neurons_count);
        clock!(self, clock, scheduler, weights, linear, tree);
        if self.write.val().valid && self.write.val().address == self.neurons_address.val() {
            self.neurons_count.d.next = self.write.val().word.any();
        }

        self.scheduler.candidates.next = self.candidates.val();
        self.scheduler.offering.next = self.offering.val();
        self.scheduler.landing.next = self.landing.val();
        self.scheduler.lands.next = self.lands.val();
        self.scheduler.idle_cycle.next = self.idle_cycle.val();
        self.scheduler.far_rank.next = self.far_rank.val();
        self.behind.next = self.scheduler.behind.val();
        self.needs_idle_cycle.next = self.scheduler.needs_idle_cycle.val();

        self.weights.write.next = self.write.val();
        self.weights.row.next = self.scheduler.read.val().row;
        self.blanked.square.next = self.landing.val().square;
        self.blanked.enable.next = self.blanking.val();
        self.neurons_update.next = self.scheduler.change.val();
        self.neurons_update.next.enable =
            self.scheduler.change.val().enable && self.neurons_count.q.val();
        for leaf in 0..64 {
            self.leaves[leaf].clock.next = self.clock.val();
            self.leaves[leaf].change.next = self.neurons_update.val();
            self.leaves[leaf].weights.next = self.weights.by_leaf[leaf].val();
            self.leaves[leaf].clear.next =
                self.starting.val() || self.blanked.set.val().get_bit(leaf);
            self.tree.leaves[leaf].next = self.leaves[leaf].value.val();
        }

        // It counts as part of the first leaf.
        self.linear.write.next = self.write.val();
        self.linear.entry.next = self.scheduler.read.val().entry;
        self.linear.change.next = self.scheduler.change.val();
        self.linear.clear.next = self.starting.val() || self.blanking.val();
        self.tree.offset.next = self.linear.value.val();
        self.root.next = self.tree.root.val();
    }
}
