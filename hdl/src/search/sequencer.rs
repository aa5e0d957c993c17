use rust_hdl::prelude::*;

use super::moves::Choice;
use crate::parts::{Ply, StackPointer, Zero};

/// What the core does in this cycle. One bit is set, or none between jobs.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Step {
    /// Take the window and the turn from the job.
    pub root: Bit,
    /// Find both sides' attacks, and push the parent.
    pub survey: Bit,
    /// Sum the lower half of the tree, pick the first victim, and look for check.
    pub weigh: Bit,
    /// Stand pat or go on, and find who takes that victim.
    pub judge: Bit,
    /// Pick the next move, or leave the node.
    pub choose: Bit,
    /// Make it, and find who takes the next victim.
    pub make: Bit,
    /// Take it back, pop the parent and back up the score.
    pub unmake: Bit,

    /// Find the squares of the quiet moves, or of the ways out of check.
    pub scan: Bit,
    /// Find who reaches one square.
    pub aim: Bit,
    /// Finish a move that touches more than two squares.
    pub complete: Bit,
    /// Undo those extra squares.
    pub restore: Bit,
    /// After that, let the last piece land before the arbiters look at its square.
    pub pause: Bit,
    /// Widen or deepen a search that has failed low, to run it again.
    pub retry: Bit,

    /// Send one item of a list.
    pub announce: Bit,
    /// Blank a leaf, let it land and sum again, to tell that leaf's value.
    pub blank: Bit,
    pub settle: Bit,
    pub sum: Bit,
    /// Send the trailer.
    pub report: Bit,
}

/// Where a node goes from `judge`, the first that applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Ruling {
    /// The job is aborted or over its budget.
    pub halt: Bit,
    pub announce: Bit,
    /// The node needs no move.
    pub leave: Bit,
    pub evade: Bit,
}

/// The search as a state machine. A node takes six cycles, and one more if it looks for moves.
///
/// ```text
///           ┌────────────────────────────── make ◄─┐
///           ▼                                      │
/// root ─► survey ─► weigh ─► judge ─────────────► choose ◄─► scan, aim
///           ▲                  │ stands pat        │ │  ▲
///           └───── retry ◄─────│───────────────────┘ ▼  │
///                              └──────────────────► unmake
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
    pub choice: Signal<In, Choice>,
    pub wants_retry: Signal<In, Bit>,
    /// In `make`: the move is not worth making after all.
    pub skip: Signal<In, Bit>,
    /// In `make`, `complete` and `restore`: there are extra squares left to change.
    pub chores_left: Signal<In, Bit>,
    /// The move that led here changed extra squares.
    pub came_by_chores: Signal<In, Bit>,
    pub lists_moves: Signal<In, Bit>,
    pub at_last_leaf: Signal<In, Bit>,
    /// The item or the trailer has gone.
    pub sent: Signal<In, Bit>,

    state: DFF<Step>,
    ply: DFF<Ply>,
    at_root: DFF<Bit>,
    moved: DFF<Bit>,

    leaving: Signal<Local, Bit>,
    next_ply: Signal<Local, Ply>,
    rest: Zero<Step>,
}

impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, ply, at_root, moved);
        self.step.next = self.state.q.val();
        self.arriving.next = self.moved.q.val();
        self.state.d.next = self.rest.val();
        self.leaving.next = false;

        // 1. Arrive at a node.
        self.state.d.next.root = self.loaded.val();
        if self.step.val().root || self.step.val().retry {
            self.moved.d.next = false;
            self.state.d.next.survey = true;
        }
        self.state.d.next.weigh = self.step.val().survey;
        self.state.d.next.judge = self.step.val().weigh;
        if self.step.val().judge {
            if self.ruling.val().halt {
                self.state.d.next.report = true;
            } else if self.ruling.val().announce {
                self.state.d.next.announce = true;
            } else if self.ruling.val().leave {
                self.leaving.next = true;
            } else if self.ruling.val().evade {
                self.state.d.next.scan = true;
            } else {
                self.state.d.next.choose = true;
            }
        }

        // 2. Find its next move.
        if self.step.val().choose {
            self.state.d.next.make = self.choice.val().make;
            self.state.d.next.aim = self.choice.val().aim;
            self.state.d.next.scan = self.choice.val().scan;
            self.state.d.next.retry = self.choice.val().leave && self.wants_retry.val();
            self.leaving.next = self.choice.val().leave && !self.wants_retry.val();
        }
        self.state.d.next.pause = self.step.val().unmake && self.came_by_chores.val();
        if self.step.val().scan
            || self.step.val().aim
            || self.step.val().pause
            || self.step.val().unmake && !self.came_by_chores.val()
        {
            self.state.d.next.choose = true;
        }

        // 3. Make it.
        if self.step.val().make && self.skip.val() {
            self.state.d.next.choose = true;
        } else if self.step.val().make || self.step.val().complete {
            self.moved.d.next = true;
            self.state.d.next.complete = self.chores_left.val();
            self.state.d.next.survey = !self.chores_left.val();
        }

        // 4. Go back up.
        if self.leaving.val() {
            if self.at_root.q.val() {
                self.state.d.next.report = true;
            } else {
                self.state.d.next.restore = self.came_by_chores.val();
                self.state.d.next.unmake = !self.came_by_chores.val();
            }
        }
        if self.step.val().restore {
            self.state.d.next.restore = self.chores_left.val();
            self.state.d.next.unmake = !self.chores_left.val();
        }

        // 5. Lists, and the report.
        if self.step.val().announce {
            if !self.sent.val() {
                self.state.d.next.announce = true;
            } else if self.lists_moves.val() {
                self.state.d.next.restore = true;
            } else {
                self.state.d.next.report = self.at_last_leaf.val();
                self.state.d.next.blank = !self.at_last_leaf.val();
            }
        }
        self.state.d.next.settle = self.step.val().blank;
        self.state.d.next.sum = self.step.val().settle;
        if self.step.val().sum {
            self.state.d.next.announce = true;
        }
        if self.step.val().report && !self.sent.val() {
            self.state.d.next.report = true;
        }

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
