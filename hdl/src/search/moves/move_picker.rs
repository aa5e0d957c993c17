use rust_hdl::prelude::*;

use crate::array::Square;
use crate::parts::{LateMux, Stack, StackPointer, Zero};
use crate::search::signals::moves::{Choice, Play, QuietMove, StoredMove, Supply, Victim};
use crate::search::signals::node::{Killers, Node};
use crate::search::step::Step;

/// What a node has yet to try, in order. The captures come between `tt_move` and the killers.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Items {
    null_move: Bit,
    tt_move_is_due: Bit,
    en_passant: Bit,
    first_killer: Bit,
    second_killer: Bit,
    king_side: Bit,
    queen_side: Bit,
    quiets: Bit,
    /// The quiet moves have begun.
    late: Bit,
    /// The move last made was out of its turn, and its square is still a target.
    jumped_queue: Bit,
    tt_move: StoredMove,
    /// A copy, since block RAM answers too late in a cycle.
    killers: Killers,
}

/// Draws up a node's order of moves on arrival, and works through it in `choose`.
#[derive(LogicBlock, Default)]
pub(crate) struct MovePicker {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub pointer: Signal<In, StackPointer>,
    pub node: Signal<In, Node>,
    pub strict: Signal<In, Bit>,
    pub killers: Signal<Out, Killers>,

    /// In `weigh`.
    pub stored_killers: Signal<In, Killers>,
    pub may_take_en_passant: Signal<In, Bit>,
    pub may_castle: Signal<In, Bits<2>>,
    /// In `judge`.
    pub may_pass: Signal<In, Bit>,
    pub above_alpha: Signal<In, Bit>,
    pub tt_move: Signal<In, StoredMove>,
    /// In `choose`.
    pub closed: Signal<In, Bit>,
    pub supply: Signal<In, Supply>,
    pub capture_is_futile: Signal<In, Bit>,
    pub en_passant_square: Signal<In, Square>,
    pub choice: Signal<Out, Choice>,
    /// If the offer is made, this is set, and if the node is left, it is not. It comes sooner.
    pub offering: Signal<Out, Bit>,
    /// In `make`: the move was tried before, as the table's move or a killer.
    pub play: Signal<In, Play>,
    pub offered: Signal<In, Bit>,
    pub victim: Signal<In, Victim>,
    pub repeated: Signal<Out, Bit>,

    pub en_passant_is_open: Signal<Out, Bit>,
    pub is_late: Signal<Out, Bit>,
    /// In `unmake`: an arbiter is about to look at the square that is being put right.
    pub needs_pause: Signal<Out, Bit>,

    items: DFF<Items>,
    stack: Stack<Items>,
    late: LateMux<Bit>,

    left: Signal<Local, Items>,
    next_items: Signal<Local, Items>,
    all_moves: Signal<Local, Bit>,
    probe: Signal<Local, StoredMove>,
    stored: Signal<Local, StoredMove>,
    squares: Signal<Local, QuietMove>,
    undecided: Zero<Choice>,
}

impl Logic for MovePicker {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, items);
        clock!(self, clock, stack);
        self.stack.pointer.next = self.pointer.val();
        self.stack.current.next = self.items.q.val();
        self.left.next = self.items.q.val();
        self.is_late.next = self.left.val().late;
        self.needs_pause.next = self.stack.above.val().jumped_queue;
        self.en_passant_is_open.next = self.left.val().en_passant;
        self.killers.next = self.left.val().killers;
        if bit_cast::<14, 12>(self.killers.val().first) == self.left.val().tt_move {
            self.left.next.first_killer = false;
        }
        if bit_cast::<14, 12>(self.killers.val().second) == self.left.val().tt_move {
            self.left.next.second_killer = false;
        }

        if self.left.val().tt_move_is_due {
            self.probe.next = self.left.val().tt_move;
        } else if self.left.val().first_killer {
            self.probe.next = bit_cast::<14, 12>(self.killers.val().first);
        } else {
            self.probe.next = bit_cast::<14, 12>(self.killers.val().second);
        }
        self.choice.next = self.undecided.val();
        self.choice.next.from = self.probe.val().get_bits::<6>(0);
        self.choice.next.to = self.probe.val().get_bits::<6>(6);
        if self.left.val().en_passant && !self.left.val().tt_move_is_due {
            self.choice.next.to = self.en_passant_square.val();
        }
        self.choice.next.captures = self.probe.val().get_bit(12);
        self.choice.next.queen_side = !self.left.val().king_side;
        if self.left.val().tt_move_is_due {
            self.choice.next.queen_side = self.probe.val().get_bit(12);
        }

        if self.closed.val() {
            self.choice.next.leave = true;
        } else if self.left.val().null_move {
            self.left.next.null_move = false;
            self.choice.next.passes = true;
        } else if self.left.val().tt_move_is_due {
            self.left.next.tt_move_is_due = false;
            self.choice.next.castles = self.probe.val().get_bit(13);
            self.choice.next.verifies = !self.probe.val().get_bit(13);
        } else if self.supply.val().has_offer {
            // Victims only get cheaper, so one futile capture ends the node.
            self.choice.next.leave = self.capture_is_futile.val();
            self.choice.next.make = !self.capture_is_futile.val();
        } else if self.left.val().en_passant && self.supply.val().down_to_pawns {
            // It takes a pawn with a pawn, so it goes before any other capture of one.
            self.left.next.en_passant = false;
            self.choice.next.en_passant = true;
        } else if self.supply.val().has_target {
            self.choice.next.aim = true;
        } else if self.node.val().futile || !self.left.val().quiets {
            self.choice.next.leave = true;
        } else if self.left.val().first_killer {
            self.left.next.first_killer = false;
            self.choice.next.verifies = true;
        } else if self.left.val().second_killer {
            self.left.next.second_killer = false;
            self.choice.next.verifies = true;
        } else if self.left.val().king_side || self.left.val().queen_side {
            self.choice.next.castles = true;
        } else {
            self.left.next.quiets = false;
            self.left.next.late = true;
            self.choice.next.scan = true;
        }
        if self.choice.val().castles && self.choice.val().queen_side {
            self.left.next.queen_side = false;
        } else if self.choice.val().castles {
            self.left.next.king_side = false;
        }
        self.choice.next.make =
            self.choice.val().make || self.choice.val().passes || self.choice.val().castles;
        self.choice.next.aim =
            self.choice.val().aim || self.choice.val().verifies || self.choice.val().en_passant;

        self.offering.next = self.step.val().choose
            && !self.closed.val()
            && !self.capture_is_futile.val()
            && self.supply.val().has_offer;

        // In check, the array finds the few answers by itself where the rules are strict.
        self.all_moves.next = self.node.val().depth.any();
        if self.node.val().in_check {
            self.all_moves.next = !self.strict.val();
        }
        self.next_items.next = self.items.q.val();
        if self.step.val().weigh {
            self.next_items.next.killers = self.stored_killers.val();
            self.next_items.next.en_passant = self.may_take_en_passant.val();
            self.next_items.next.king_side = self.may_castle.val().get_bit(0);
            self.next_items.next.queen_side = self.may_castle.val().get_bit(1);
        } else if self.step.val().judge {
            self.next_items.next.null_move = false;
            self.next_items.next.tt_move_is_due = self.tt_move.val().any();
            if self.tt_move.val().get_bit(13) && self.tt_move.val().get_bit(12) {
                self.next_items.next.tt_move_is_due = self.items.q.val().queen_side;
            } else if self.tt_move.val().get_bit(13) {
                self.next_items.next.tt_move_is_due = self.items.q.val().king_side;
            }
            self.next_items.next.tt_move = self.tt_move.val();
            self.next_items.next.first_killer = self.killers.val().has_first;
            self.next_items.next.second_killer = self.killers.val().has_second;
            self.next_items.next.quiets = self.all_moves.val();
            self.next_items.next.late = false;
        } else if self.step.val().choose {
            self.next_items.next = self.left.val();
        } else if self.step.val().make {
            self.next_items.next.jumped_queue = self.offered.val()
                && self.victim.val().stored
                && (self.play.val().taken.any() || self.node.val().in_check);
        } else if self.step.val().unmake {
            self.next_items.next = self.stack.above.val();
        }
        self.late.select.next = self.above_alpha.val();
        self.late.enable.next = self.step.val().judge && self.may_pass.val();
        self.late.selected.next = true;
        self.late.otherwise.next = self.next_items.val().null_move;
        self.items.d.next = self.next_items.val();
        self.items.d.next.null_move = self.late.result.val();

        self.squares.next =
            bit_cast::<12, 6>(self.play.val().from) | (bit_cast::<12, 6>(self.play.val().to) << 6);
        self.stored.next = bit_cast::<14, 12>(self.squares.val());
        self.stored.next = self
            .stored
            .val()
            .replace_bit(12, self.play.val().taken.any());
        self.repeated.next = self.offered.val()
            && !self.victim.val().stored
            && !self.victim.val().en_passant
            && self.stored.val() == self.items.q.val().tt_move
            || self.is_late.val()
                && (self.killers.val().has_first && self.squares.val() == self.killers.val().first
                    || self.killers.val().has_second
                        && self.squares.val() == self.killers.val().second);
    }
}
