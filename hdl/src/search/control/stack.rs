use rust_hdl::prelude::*;

use super::state::{Actions, Frame, Next, Thread, Turn};
use crate::parts::{BlockRam, Setting, Zero, of_size, some};
use crate::search::assessor::Outset;
use crate::search::mailbox::Mailbox;
use crate::search::signals::{Entry, Node, Ply, Token};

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
    node: Signal<Local, Node>,
    outset: Signal<Local, Outset>,
    entry: Signal<Local, Entry>,
    leaves: Signal<Local, Bits<24>>,
    fresh: Zero<Thread>,
    has_every_history: Setting<Bit>,
}

of_size!(Stack, |size| levels: some(size.searches), threads, has_every_history: size.has_every_history().into());

impl Logic for Stack {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, frames, threads, turn_1, turn_2);
        self.actions.next = self.left.val().actions;
        self.old_frame.next = self.left.val().frame;
        self.new_thread.next = self.left.val().thread;
        self.node.next = self.old_frame.val().node;
        self.outset.next = self.old_frame.val().outset;
        self.entry.next = self.outset.val().entry;

        // Count. A search signs each node with its key.
        self.leaves.next = self.new_thread.val().leaves;
        self.new_thread.next.nodes = self.new_thread.val().nodes + self.actions.val().counts_node;
        self.new_thread.next.leaves = self.leaves.val() + self.actions.val().counts_leaf;
        if self.actions.val().counts_node && self.actions.val().assesses {
            self.new_thread.next.leaves = (self.leaves.val() << 1)
                ^ (self.leaves.val() >> 23)
                ^ bit_cast::<24, 48>(self.node.val().key);
        }

        // No later step reads these, and a bit that is always zero takes no block RAM.
        self.node.next.halfmoves = 0.into();
        self.node.next.reversible = 0.into();
        self.node.next.may_win = false;
        self.node.next.has_lost = false;
        self.node.next.has_won = false;
        self.node.next.is_dead = false;
        self.node.next.has_pieces = false;
        self.node.next.cannot_win = false;
        self.node.next.cannot_lose = false;
        self.entry.next.score = 0.into();
        self.entry.next.is_lower = false;
        self.entry.next.is_upper = false;
        if !self.has_every_history.val() {
            self.node.next.white_key = 0.into();
            self.node.next.black_key = 0.into();
            self.old_frame.next.earlier_play = 0.into();
        }
        self.outset.next.entry = self.entry.val();
        self.old_frame.next.outset = self.outset.val();
        self.old_frame.next.node = self.node.val();

        // Call, or return.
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
