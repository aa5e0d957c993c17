//! The control at its ports, where the test plays every unit.

use cellchess_protocol::job::layout::score_code;
use cellchess_protocol::{Evaluator, Size};
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};
use rust_hdl::prelude::*;

use super::Control;
use super::state::Mail;
use crate::parts::{OfSize, Zero};
use crate::search::assessor::Verdict;
use crate::search::memory::Wipe;
use crate::search::moves::ExchangeRequest;
use crate::search::policy::Policy;
use crate::search::rules::Rules;
use crate::search::signals::{
    Band, EvaluateRequest, Listed, MoveCode, Reply, Score, SearchNumber, Token,
};
use crate::testing::{pulse, wait_for};

on_both_simulators!(a_job_takes_its_steps_and_reports_its_best_move);

/// A job is a ply deep, with the window from -500 to 500.
#[derive(LogicBlock, Default)]
struct Rig {
    clock: Signal<In, Clock>,
    search: Signal<In, SearchNumber>,
    /// One bit for each answer, and one for each request, in the order of the constants below.
    answers: Signal<In, Bits<5>>,
    asks: Signal<Out, Bits<5>>,
    is_asking: Signal<Out, Bit>,
    /// The assessor's verdict, or zero to have the moves searched.
    settled: Signal<In, Score>,
    /// The picker's move, or zero for none.
    picked: Signal<In, MoveCode>,
    score: Signal<Out, Score>,
    best: Signal<Out, MoveCode>,
    nodes: Signal<Out, Bits<31>>,

    control: Control,
    mv: Signal<Local, Listed>,
    no_move: Zero<Listed>,
    no_mail: Zero<Mail>,
    no_rules: Zero<Rules>,
    no_policy: Zero<Policy>,
    no_wipe: Zero<Wipe>,
    no_reply: Zero<Reply>,
    no_evaluation: Zero<EvaluateRequest>,
    no_exchange: Zero<ExchangeRequest>,
    listed: DFF<Token>,
    token: Signal<Local, Token>,
}

const JOB: u64 = 1;
const MAKE: u64 = 2;
const ASSESS: u64 = 4;
const PICK: u64 = 8;
const COPY: u64 = 16;

impl Logic for Rig {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control, listed);
        self.control.rules.next = self.no_rules.val();
        self.control.policy.next = self.no_policy.val();
        self.control.wipe.next = self.no_wipe.val();
        self.control.aborted.next = 0.into();
        self.control.loses.next = self.no_reply.val();
        self.control.was_busy.next = self.no_reply.val();
        self.control.evaluated.next.valid = false;
        self.control.evaluated.next.search = 0.into();
        self.control.evaluated.next.score = 0.into();

        self.control.evaluate.next = self.no_evaluation.val();
        self.control.exchange.next = self.no_exchange.val();
        self.listed.d.next.valid = self.control.pick.val().valid;
        self.listed.d.next.search = self.search.val();
        self.control.listed.next = self.listed.q.val();

        self.token.next.search = self.search.val();
        self.token.next.valid = self.answers.val().get_bit(1);
        self.control.made_due.next = self.token.val();
        self.token.next.valid = self.answers.val().get_bit(2);
        self.control.assessed_due.next = self.token.val();
        self.token.next.valid = self.answers.val().get_bit(3);
        self.control.picked_due.next = self.token.val();
        self.token.next.valid = self.answers.val().get_bit(0);
        self.control.loaded.next = self.token.val();
        self.token.next.valid = self.answers.val().get_bit(4);
        self.control.copied.next = self.token.val();
        self.control.job.next = self.no_mail.val().job;
        self.control.job.next.depth = 1.into();
        self.control.job.next.budget = 9.into();
        self.control.job.next.alpha = 0x7e0c.into();
        self.control.job.next.beta = 0x81f4.into();
        self.control.made.next = self.no_mail.val().made;
        self.control.made.next.valid = self.answers.val().get_bit(1);
        self.control.made.next.search = self.search.val();
        self.control.made.next.is_legal = true;
        self.control.assessed.next = self.no_mail.val().assessed;
        self.control.assessed.next.valid = self.answers.val().get_bit(2);
        self.control.assessed.next.search = self.search.val();
        self.control.assessed.next.alpha = 0x7e0c.into();
        self.control.assessed.next.beta = 0x81f4.into();
        self.control.assessed.next.score = self.settled.val();
        if self.settled.val().any() {
            self.control.assessed.next.verdict = Verdict::Settled;
        }
        self.mv.next = self.no_move.val();
        self.mv.next.code = self.picked.val();
        if self.picked.val().any() {
            self.mv.next.band = Band::GoodNoisy;
        }
        self.control.picked.next = self.no_mail.val().picked;
        self.control.picked.next.valid = self.answers.val().get_bit(3);
        self.control.picked.next.search = self.search.val();
        self.control.picked.next.mv = self.mv.val();

        self.asks.next = bits::<5>(0)
            .replace_bit(0, self.control.outcome.val().valid)
            .replace_bit(1, self.control.make.val().valid)
            .replace_bit(2, self.control.assess.val().valid)
            .replace_bit(
                3,
                self.control.pick.val().valid && !self.control.pick.val().is_early,
            )
            .replace_bit(4, self.control.variation.val().valid);
        self.is_asking.next = self.asks.val().any();
        self.score.next = self.control.outcome.val().score;
        self.best.next = self.control.outcome.val().best;
        self.nodes.next = self.control.outcome.val().nodes;
    }
}

fn a_job_takes_its_steps_and_reports_its_best_move(simulator: Simulator) {
    let rig = Rig {
        control: Control::of(Size::new(8, Evaluator::Terms)),
        ..Rig::default()
    };
    let rig =
        design!(rig; clock, search, answers, asks, is_asking, settled, picked, score, best, nodes);
    let mut bench = Bench::new(simulator, rig);
    bench.set("search", 6);
    let settled = |score| ("settled", score_code(score).into());
    let (nothing, no_move) = (("settled", 0), ("picked", 0));
    for (step, (answer, (port, value), request)) in [
        (JOB, nothing, MAKE),
        (MAKE, nothing, ASSESS),
        (ASSESS, nothing, PICK),
        // The first move raises alpha, and the second does not.
        (PICK, ("picked", 0x123), MAKE),
        (MAKE, nothing, ASSESS),
        (ASSESS, settled(-70), COPY),
        (COPY, nothing, PICK),
        (PICK, ("picked", 0x456), MAKE),
        (MAKE, nothing, ASSESS),
        (ASSESS, settled(-20), PICK),
        // No noisy move is left, and then no quiet one.
        (PICK, no_move, PICK),
        (PICK, no_move, JOB),
    ]
    .into_iter()
    .enumerate()
    {
        bench.set(port, value);
        pulse(&mut bench, "answers", bits::<5>(answer));
        wait_for(&mut bench, "is_asking");
        assert_eq!(bench.get("asks"), request, "step {step}");
    }
    let outcome = ["score", "best", "nodes"].map(|port| bench.get(port));
    assert_eq!(outcome, [score_code(70).into(), 0x123, 2]);
}
