//! The evaluator by terms: each leaf is a square.
//!
//! ```text
//! a piece lands ─► tables ─► its leaf's registers ─┐
//! planes ─► scanner ─┬─► situations ─► each leaf picks a bonus ─► 63 adders ─► root
//! attacks ───────────┘
//! ```

mod leaf;
mod pawn_king_features;
mod situations;
mod tables;

use rust_hdl::prelude::*;

use super::signals::{ROOT_BITS, Root, Royal};
use super::tree::NarrowTree;
use crate::array::{Code, Planes, Square, SquareSet};
use crate::parts::{Row, TableWrite};
use leaf::Leaf;
use pawn_king_features::PawnKingScanner;
use situations::Situations;
use tables::WeightTables;

/// Its ports are those of [`EvaluationUnit`](super::EvaluationUnit).
#[derive(LogicBlock, Default)]
pub(super) struct Terms {
    pub clock: Signal<In, Clock>,
    pub write: Signal<In, TableWrite>,

    pub code: Signal<In, Code>,
    pub square: Signal<In, Square>,
    pub land: Signal<In, SquareSet>,

    pub survey: Signal<In, Bit>,
    pub planes: Signal<In, Planes>,
    pub white_royal: Signal<In, Royal>,
    pub black_royal: Signal<In, Royal>,
    pub black_to_move: Signal<In, Bit>,
    /// The squares that the side to move attacks.
    pub by_mover: Signal<In, SquareSet>,
    pub by_other: Signal<In, SquareSet>,
    pub root: Signal<Out, Root>,

    tables: WeightTables,
    scanner: PawnKingScanner,
    situations: Situations,
    leaves: Row<Leaf, 64>,
    tree: NarrowTree,
}

impl Logic for Terms {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, tables, scanner, tree);
        self.tables.write.next = self.write.val();
        self.tables.code.next = self.code.val();
        self.tables.square.next = self.square.val();

        self.scanner.survey.next = self.survey.val();
        self.scanner.planes.next = self.planes.val();
        self.scanner.royals[0].next = self.white_royal.val();
        self.scanner.royals[1].next = self.black_royal.val();
        self.situations.planes.next = self.planes.val();
        self.situations.features.next = self.scanner.features.val();
        self.situations.black_to_move.next = self.black_to_move.val();
        self.situations.by_mover.next = self.by_mover.val();
        self.situations.by_other.next = self.by_other.val();

        for square in 0..64 {
            self.leaves[square].clock.next = self.clock.val();
            self.leaves[square].values.next = self.tables.values.val();
            self.leaves[square].land.next = self.land.val().get_bit(square);
            self.leaves[square].first.next = self.situations.first.val().get_bit(square);
            self.leaves[square].second.next = self.situations.second.val().get_bit(square);
            self.leaves[square].third.next = self.situations.third.val().get_bit(square);
            self.tree.leaves[square].next = self.leaves[square].value.val();
        }
        self.tree.offset.next = 0.into();

        // A leaf counts in units of two centipawns. The 64 biases add up to the sum's top bit,
        // which moves to the top of the wider root.
        self.root.next = bit_cast::<ROOT_BITS, 16>(self.tree.root.val().get_bits::<16>(0)) << 1;
        if self.tree.root.val().get_bit(16) {
            self.root.next = self.root.val() | 0x10_0000;
        } else {
            self.root.next = self.root.val() | 0x0e_0000;
        }
    }
}
