use rust_hdl::prelude::*;

use super::signals::moves::Choice;
use super::step::{Ruling, Step};
use crate::parts::{LateMux, Ply, StackPointer, Zero};

/// The search as a state machine. A node takes six cycles, and one more if it looks for moves.
///
/// ```text
///           ┌────────────────────────────── make ◄─┐
///           ▼                                      │
/// root ─► survey ─► weigh ─► judge ─────────────► choose ◄─► scan, aim
///           ▲         ▲       │ │ stands pat       │ │  ▲
///           │         └ fetch ┘ │                  │ │  │
///           └───── retry ◄──────│──────────────────┘ ▼  │
///                               └─────────────────► unmake
/// ```
#[derive(LogicBlock, Default)]
pub(super) struct Sequencer {
    pub clock: Signal<In, Clock>,
    pub step: Signal<Out, Step>,
    pub pointer: Signal<Out, StackPointer>,
    /// This node has just been reached by a move: it is not the root, and not searched again.
    pub arriving: Signal<Out, Bit>,

    pub loaded: Signal<In, Bit>,
    pub ruling: Signal<In, Ruling>,
    /// In `judge`, if both hold, the node is left as if the ruling said so.
    pub may_stand_pat: Signal<In, Bit>,
    pub safely_ahead: Signal<In, Bit>,
    pub choice: Signal<In, Choice>,
    pub wants_retry: Signal<In, Bit>,
    /// In `make`: the move is not worth making after all.
    pub skip: Signal<In, Bit>,
    /// In `make`, `complete` and `restore`: there are extra squares left to change.
    pub extras_left: Signal<In, Bit>,
    /// The move that led here changed extra squares.
    pub came_by_special: Signal<In, Bit>,
    pub picker_needs_pause: Signal<In, Bit>,
    /// What the evaluator asks for, on the way down and on the way up.
    pub evaluator_is_behind: Signal<In, Bit>,
    pub evaluator_needs_pause: Signal<In, Bit>,
    /// The shared table's answer comes in the next cycle, or it has yet to take a store.
    pub answer_is_due: Signal<In, Bit>,
    pub port_is_busy: Signal<In, Bit>,
    /// In `review`.
    pub widens: Signal<In, Bit>,
    pub lists_variation: Signal<In, Bit>,
    /// In `recite`.
    pub variation_goes_on: Signal<In, Bit>,
    pub lists_moves: Signal<In, Bit>,
    pub at_last_leaf: Signal<In, Bit>,
    /// The item or the trailer has gone.
    pub sent: Signal<In, Bit>,

    state: DFF<Step>,
    ply: DFF<Ply>,
    at_root: DFF<Bit>,
    moved: DFF<Bit>,
    late: LateMux<Step>,

    planned: Signal<Local, Step>,
    leaving: Signal<Local, Bit>,
    going_up: Signal<Local, Bit>,
    pauses: Signal<Local, Bit>,
    next_ply: Signal<Local, Ply>,
    rest: Zero<Step>,
}

impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, ply, at_root, moved);
        self.step.next = self.state.q.val();
        self.arriving.next = self.moved.q.val();
        self.planned.next = self.rest.val();
        self.leaving.next = false;

        // 1. Arrive at a node.
        self.planned.next.root = self.loaded.val();
        if self.step.val().root || self.step.val().retry {
            self.moved.d.next = false;
            self.planned.next.survey = true;
        }
        if self.step.val().survey || self.step.val().wait {
            self.planned.next.wait = self.evaluator_is_behind.val();
            self.planned.next.weigh = !self.evaluator_is_behind.val();
        }
        if self.step.val().fetch {
            self.moved.d.next = false;
            self.planned.next.fetch = !self.answer_is_due.val();
            self.planned.next.weigh = self.answer_is_due.val();
        }
        self.planned.next.judge = self.step.val().weigh;
        if self.step.val().judge {
            if self.ruling.val().halt {
                self.planned.next.report = true;
            } else if self.ruling.val().announce {
                self.planned.next.announce = true;
            } else if self.ruling.val().leave {
                self.leaving.next = true;
            } else if self.ruling.val().fetch {
                self.planned.next.fetch = true;
            } else if self.ruling.val().evade {
                self.planned.next.scan = true;
            } else {
                self.planned.next.choose = true;
            }
        }

        // 2. Find its next move.
        if self.step.val().choose {
            self.planned.next.make = self.choice.val().make;
            self.planned.next.aim = self.choice.val().aim;
            self.planned.next.scan = self.choice.val().scan;
            self.planned.next.retry = self.choice.val().leave && self.wants_retry.val();
            self.leaving.next = self.choice.val().leave && !self.wants_retry.val();
        }
        self.going_up.next = self.step.val().unmake || self.step.val().pause;
        self.pauses.next = self.step.val().unmake
            && (self.came_by_special.val() || self.picker_needs_pause.val())
            || self.going_up.val() && (self.evaluator_needs_pause.val() || self.port_is_busy.val());
        self.planned.next.pause = self.pauses.val();
        if self.step.val().scan || self.step.val().aim || self.going_up.val() && !self.pauses.val()
        {
            self.planned.next.choose = true;
        }

        // 3. Make it.
        if self.step.val().make && self.skip.val() {
            self.planned.next.choose = true;
        } else if self.step.val().make || self.step.val().complete {
            self.moved.d.next = true;
            self.planned.next.complete = self.extras_left.val();
            self.planned.next.survey = !self.extras_left.val();
        }

        // 4. Go back up.
        if self.leaving.val() {
            if self.at_root.q.val() {
                self.planned.next.review = true;
            } else {
                self.planned.next.restore = self.came_by_special.val();
                self.planned.next.unmake = !self.came_by_special.val();
            }
        }
        if self.step.val().restore {
            self.planned.next.restore = self.extras_left.val();
            self.planned.next.unmake = !self.extras_left.val();
        }

        // 5. Lists, and the report.
        if self.step.val().review {
            self.planned.next.root = self.widens.val();
            self.planned.next.recite = !self.widens.val() && self.lists_variation.val();
            self.planned.next.report = !self.widens.val() && !self.lists_variation.val();
        }
        if self.step.val().recite {
            self.planned.next.announce = self.variation_goes_on.val();
            self.planned.next.report = !self.variation_goes_on.val();
        }
        if self.step.val().announce {
            if !self.sent.val() {
                self.planned.next.announce = true;
            } else if self.lists_variation.val() {
                self.planned.next.recite = true;
            } else if self.lists_moves.val() {
                self.planned.next.restore = true;
            } else {
                self.planned.next.report = self.at_last_leaf.val();
                self.planned.next.blank = !self.at_last_leaf.val();
            }
        }
        self.planned.next.settle = self.step.val().blank;
        self.planned.next.sum = self.step.val().settle;
        if self.step.val().sum {
            self.planned.next.announce = true;
        }
        if self.step.val().report && !self.sent.val() {
            self.planned.next.report = true;
        }

        // 6. Standing pat is known last of all, and overrules the rest.
        self.late.otherwise.next = self.planned.val();
        self.planned.next = self.rest.val();
        self.planned.next.review = self.at_root.q.val();
        self.planned.next.restore = !self.at_root.q.val() && self.came_by_special.val();
        self.planned.next.unmake = !self.at_root.q.val() && !self.came_by_special.val();
        self.late.selected.next = self.planned.val();
        self.late.enable.next = self.step.val().judge
            && self.may_stand_pat.val()
            && !self.ruling.val().halt
            && !self.ruling.val().announce;
        self.late.select.next = self.safely_ahead.val();
        self.state.d.next = self.late.result.val();

        self.pointer.next.push = self.step.val().survey && self.moved.q.val();
        self.next_ply.next = self.ply.q.val();
        if self.step.val().root {
            self.next_ply.next = 0.into();
        } else if self.pointer.val().push {
            self.next_ply.next = self.ply.q.val() + 1;
        } else if self.step.val().unmake {
            self.next_ply.next = self.ply.q.val() - 1;
        }
        self.ply.d.next = self.next_ply.val();
        self.at_root.d.next = !self.next_ply.val().any();
        self.pointer.next.ply = self.ply.q.val();
        self.pointer.next.next_ply = self.next_ply.val();
    }
}
