use rust_hdl::prelude::*;

use super::editor::Editor;
use super::signals::{Change, Pass, Position, Put, Status, Stored, YellowWrite};
use crate::array::{Kind, Square};
use crate::parts::{BlockRam, Delay, Setting, of_size};
use crate::search::mailbox::Mailbox;
use crate::search::rules::Rules;
use crate::search::signals::Ply;

/// A board for each search and ply. A move is made on a copy, so none is ever taken back.
///
/// Its outputs follow the pass by three cycles.
#[derive(LogicBlock, Default)]
pub(super) struct Boards {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub yellow_write: Signal<In, YellowWrite>,
    pub root: Signal<In, Status>,
    pub pass: Signal<In, Pass>,

    pub edited_pass: Signal<Out, Pass>,
    pub position: Signal<Out, Position>,
    pub stored: Signal<Out, Stored>,
    pub put: Signal<Out, Put>,
    pub kind: Signal<Out, Kind>,
    /// Where the board was read.
    pub old_ply: Signal<Out, Ply>,

    positions: BlockRam<Position, 9>,
    /// These never change in a job, and so take no room in each ply's word.
    home_files: Mailbox<Bits<18>>,
    late_home_files: DFF<Bits<18>>,
    yellow_ranks: RAM<Bits<8>, 6>,
    waiting: Delay<Pass, 2>,
    file: DFF<Bits<3>>,
    is_yellow: DFF<Bit>,
    editor: Editor,
    edited: DFF<Position>,
    done: DFF<Pass>,
    stores: DFF<Bit>,
    booked: DFF<Put>,
    read_ply: DFF<Ply>,
    held_kind: DFF<Kind>,

    square: Signal<Local, Square>,
    status: Signal<Local, Status>,
    /// A lone search's last position stays on show, so that no unit needs a copy.
    is_alone: Setting<Bit>,
}

of_size!(Boards, |size| home_files, is_alone: (size.searches == 1).into());

impl Logic for Boards {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, positions, waiting, file, is_yellow, edited, done, stores, booked,
            read_ply
        );
        clock!(self, clock, home_files, late_home_files, held_kind);

        // Read the board, and whether the square is yellow.
        self.waiting.inlet.next = self.pass.val();
        self.positions.read_address.next =
            (bit_cast::<9, 3>(self.pass.val().search) << 6) | bit_cast::<9, 6>(self.pass.val().ply);
        self.home_files.reader.next = self.pass.val().search;
        self.late_home_files.d.next = self.home_files.kept.val();
        self.square.next = self.pass.val().square;
        self.yellow_ranks.read_clock.next = self.clock.val();
        self.yellow_ranks.read_address.next =
            (bit_cast::<6, 3>(self.pass.val().search) << 3) | (self.square.val() >> 3);
        self.file.d.next = self.square.val().get_bits::<3>(0);
        self.is_yellow.d.next = self
            .yellow_ranks
            .read_data
            .val()
            .get_bit(self.file.q.val().index());

        // Change it.
        self.editor.rules.next = self.rules.val();
        self.editor.root.next = self.root.val();
        self.editor.pass.next = self.waiting.outlet.val();
        self.status.next = self.positions.read_data.val().status;
        self.status.next.home_files = self.late_home_files.q.val();
        self.editor.earlier.next.status = self.status.val();
        self.editor.earlier.next.board = self.positions.read_data.val().board;
        self.editor.is_yellow.next = self.is_yellow.q.val();
        self.status.next = self.editor.later.val().status;
        self.status.next.home_files = 0.into();
        self.edited.d.next.status = self.status.val();
        self.edited.d.next.board = self.editor.later.val().board;
        if self.is_alone.val() && !self.waiting.outlet.val().valid {
            self.edited.d.next = self.edited.q.val();
        }
        self.held_kind.d.next = self.editor.kind.val();
        self.done.d.next = self.editor.edited_pass.val();
        self.stores.d.next = self.waiting.outlet.val().valid
            && self.waiting.outlet.val().change != Change::Keep
            && self.waiting.outlet.val().change != Change::Pose;
        self.booked.d.next = self.editor.put.val();
        self.read_ply.d.next = self.waiting.outlet.val().ply;

        // Store it, and pass it on.
        self.positions.write_enable.next = self.stores.q.val();
        self.positions.write_address.next = (bit_cast::<9, 3>(self.done.q.val().search) << 6)
            | bit_cast::<9, 6>(self.done.q.val().ply);
        self.positions.write_data.next = self.edited.q.val();
        self.edited_pass.next = self.done.q.val();
        self.position.next = self.edited.q.val();
        self.put.next = self.booked.q.val();
        self.kind.next = self.held_kind.q.val();
        self.old_ply.next = self.read_ply.q.val();
        self.status.next = self.edited.q.val().status;
        self.stored.next.valid = self.stores.q.val();
        self.stored.next.search = self.done.q.val().search;
        self.stored.next.board = self.edited.q.val().board;
        self.stored.next.black_to_move = self.status.val().black_to_move;

        self.home_files.valid.next =
            self.pass.val().valid && self.pass.val().change == Change::SetUp;
        self.home_files.search.next = self.pass.val().search;
        self.home_files.word.next = self.root.val().home_files;
        self.yellow_ranks.write_clock.next = self.clock.val();
        self.yellow_ranks.write_enable.next = self.yellow_write.val().valid;
        self.yellow_ranks.write_address.next = (bit_cast::<6, 3>(self.yellow_write.val().search)
            << 3)
            | bit_cast::<6, 3>(self.yellow_write.val().rank);
        self.yellow_ranks.write_data.next = self.yellow_write.val().files;
    }
}
