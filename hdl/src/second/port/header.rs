use cellchess_protocol::second::layout::header;
use rust_hdl::prelude::*;

use crate::second::array::Status;
use crate::second::signals::Job;

pub(super) const HEADER_BITS: usize = 8 * header::BYTES;

#[derive(LogicBlock, Default)]
struct Slice<const OFFSET: usize, const WIDTH: usize> {
    raw: Signal<In, Bits<HEADER_BITS>>,
    field: Signal<Out, Bits<WIDTH>>,
}

impl<const OFFSET: usize, const WIDTH: usize> Logic for Slice<OFFSET, WIDTH> {
    #[hdl_gen]
    fn update(&mut self) {
        // A loop's bound is the one place where a kernel can name a constant.
        for offset in OFFSET..(OFFSET + 1) {
            self.field.next = self.raw.val().get_bits::<WIDTH>(offset);
        }
    }
}

macro_rules! slice {
    ($field:ident) => { Slice<{ header::$field.offset }, { header::$field.width }> };
}

/// Nothing but wire, from a header's bits to their names.
#[derive(LogicBlock, Default)]
pub(super) struct HeaderFields {
    pub raw: Signal<In, Bits<HEADER_BITS>>,
    pub job: Signal<Out, Job>,
    pub status: Signal<Out, Status>,
    pub has_yellow: Signal<Out, Bit>,

    counts: slice!(COUNTS),
    lists: slice!(LISTS),
    depth: slice!(DEPTH),
    skipped: slice!(ALPHA),
    budget: slice!(BUDGET),
    black_to_move: slice!(BLACK_TO_MOVE),
    en_passant: slice!(EN_PASSANT),
    en_passant_file: slice!(EN_PASSANT_FILE),
    rights: slice!(RIGHTS),
    home_files: slice!(HOME_FILES),
    marks: slice!(MARKS),
}

impl Logic for HeaderFields {
    #[hdl_gen]
    fn update(&mut self) {
        self.counts.raw.next = self.raw.val();
        self.lists.raw.next = self.raw.val();
        self.depth.raw.next = self.raw.val();
        self.skipped.raw.next = self.raw.val();
        self.budget.raw.next = self.raw.val();
        self.black_to_move.raw.next = self.raw.val();
        self.en_passant.raw.next = self.raw.val();
        self.en_passant_file.raw.next = self.raw.val();
        self.rights.raw.next = self.raw.val();
        self.home_files.raw.next = self.raw.val();
        self.marks.raw.next = self.raw.val();

        self.job.next.counts = self.counts.field.val().any();
        self.job.next.lists = self.lists.field.val().any();
        self.job.next.depth = self.depth.field.val();
        self.job.next.skipped = self.skipped.field.val();
        self.job.next.budget = self.budget.field.val();
        self.status.next.black_to_move = self.black_to_move.field.val().any();
        self.status.next.en_passant = self.en_passant.field.val().any();
        self.status.next.en_passant_file = self.en_passant_file.field.val();
        self.status.next.rights = self.rights.field.val();
        self.status.next.home_files = self.home_files.field.val();
        self.has_yellow.next = self.marks.field.val().any();
    }
}
