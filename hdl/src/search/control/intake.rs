use rust_hdl::prelude::*;

use super::state::{Call, Frame, Mail, Step};
use crate::parts::Zero;
use crate::search::assessor::{Assessed, Outset};
use crate::search::picker::Picked;
use crate::search::signals::Job;

/// Copies into a frame the answer that its step was waiting for. Doing so here, whatever the step will
/// decide, keeps these wide fields out of its multiplexers.
#[derive(LogicBlock, Default)]
pub(super) struct Intake {
    pub step: Signal<In, Step>,
    pub frame: Signal<In, Frame>,
    pub mail: Signal<In, Mail>,
    pub taken: Signal<Out, Frame>,

    job: Signal<Local, Job>,
    assessed: Signal<Local, Assessed>,
    picked: Signal<Local, Picked>,
    no_outset: Zero<Outset>,
}

impl Logic for Intake {
    #[hdl_gen]
    fn update(&mut self) {
        self.job.next = self.mail.val().job;
        self.assessed.next = self.mail.val().assessed;
        self.picked.next = self.mail.val().picked;
        self.taken.next = self.frame.val();
        if self.step.val() == Step::Begin {
            self.taken.next.call = Call::Root;
            self.taken.next.alpha = self.job.val().alpha;
            self.taken.next.beta = self.job.val().beta;
            self.taken.next.depth = self.job.val().depth;
            self.taken.next.child_depth = self.job.val().depth;
            // What the root inherits. A count is never assessed, so all its nodes have this outset.
            self.taken.next.outset = self.no_outset.val();
            self.taken.next.ply = 0.into();
            self.taken.next.last_play = 0.into();
            self.taken.next.earlier_play = 0.into();
            self.taken.next.double_extensions = 0.into();
            self.taken.next.end = 0.into();
            self.taken.next.is_marked = false;
        } else if self.step.val() == Step::Judge {
            self.taken.next.outset = self.assessed.val().outset;
            self.taken.next.alpha = self.assessed.val().alpha;
            self.taken.next.beta = self.assessed.val().beta;
            self.taken.next.best = self.assessed.val().score;
        } else if self.step.val() == Step::Choose
            || self.step.val() == Step::Claim
            || self.step.val() == Step::Blame
        {
            self.taken.next.mv = self.picked.val().mv;
            self.taken.next.place = self.picked.val().place;
            self.taken.next.end = self.picked.val().end;
            self.taken.next.number = self.picked.val().number;
            self.taken.next.sequel = self.picked.val().sequel;
        }
    }
}
