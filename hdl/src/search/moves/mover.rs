use cellchess_protocol::job::layout::{BLACK, KING, ROOK, stored_move};
use rust_hdl::prelude::*;

use crate::array::{Code, Decoder, Kind, Put, Square, SquareSet};
use crate::evaluation::signals::Candidates;
use crate::parts::{Fixed, Stack, StackPointer};
use crate::search::signals::moves::{Choice, Play, QuietMove, StoredMove, Victim};
use crate::search::step::Step;

/// Makes moves and takes them back, as a stream of puts.
///
/// | Step | Asks for | Lands |
/// |---|---|---|
/// | `choose` | the piece on `to` | |
/// | `make` | an empty `from` | the piece on `to`; `from` is lifted at once |
/// | `survey` | | the empty `from`, which its leaf and the key still lack |
/// | the last of the child | the piece on `from` | |
/// | `unmake` | what stood on `to` | the piece on `from` |
/// | `choose` | | what stood on `to` |
#[derive(LogicBlock, Default)]
pub(crate) struct Mover {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub pointer: Signal<In, StackPointer>,
    pub black_to_move: Signal<In, Bit>,

    /// In `choose`.
    pub choice: Signal<In, Choice>,
    pub offer_square: Signal<In, Square>,
    pub offer_kind: Signal<In, Kind>,
    pub victim: Signal<In, Victim>,
    pub king: Signal<In, Square>,
    pub king_side_rook: Signal<In, Square>,
    pub queen_side_rook: Signal<In, Square>,
    /// In `make`.
    pub skip: Signal<In, Bit>,
    pub promotion: Signal<In, Kind>,
    pub promotions_made: Signal<In, Bits<6>>,
    pub by_pawn: Signal<In, Bit>,
    pub double_steps: Signal<In, Bit>,
    /// A put from elsewhere: a special move's, or a square of the job.
    pub extra: Signal<In, Put>,
    pub extra_valid: Signal<In, Bit>,
    /// In `complete`: an extra put is done, and it takes a piece off.
    pub extra_done: Signal<In, Bit>,
    pub extra_lifts: Signal<In, Bit>,

    pub request: Signal<Out, Put>,
    /// What it is picked from.
    pub candidates: Signal<Out, Candidates>,
    pub lands: Signal<Out, Bit>,
    /// It lands whatever this cycle decides.
    pub sure_to_land: Signal<Out, Bit>,
    pub lift: Signal<Out, SquareSet>,
    /// The move being made is the array's: no pass, and no castling.
    pub offered: Signal<Out, Bit>,
    /// The move being made, and the one that led to this node, also as a report and the tables keep it.
    pub play: Signal<Out, Play>,
    pub arrival: Signal<Out, Play>,
    pub arrival_code: Signal<Out, Bits<16>>,
    pub stored_arrival: Signal<Out, StoredMove>,

    now: DFF<Play>,
    stack: Stack<Play>,
    asked: DFF<Bit>,
    lifter: Decoder,

    own: Signal<Local, Code>,
    chosen: Signal<Local, Play>,
    offer: Signal<Local, Put>,
    moving: Signal<Local, Bit>,
    apart: Signal<Local, Square>,
    squares: Signal<Local, QuietMove>,
    black: Fixed<4, { BLACK as u64 }>,
    king_kind: Fixed<4, { KING as u64 }>,
    rook_kind: Fixed<4, { ROOK as u64 }>,
    captures: Fixed<14, { stored_move::CAPTURES as u64 }>,
    king_side: Fixed<14, { stored_move::KING_SIDE as u64 }>,
    queen_side: Fixed<14, { stored_move::QUEEN_SIDE as u64 }>,
}

impl Logic for Mover {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, asked);
        clock!(self, clock, stack);
        self.stack.pointer.next = self.pointer.val();
        self.stack.current.next = self.now.q.val();
        self.stack.current.next.promotions_made = self.promotions_made.val();
        self.play.next = self.now.q.val();
        self.arrival.next = self.stack.above.val();

        // 1. The move that `choose` picks.
        self.own.next = 0.into();
        if self.black_to_move.val() {
            self.own.next = self.black.val();
        }
        self.chosen.next = self.play.val();
        self.chosen.next.passes = self.choice.val().passes;
        self.chosen.next.castles = self.choice.val().castles;
        self.chosen.next.from = self.offer_square.val();
        self.chosen.next.to = self.victim.val().square;
        self.chosen.next.mover = self.own.val() | bit_cast::<4, 3>(self.offer_kind.val());
        self.chosen.next.taken = 0.into();
        if self.choice.val().castles {
            self.chosen.next.from = self.king.val();
            self.chosen.next.to = self.king_side_rook.val();
            if self.choice.val().queen_side {
                self.chosen.next.to = self.queen_side_rook.val();
            }
            self.chosen.next.mover = self.own.val() | self.king_kind.val();
            self.chosen.next.taken = self.own.val() | self.rook_kind.val();
        } else if self.choice.val().verifies {
            self.chosen.next.from = self.choice.val().from;
        } else if self.victim.val().kind.any() {
            self.chosen.next.taken =
                (self.own.val() ^ self.black.val()) | bit_cast::<4, 3>(self.victim.val().kind);
        }

        // 2. What becomes known of it later.
        self.offered.next = !self.play.val().passes && !self.play.val().castles;
        self.apart.next = self.play.val().from ^ self.play.val().to;
        if self.step.val().choose {
            self.now.d.next = self.chosen.val();
        } else if self.step.val().make {
            self.now.d.next.promotion = self.promotion.val();
            self.now.d.next.double_step = self.offered.val()
                && self.by_pawn.val()
                && self.double_steps.val()
                && self.apart.val() == 16;
            self.now.d.next.irreversible = self.play.val().passes
                || self.offered.val() && (self.by_pawn.val() || self.play.val().taken.any());
            self.now.d.next.extras = 0.into();
        } else if self.extra_done.val() {
            self.now.d.next.extras = self.play.val().extras + 1;
            if self.extra_lifts.val() {
                self.now.d.next.irreversible = true;
            }
        }

        // 3. The puts. In castling both pieces leave the board, and extra puts set them down.
        self.moving.next = self.step.val().make && !self.skip.val() && !self.play.val().passes;
        self.request.next.square = self.arrival.val().from;
        self.request.next.code = self.arrival.val().mover;
        self.request.next.replaces = 0.into();
        if self.extra_valid.val() {
            self.request.next = self.extra.val();
        } else if self.step.val().make {
            self.request.next.square = self.play.val().from;
            self.request.next.code = 0.into();
            self.request.next.replaces = self.play.val().mover;
        } else if self.step.val().unmake {
            self.request.next.square = self.arrival.val().to;
            self.request.next.code = self.arrival.val().taken;
            if !self.arrival.val().castles {
                self.request.next.replaces = self.arrival.val().mover;
            }
        }
        self.offer.next.square = self.victim.val().square;
        self.offer.next.code = self.own.val() | bit_cast::<4, 3>(self.offer_kind.val());
        self.offer.next.replaces = 0.into();
        self.candidates.next.choosing = self.step.val().choose;
        self.candidates.next.offer = self.offer.val();
        self.candidates.next.otherwise = self.request.val();
        if self.step.val().choose && !self.choice.val().leave {
            self.request.next.square = self.chosen.val().to;
            self.request.next.code = self.chosen.val().mover;
            self.request.next.replaces = self.chosen.val().taken;
            if self.choice.val().castles {
                self.request.next.code = 0.into();
            }
        }
        self.lands.next = self.moving.val() || self.step.val().unmake && !self.arrival.val().passes;
        self.asked.d.next = self.lands.val() || self.extra_valid.val();
        self.lands.next = self.lands.val() || self.asked.q.val();
        self.sure_to_land.next = self.asked.q.val();
        self.lifter.square.next = self.play.val().from;
        self.lifter.enable.next = self.moving.val();
        self.lift.next = self.lifter.set.val();

        // The same bits as `job::layout::move_code`.
        self.squares.next = bit_cast::<12, 6>(self.arrival.val().from)
            | (bit_cast::<12, 6>(self.arrival.val().to) << 6);
        self.arrival_code.next = bit_cast::<16, 12>(self.squares.val())
            | (bit_cast::<16, 3>(self.arrival.val().promotion) << 12);
        self.arrival_code.next = self
            .arrival_code
            .val()
            .replace_bit(15, self.arrival.val().castles);
        // A promotion is kept by its squares, and en passant passes for a quiet move that fails.
        self.stored_arrival.next = bit_cast::<14, 12>(self.squares.val());
        if self.arrival.val().castles && self.arrival.val().to > self.arrival.val().from {
            self.stored_arrival.next = self.king_side.val();
        } else if self.arrival.val().castles {
            self.stored_arrival.next = self.queen_side.val();
        } else if self.arrival.val().taken.any() {
            self.stored_arrival.next = self.stored_arrival.val() | self.captures.val();
        }
    }
}
