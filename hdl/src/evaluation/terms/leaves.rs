use cellchess_protocol::job::layout::{BONUS_BIAS, BONUS_TABLE, LEAF_BIAS, WORTH_TABLE};
use rust_hdl::prelude::*;

use super::situations::Situated;
use crate::array::{Code, Square, SquareSet};
use crate::parts::{BlockRam, Delay, Fixed, Row, TableWrite};
use crate::search::array::{Board, CodeAt};

type Leaf = Bits<11>;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Choice {
    has_bonus: Bit,
    takes_high_byte: Bit,
    is_blank: Bit,
}

/// Looks up the leaves of one file, from its own copy of the tables. It takes two cycles.
#[derive(LogicBlock, Default)]
struct File {
    clock: Signal<In, Clock>,
    table_write: Signal<In, TableWrite>,
    square: Signal<In, Square>,
    board: Signal<In, Board>,
    situated: Signal<In, Situated>,
    blanked: Signal<In, Bits<6>>,
    leaf: Signal<Out, Leaf>,

    code_at: CodeAt,
    /// By code and rank.
    worths: BlockRam<Leaf, 7>,
    /// The same, and by a situation's high bit. A word has a bonus for each low bit.
    bonuses: BlockRam<Bits<16>, 8>,
    choice: Delay<Choice, 2>,

    address: Signal<Local, Bits<12>>,
    code: Signal<Local, Code>,
    entry: Signal<Local, Bits<7>>,
    sets: [Signal<Local, SquareSet>; 3],
    bonus: Signal<Local, Bits<6>>,
    worth_table: Fixed<12, { WORTH_TABLE as u64 }>,
    bonus_table: Fixed<12, { BONUS_TABLE as u64 }>,
    no_bonus: Fixed<6, { BONUS_BIAS as u64 }>,
    nothing: Fixed<11, { LEAF_BIAS as u64 }>,
}

impl Logic for File {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, worths, bonuses, choice);
        self.address.next = self.table_write.val().address;
        self.worths.write_enable.next = self.table_write.val().valid
            && (self.address.val() >> 10) == (self.worth_table.val() >> 10)
            && self.address.val().get_bits::<3>(0) == self.square.val().get_bits::<3>(0);
        self.worths.write_address.next = self.address.val().get_bits::<7>(3);
        self.worths.write_data.next = bit_cast::<11, 16>(self.table_write.val().word);
        self.bonuses.write_enable.next = self.table_write.val().valid
            && (self.address.val() >> 8) == (self.bonus_table.val() >> 8);
        self.bonuses.write_address.next = self.address.val().get_bits::<8>(0);
        self.bonuses.write_data.next = self.table_write.val().word;

        self.code_at.board.next = self.board.val();
        self.code_at.square.next = self.square.val();
        self.code.next = self.code_at.code.val();
        self.sets[0].next = self.situated.val().any;
        self.sets[1].next = self.situated.val().low;
        self.sets[2].next = self.situated.val().high;
        self.entry.next = (bit_cast::<7, 4>(self.code.val()) << 3)
            | bit_cast::<7, 3>(self.square.val().get_bits::<3>(3));
        self.worths.read_address.next = self.entry.val();
        self.bonuses.read_address.next = (bit_cast::<8, 7>(self.entry.val()) << 1)
            .replace_bit(0, self.sets[2].val().get_bit(self.square.val().index()));
        self.choice.inlet.next.has_bonus = self.sets[0].val().get_bit(self.square.val().index());
        self.choice.inlet.next.takes_high_byte =
            self.sets[1].val().get_bit(self.square.val().index());
        self.choice.inlet.next.is_blank = self.square.val() < self.blanked.val();

        if !self.choice.outlet.val().has_bonus {
            self.bonus.next = self.no_bonus.val();
        } else if self.choice.outlet.val().takes_high_byte {
            self.bonus.next = self.bonuses.read_data.val().get_bits::<6>(8);
        } else {
            self.bonus.next = self.bonuses.read_data.val().get_bits::<6>(0);
        }
        self.leaf.next = self.worths.read_data.val() + bit_cast::<11, 6>(self.bonus.val());
        if self.choice.outlet.val().is_blank {
            self.leaf.next = self.nothing.val();
        }
    }
}

/// Finds a rank of leaves in each cycle. They enter at the far rank and move down, so all 64 are in
/// their places for one cycle, the eleventh after the start.
#[derive(LogicBlock, Default)]
pub(super) struct Leaves {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub starts: Signal<In, Bit>,
    /// These hold still for the eight cycles after that.
    pub board: Signal<In, Board>,
    pub situated: Signal<In, Situated>,
    pub blanked: Signal<In, Bits<6>>,
    pub values: Row<Signal<Out, Leaf>, 64>,

    rank_start: DFF<Square>,
    files: Row<File, 8>,
    squares: Row<DFF<Leaf>, 64>,
    file: Signal<Local, Square>,
}

impl Logic for Leaves {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, rank_start);
        self.rank_start.d.next = (self.rank_start.q.val() + 8) & 56;
        if self.starts.val() {
            self.rank_start.d.next = 0.into();
        }
        for i in 0..8 {
            self.file.next = i.to_bits();
            self.files[i].clock.next = self.clock.val();
            self.files[i].table_write.next = self.table_write.val();
            self.files[i].square.next = (self.rank_start.q.val() & 56) | self.file.val();
            self.files[i].board.next = self.board.val();
            self.files[i].situated.next = self.situated.val();
            self.files[i].blanked.next = self.blanked.val();
            self.squares[56 + i].d.next = self.files[i].leaf.val();
        }
        for i in 0..56 {
            self.squares[i].d.next = self.squares[i + 8].q.val();
        }
        for i in 0..64 {
            self.squares[i].clock.next = self.clock.val();
            self.values[i].next = self.squares[i].q.val();
        }
    }
}
