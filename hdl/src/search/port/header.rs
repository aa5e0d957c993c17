use cellchess_protocol::job::layout::header;
use rust_hdl::prelude::*;

use crate::search::array::Status;
use crate::search::rules::Rules;
use crate::search::signals::{Features, Job};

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

/// From a header's bits to their names.
#[derive(LogicBlock, Default)]
pub(super) struct HeaderFields {
    pub raw: Signal<In, Bits<HEADER_BITS>>,
    pub rules: Signal<In, Rules>,
    /// Without what follows the header.
    pub job: Signal<Out, Job>,
    pub status: Signal<Out, Status>,
    pub has_yellow: Signal<Out, Bit>,

    counts: slice!(COUNTS),
    lists: slice!(LISTS),
    depth: slice!(DEPTH),
    alpha: slice!(ALPHA),
    below_beta: slice!(BELOW_BETA),
    features: slice!(FEATURES),
    halfmoves: slice!(CLOCK),
    variation: slice!(VARIATION),
    aspires: slice!(ASPIRES),
    budget: slice!(BUDGET),
    black_to_move: slice!(BLACK_TO_MOVE),
    en_passant: slice!(EN_PASSANT),
    en_passant_file: slice!(EN_PASSANT_FILE),
    rights: slice!(RIGHTS),
    home_files: slice!(HOME_FILES),
    yellow: slice!(HAS_YELLOW),

    sound: Signal<Local, Features>,
}

impl Logic for HeaderFields {
    #[hdl_gen]
    fn update(&mut self) {
        self.counts.raw.next = self.raw.val();
        self.lists.raw.next = self.raw.val();
        self.depth.raw.next = self.raw.val();
        self.alpha.raw.next = self.raw.val();
        self.below_beta.raw.next = self.raw.val();
        self.features.raw.next = self.raw.val();
        self.halfmoves.raw.next = self.raw.val();
        self.variation.raw.next = self.raw.val();
        self.aspires.raw.next = self.raw.val();
        self.budget.raw.next = self.raw.val();
        self.black_to_move.raw.next = self.raw.val();
        self.en_passant.raw.next = self.raw.val();
        self.en_passant_file.raw.next = self.raw.val();
        self.rights.raw.next = self.raw.val();
        self.home_files.raw.next = self.raw.val();
        self.yellow.raw.next = self.raw.val();

        self.job.next.counts = self.counts.field.val().any();
        self.job.next.lists = self.lists.field.val().any();
        self.job.next.aspires = self.aspires.field.val().any();
        self.job.next.wants_variation = self.variation.field.val().any();
        self.job.next.depth = bit_cast::<7, 6>(self.depth.field.val());
        self.job.next.alpha = self.alpha.field.val();
        self.job.next.beta = self.below_beta.field.val() + 1;
        self.job.next.yellow_hash = 0.into();
        self.job.next.earlier_keys = 0.into();
        self.job.next.budget = self.budget.field.val();

        // In a race or a hunt it is often a loss to have to move, so a pass proves nothing. An exchange
        // on one square knows nothing of sandwiches.
        self.sound.next.killers = self.features.field.val().get_bit(0);
        self.sound.next.extensions = self.features.field.val().get_bit(1);
        self.sound.next.null_move = self.features.field.val().get_bit(2)
            && (self.rules.val().checkmate || self.rules.val().crown);
        self.sound.next.reductions = self.features.field.val().get_bit(3);
        self.sound.next.futility = self.features.field.val().get_bit(4);
        self.sound.next.hash = self.features.field.val().get_bit(5);
        self.sound.next.draws = self.features.field.val().get_bit(6);
        self.sound.next.exchanges =
            self.features.field.val().get_bit(7) && !self.rules.val().sandwich;
        self.job.next.features = self.sound.val();

        self.status.next.halfmoves = bit_cast::<8, 7>(self.halfmoves.field.val());
        self.status.next.reversible = bit_cast::<8, 7>(self.halfmoves.field.val());
        self.status.next.black_to_move = self.black_to_move.field.val().any();
        self.status.next.en_passant = self.en_passant.field.val().any();
        self.status.next.en_passant_file = self.en_passant_file.field.val();
        self.status.next.rights = self.rights.field.val();
        self.status.next.home_files = self.home_files.field.val();
        self.has_yellow.next = self.yellow.field.val().any();
    }
}
