use rust_hdl::prelude::*;

use super::leaf::Leaf;
use super::pawn_king_features::{PawnKingScanner, Royal};
use super::situations::Situations;
use super::tables::WeightTables;
use super::tree::AdderTree;
use crate::array::{Code, Planes, Square, SquareSet};
use crate::parts::Row;
use crate::parts::TableWrite;

/// The whole evaluation, behind the few signals that the search needs.
///
/// | Cycle | In | Out |
/// |---|---|---|
/// | before a piece lands | `code`, `square` | |
/// | it lands | `land` | |
/// | survey | `planes`, `royals` | |
/// | weigh | `by_mover`, `by_other` | |
/// | judge | | `root` |
#[derive(LogicBlock, Default)]
pub(crate) struct Evaluator {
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
    /// The score for White in grains, plus 64 leaves' biases.
    pub root: Signal<Out, Bits<17>>,

    tables: WeightTables,
    scanner: PawnKingScanner,
    situations: Situations,
    leaves: Row<Leaf, 64>,
    tree: AdderTree,
}

impl Logic for Evaluator {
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
        self.root.next = self.tree.root.val();
    }
}
