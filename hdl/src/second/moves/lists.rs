use rust_hdl::prelude::*;

use crate::parts::{BlockRam, Delay, Zero};
use crate::second::signals::{Listed, Move, Popped, SearchSet, Token};

/// Keeps each search's moves, those of all its plies on one stack of 1,024.
#[derive(LogicBlock, Default)]
pub(crate) struct Lists {
    pub clock: Signal<In, Clock>,
    /// The searches that are given a new job, and whose stacks are emptied.
    pub loading: Signal<In, SearchSet>,
    pub listed: Signal<In, Listed>,
    /// A list is whole.
    pub closed: Signal<Out, Token>,
    pub pop: Signal<In, Token>,
    pub popped: Signal<Out, Popped>,

    stacks: Vec<MoveStack>,
    popping: Delay<Token, 2>,
    answer: DFF<Popped>,

    top: Signal<Local, Popped>,
    nothing: Zero<Popped>,
}

impl Lists {
    pub fn new(searches: usize) -> Self {
        Self {
            stacks: (0..searches).map(|_| MoveStack::default()).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Lists {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, popping, answer);
        self.closed.next.valid = self.listed.val().valid && self.listed.val().is_last;
        self.closed.next.search = self.listed.val().search;
        self.popping.inlet.next = self.pop.val();

        self.top.next = self.nothing.val();
        for i in 0..self.stacks.len() {
            self.stacks[i].clock.next = self.clock.val();
            self.stacks[i].clear.next = self.loading.val().get_bit(i);
            self.stacks[i].mv.next = self.listed.val().mv;
            self.stacks[i].push.next = self.listed.val().valid
                && self.listed.val().is_move
                && self.listed.val().search.index() == i;
            self.stacks[i].pop.next = self.pop.val().valid && self.pop.val().search.index() == i;
            if self.popping.outlet.val().search.index() == i {
                self.top.next = self.stacks[i].top.val();
            }
        }
        self.answer.d.next = self.top.val();
        self.answer.d.next.valid = self.popping.outlet.val().valid;
        self.answer.d.next.search = self.popping.outlet.val().search;
        self.popped.next = self.answer.q.val();
    }
}

#[derive(LogicBlock, Default)]
struct MoveStack {
    clock: Signal<In, Clock>,
    clear: Signal<In, Bit>,
    push: Signal<In, Bit>,
    mv: Signal<In, Move>,
    pop: Signal<In, Bit>,
    /// As it was two cycles ago.
    top: Signal<Out, Popped>,

    moves: BlockRam<Move, 10>,
    height: DFF<Bits<11>>,
    has_overflowed: DFF<Bit>,
    had_move: Delay<Bit, 2>,

    below: Signal<Local, Bits<11>>,
    is_full: Signal<Local, Bit>,
    nothing: Zero<Popped>,
}

impl Logic for MoveStack {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, moves, had_move);
        dff_setup!(self, clock, height, has_overflowed);
        self.below.next = self.height.q.val() - 1;
        self.is_full.next = self.height.q.val().get_bit(10);
        if self.clear.val() {
            self.height.d.next = 0.into();
            self.has_overflowed.d.next = false;
        } else if self.push.val() && self.is_full.val() {
            self.has_overflowed.d.next = true;
        } else if self.push.val() {
            self.height.d.next = self.height.q.val() + 1;
        } else if self.pop.val() && self.height.q.val().any() {
            self.height.d.next = self.below.val();
        }

        self.moves.write_enable.next = self.push.val() && !self.is_full.val();
        self.moves.write_address.next = self.height.q.val().get_bits::<10>(0);
        self.moves.write_data.next = self.mv.val();
        self.moves.read_address.next = self.below.val().get_bits::<10>(0);
        self.had_move.inlet.next = self.height.q.val().any();

        self.top.next = self.nothing.val();
        self.top.next.is_move = self.had_move.outlet.val();
        self.top.next.has_overflowed = self.has_overflowed.q.val();
        self.top.next.mv = self.moves.read_data.val();
    }
}
