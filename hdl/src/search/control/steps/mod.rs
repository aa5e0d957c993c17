//! One step of one search: from its frame and its mail to the next frame, and what to ask.
//!
//! | File | Has the steps of | In the twin |
//! |---|---|---|
//! | `root` | the job's own frame | `root.rs` |
//! | `node` | a node, before its moves and after them | `alpha_beta.rs` |
//! | `choose` | the next move | steps 8 to 11 of `move_loop.rs` |
//! | `back_up` | a score that has come back | steps 10 and 12 to 14 |
//!
//! Quiescence and perft take the same steps, with most of their rules off.

mod back_up;
mod choose;
mod node;
mod root;

use rust_hdl::prelude::*;

use super::state::{Call, Frame, Mail, Next, Step, Thread, Turn, Weighed};
use crate::search::policy::Policy;
use crate::search::rules::Rules;
use crate::search::signals::Score;
use back_up::BackUp;
use choose::Choose;
use node::NodeSteps;
use root::RootSteps;

/// All that a step is given.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(super) struct Given {
    pub turn: Turn,
    pub frame: Frame,
    pub thread: Thread,
    pub mail: Mail,
    pub weighed: Weighed,
}

#[derive(LogicBlock, Default)]
pub(super) struct Steps {
    pub rules: Signal<In, Rules>,
    pub policy: Signal<In, Policy>,
    pub root_score: Signal<In, Score>,
    pub given: Signal<In, Given>,
    pub left: Signal<Out, Next>,

    root: RootSteps,
    node: NodeSteps,
    choose: Choose,
    back_up: BackUp,

    frame: Signal<Local, Frame>,
    thread: Signal<Local, Thread>,
}

impl Logic for Steps {
    #[hdl_gen]
    fn update(&mut self) {
        self.root.policy.next = self.policy.val();
        self.root.root_score.next = self.root_score.val();
        self.root.given.next = self.given.val();
        self.node.rules.next = self.rules.val();
        self.node.given.next = self.given.val();
        self.choose.given.next = self.given.val();
        self.back_up.given.next = self.given.val();

        self.frame.next = self.given.val().frame;
        self.thread.next = self.given.val().thread;
        match self.thread.val().step {
            Step::Enter => self.left.next = self.node.left.val(),
            Step::Judge => self.left.next = self.node.left.val(),
            Step::Finish => self.left.next = self.node.left.val(),
            Step::Choose => self.left.next = self.choose.left.val(),
            Step::Claim => self.left.next = self.choose.left.val(),
            Step::GoOn => self.left.next = self.back_up.left.val(),
            Step::Blame => self.left.next = self.back_up.left.val(),
            Step::BackUp => {
                if self.frame.val().call == Call::Root {
                    self.left.next = self.root.left.val();
                } else if self.frame.val().call == Call::Razor
                    || self.frame.val().call == Call::NullMove
                {
                    self.left.next = self.node.left.val();
                } else {
                    self.left.next = self.back_up.left.val();
                }
            }
            _ => self.left.next = self.root.left.val(),
        }
    }
}
