use cellchess_protocol::second::network::LANES;
use rust_hdl::prelude::*;

use super::beats::Beats;
use super::changes::Changes;
use super::column::Column;
use super::linear::Linear;
use super::loader::Loader;
use super::rows::Rows;
use super::signals::{Batch, Geometry, MOST_LANES};
use super::total::RunningTotal;
use super::tree::Tree;
use crate::parts::{Source, TableWrite, WideWalker};
use crate::second::array::Stored;
use crate::second::signals::{EvaluateRequest, Evaluated};

/// The network's stages, wired together.
#[derive(LogicBlock)]
pub(crate) struct Network {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub stored: Signal<In, Stored>,
    pub request: Signal<In, EvaluateRequest>,
    pub evaluated: Signal<Out, Evaluated>,

    loader: Loader,
    changes: Changes,
    men: WideWalker<Batch>,
    rows: Rows,
    columns: Vec<Column>,
    linear: Linear,
    beats: Beats,
    tree: Tree,
    total: RunningTotal,
    geometry: Constant<Geometry>,
}

impl Network {
    /// One for up to so many `neurons`, with two multipliers in each of its `columns`.
    ///
    /// # Panics
    /// Unless the columns divide 32, and each gets up to 16 lanes.
    pub fn new(neurons: usize, columns: usize) -> Self {
        let lanes = neurons / columns;
        assert!(LANES.is_multiple_of(columns) && (1..=MOST_LANES).contains(&lanes));
        Self {
            clock: Default::default(),
            table_write: Default::default(),
            stored: Default::default(),
            request: Default::default(),
            evaluated: Default::default(),
            loader: Default::default(),
            changes: Default::default(),
            men: Default::default(),
            rows: Default::default(),
            columns: (0..columns).map(|_| Column::new(lanes)).collect(),
            linear: Default::default(),
            beats: Default::default(),
            tree: Default::default(),
            total: Default::default(),
            geometry: Constant::new(Geometry {
                last_column: (columns - 1).to_bits(),
                beats_shift: (LANES / columns).ilog2().to_bits(),
            }),
        }
    }
}

impl Logic for Network {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, loader, changes, men, rows, linear, beats, tree, total
        );
        self.loader.geometry.next = self.geometry.val();
        self.loader.table_write.next = self.table_write.val();

        // From a request to its rows.
        Source::<Batch>::join(&mut self.changes.batches, &mut self.men.inlet);
        Source::<Batch>::join(&mut self.men.outlet, &mut self.rows.inlet);
        self.changes.shape.next = self.loader.shape.val();
        self.changes.forgets.next = self.table_write.val().valid;
        self.changes.stored.next = self.stored.val();
        self.changes.request.next = self.request.val();
        self.men.set.next = self.changes.men.val();
        self.men.closes.next = self.changes.closes.val();
        self.rows.shape.next = self.loader.shape.val();
        self.rows.square.next = self.men.member.val();
        self.rows.is_man.next = self.men.is_member.val();
        self.rows.is_last.next = self.men.is_last.val();

        // From the rows to the leaves.
        self.linear.shape.next = self.loader.shape.val();
        self.linear.table_write.next = self.table_write.val();
        self.linear.write.next = self.loader.write.val();
        self.linear.row.next = self.rows.row.val();
        self.linear.call.next = self.rows.call.val();
        self.linear.counts_man.next = self.rows.counts_man.val();
        self.beats.geometry.next = self.geometry.val();
        self.beats.shape.next = self.loader.shape.val();
        self.beats.write.next = self.loader.write.val();
        self.beats.starts.next = self.rows.ends.val();
        self.beats.ticket.next = self.rows.ticket.val();
        self.beats.bucket.next = self.linear.bucket.val();
        for i in 0..64 {
            self.tree.leaves[i].next = 0.into();
        }
        for i in 0..self.columns.len() {
            self.columns[i].clock.next = self.clock.val();
            self.columns[i].number.next = i.to_bits();
            self.columns[i].write.next = self.loader.write.val();
            self.columns[i].row.next = self.rows.row.val();
            self.columns[i].call.next = self.rows.call.val();
            self.columns[i].beat.next = self.beats.beat.val();
            self.columns[i].output_address.next = self.beats.output_address.val();
            // Side by side, so that a column's two products meet in the first adder.
            self.tree.leaves[2 * i].next = self.columns[i].movers_leaf.val();
            self.tree.leaves[2 * i + 1].next = self.columns[i].others_leaf.val();
        }

        // From the leaves to the score.
        self.total.beat.next = self.beats.beat.val();
        self.total.offset.next = self.linear.offset.val();
        self.total.root.next = self.tree.root.val();
        self.evaluated.next = self.total.evaluated.val();
    }
}
