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

    /// Find the squares of the quiet moves.
    pub scan: Bit,
    /// Pick the first of those, or of the ways out of check.
    pub prime: Bit,
    /// Find who reaches one square.
    pub aim: Bit,
    /// Finish a move that touches more than two squares.
    pub complete: Bit,
    /// Undo those extra squares.
    pub restore: Bit,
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

    /// Set along with `judge`, `make` and `aim`, since the array cannot wait for their OR.
    pub backward: Bit,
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
/// root ─► survey ─► weigh ─► judge ─────────────► choose ◄─► scan, prime, aim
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

    coming: Signal<Local, Step>,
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
        self.coming.next = self.rest.val();
        self.leaving.next = false;

        // 1. Arrive at a node.
        self.coming.next.root = self.loaded.val();
        if self.step.val().root || self.step.val().retry {
            self.moved.d.next = false;
            self.coming.next.survey = true;
        }
        self.coming.next.weigh = self.step.val().survey;
        self.coming.next.judge = self.step.val().weigh;
        if self.step.val().judge {
            if self.ruling.val().halt {
                self.coming.next.report = true;
            } else if self.ruling.val().announce {
                self.coming.next.announce = true;
            } else if self.ruling.val().leave {
                self.leaving.next = true;
            } else if self.ruling.val().evade {
                self.coming.next.prime = true;
            } else {
                self.coming.next.choose = true;
            }
        }

        // 2. Find its next move.
        if self.step.val().choose {
            self.coming.next.make = self.choice.val().make;
            self.coming.next.aim = self.choice.val().aim;
            self.coming.next.scan = self.choice.val().scan;
            self.coming.next.retry = self.choice.val().leave && self.wants_retry.val();
            self.leaving.next = self.choice.val().leave && !self.wants_retry.val();
        }
        if self.step.val().scan {
            self.coming.next.prime = true;
        }
        if self.step.val().prime {
            self.coming.next.aim = true;
        }
        if self.step.val().aim || self.step.val().unmake {
            self.coming.next.choose = true;
        }

        // 3. Make it.
        if self.step.val().make && self.skip.val() {
            self.coming.next.choose = true;
        } else if self.step.val().make || self.step.val().complete {
            self.moved.d.next = true;
            self.coming.next.complete = self.chores_left.val();
            self.coming.next.survey = !self.chores_left.val();
        }

        // 4. Go back up.
        if self.leaving.val() {
            if self.at_root.q.val() {
                self.coming.next.report = true;
            } else {
                self.coming.next.restore = self.came_by_chores.val();
                self.coming.next.unmake = !self.came_by_chores.val();
            }
        }
        if self.step.val().restore {
            self.coming.next.restore = self.chores_left.val();
            self.coming.next.unmake = !self.chores_left.val();
        }

        // 5. Lists, and the report.
        if self.step.val().announce {
            if !self.sent.val() {
                self.coming.next.announce = true;
            } else if self.lists_moves.val() {
                self.coming.next.restore = true;
            } else {
                self.coming.next.report = self.at_last_leaf.val();
                self.coming.next.blank = !self.at_last_leaf.val();
            }
        }
        self.coming.next.settle = self.step.val().blank;
        self.coming.next.sum = self.step.val().settle;
        if self.step.val().sum {
            self.coming.next.announce = true;
        }
        if self.step.val().report && !self.sent.val() {
            self.coming.next.report = true;
        }

        self.coming.next.backward =
            self.coming.val().judge || self.coming.val().make || self.coming.val().aim;
        self.state.d.next = self.coming.val();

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
