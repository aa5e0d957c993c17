use cellchess_protocol::Size;
use cellchess_protocol::network::{Weights, columns};
use rust_hdl::prelude::*;

use super::beats::Beats;
use super::changes::Changes;
use super::lanes::Lanes;
use super::linear::Linear;
use super::loader::Loader;
use super::multiplier::Multiplier;
use super::rows::Rows;
use super::signals::Change;
use super::total::RunningTotal;
use super::tree::Tree;
use super::weight_ram::WeightRam;
use crate::parts::{OfSize, Source, TableWrite, Unit, some};
use crate::search::array::Stored;
use crate::search::signals::{EvaluateRequest, Evaluated};

/// The network's stages, wired together.
#[derive(LogicBlock, Default)]
pub(crate) struct Network {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub stored: Signal<In, Stored>,
    pub request: Signal<In, EvaluateRequest>,
    pub evaluated: Signal<Out, Evaluated>,

    loader: Loader,
    changes: Changes,
    rows: Rows,
    lanes: Lanes,
    linear: Linear,
    beats: Beats,
    outputs: Unit<WeightRam<10, 7, 70, 7>>,
    /// One for each leaf that a network of this width has.
    multipliers: Vec<Unit<Multiplier>>,
    tree: Tree,
    total: RunningTotal,
}

impl Network {
    /// It powers up with the block RAMs of `weights`.
    pub fn new(size: Size, weights: Option<&Weights>) -> Self {
        let leaves = 2 * columns(size.evaluator.neurons());
        let line = |it: &Weights, line| (line, it.output_line(line).map(|it| it as u16).collect());
        let lines = (weights.iter()).flat_map(|it| it.output_lines().map(move |at| line(it, at)));
        Self {
            changes: Changes::of(size),
            rows: Rows::of(size),
            lanes: Lanes::new(size, weights),
            linear: Linear::new(size, weights),
            beats: Beats::of(size),
            outputs: WeightRam::new(leaves, lines).into(),
            multipliers: some(leaves),
            ..Self::default()
        }
    }
}

impl Logic for Network {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, loader, changes, rows, lanes, linear, beats);
        clock!(self, clock, outputs, tree, total);

        // What the host has loaded.
        self.loader.table_write.next = self.table_write.val();
        self.linear.table_write.next = self.table_write.val();
        self.changes.forgets.next = self.table_write.val().valid;
        self.changes.shape.next = self.loader.shape.val();
        self.rows.shape.next = self.loader.shape.val();
        self.linear.shape.next = self.loader.shape.val();
        self.beats.shape.next = self.loader.shape.val();
        self.lanes.write.next = self.loader.write.val();
        self.linear.write.next = self.loader.write.val();
        self.outputs.shifts.next = self.loader.write.val().is_output;
        self.outputs.write_line.next = bit_cast::<7, 10>(self.loader.write.val().line);
        self.outputs.weight_in.next = bit_cast::<10, 16>(self.loader.write.val().word);

        // From a request to the accumulators.
        self.changes.stored.next = self.stored.val();
        self.changes.request.next = self.request.val();
        Source::<Change>::join(&mut self.changes.changes, &mut self.rows.inlet);
        self.lanes.row.next = self.rows.row.val();
        self.lanes.call.next = self.rows.call.val();
        self.linear.row.next = self.rows.row.val();
        self.linear.call.next = self.rows.call.val();
        self.linear.counts_man.next = self.rows.counts_man.val();

        // From those to the leaves.
        self.beats.starts.next = self.rows.ends.val();
        self.beats.ticket.next = self.rows.ticket.val();
        self.beats.bucket.next = self.linear.bucket.val();
        self.lanes.shown.next = self.beats.beat.val().lane;
        self.outputs.read_line.next = self.beats.output_line.val();
        for i in 0..64 {
            self.tree.leaves[i].next = 0.into();
        }
        for i in 0..self.multipliers.len() {
            self.multipliers[i].clock.next = self.clock.val();
            self.multipliers[i].leaf.next = i.to_bits();
            self.multipliers[i].blanked.next = self.beats.beat.val().blanked;
            self.multipliers[i].level.next = self.lanes.levels[i].val();
            self.multipliers[i].weight.next = self.outputs.weights[i].val();
            self.tree.leaves[i].next = self.multipliers[i].product.val();
        }

        // From the leaves to the score.
        self.total.beat.next = self.beats.beat.val();
        self.total.offset.next = self.linear.offset.val();
        self.total.root.next = self.tree.root.val();
        self.evaluated.next = self.total.evaluated.val();
    }
}
