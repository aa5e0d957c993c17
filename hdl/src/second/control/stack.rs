use rust_hdl::prelude::*;

use super::state::{Actions, Frame, Next, Thread, Turn};
use crate::parts::{BlockRam, Zero};
use crate::second::mailbox::Mailbox;
use crate::second::signals::{Ply, Token};

/// Each search's frames and its thread. It gives them to a turn two cycles later, and takes them back.
#[derive(LogicBlock, Default)]
pub(super) struct Stack {
    pub clock: Signal<In, Clock>,
    pub chosen: Signal<In, Token>,
    /// A cycle later, for the mailboxes.
    pub reader: Signal<Out, Token>,
    pub turn: Signal<Out, Turn>,
    pub frame: Signal<Out, Frame>,
    pub thread: Signal<Out, Thread>,

    pub last_turn: Signal<In, Turn>,
    pub left: Signal<In, Next>,
    /// A search that has returned, or that goes on by itself.
    pub wake: Signal<Out, Token>,

    /// By search.
    levels: Vec<DFF<Ply>>,
    frames: BlockRam<Frame, 9>,
    threads: Mailbox<Thread>,
    turn_1: DFF<Turn>,
    turn_2: DFF<Turn>,

    level: Signal<Local, Ply>,
    new_level: Signal<Local, Ply>,
    actions: Signal<Local, Actions>,
    old_frame: Signal<Local, Frame>,
    new_thread: Signal<Local, Thread>,
    fresh: Zero<Thread>,
}

impl Stack {
    pub fn new(searches: usize) -> Self {
        Self {
            levels: (0..searches).map(|_| DFF::default()).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Stack {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, frames, threads, turn_1, turn_2);
        self.actions.next = self.left.val().actions;
        self.old_frame.next = self.left.val().frame;
        self.new_thread.next = self.left.val().thread;
        self.new_level.next = self.last_turn.val().level;
        if self.actions.val().descends {
            self.new_level.next = self.last_turn.val().level + 1;
        } else if self.actions.val().returns {
            self.new_level.next = self.last_turn.val().level - 1;
            self.new_thread.next.length = self.old_frame.val().length;
            self.new_thread.next.reduced_by = self.old_frame.val().reduced_by;
            if !self.old_frame.val().is_same_node {
                self.new_thread.next.score = bits::<16>(0) - self.new_thread.val().score;
            }
        }
        if self.actions.val().reports {
            self.new_thread.next = self.fresh.val();
        }

        self.level.next = 0.into();
        for i in 0..self.levels.len() {
            self.levels[i].clock.next = self.clock.val();
            self.levels[i].d.next = self.levels[i].q.val();
            if self.last_turn.val().valid && self.last_turn.val().search.index() == i {
                self.levels[i].d.next = self.new_level.val();
            }
            if self.chosen.val().search.index() == i {
                self.level.next = self.levels[i].q.val();
            }
        }

        self.frames.write_enable.next = self.last_turn.val().valid && !self.actions.val().returns;
        self.frames.write_address.next = (bit_cast::<9, 3>(self.last_turn.val().search) << 6)
            | bit_cast::<9, 6>(self.new_level.val());
        self.frames.write_data.next = self.old_frame.val();
        self.threads.valid.next = self.last_turn.val().valid;
        self.threads.search.next = self.last_turn.val().search;
        self.threads.word.next = self.new_thread.val();
        self.wake.next.valid = self.last_turn.val().valid
            && (self.actions.val().returns || self.actions.val().goes_on);
        self.wake.next.search = self.last_turn.val().search;

        self.frames.read_address.next =
            (bit_cast::<9, 3>(self.chosen.val().search) << 6) | bit_cast::<9, 6>(self.level.val());
        self.turn_1.d.next.valid = self.chosen.val().valid;
        self.turn_1.d.next.search = self.chosen.val().search;
        self.turn_1.d.next.level = self.level.val();
        self.reader.next.valid = self.turn_1.q.val().valid;
        self.reader.next.search = self.turn_1.q.val().search;
        self.threads.reader.next = self.turn_1.q.val().search;
        self.turn_2.d.next = self.turn_1.q.val();
        self.turn.next = self.turn_2.q.val();
        self.frame.next = self.frames.read_data.val();
        self.thread.next = self.threads.kept.val();
    }
}
