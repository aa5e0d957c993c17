//! The assessor at its ports, with the default policy.

use cellchess_protocol::job::layout::{NEURONS_ADDRESS, POLICY_TABLE, score_code};
use cellchess_protocol::{Evaluator, Policy, Size};
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};
use rust_hdl::prelude::*;

use super::{AssessRequest, Assessor, Verdict};
use crate::parts::{Delay, OfSize, TableWrite, Zero};
use crate::search::policy::PolicyBook;
use crate::search::rules::Rules;
use crate::search::signals::{Depth, Entry, Features, Node, Score, Token};
use crate::testing::{drive, load, pulse, wait_for};

on_both_simulators!(each_step_before_the_moves_gives_its_verdict);

/// It asks of a node at ply 1 with a null window. The four units answer late, and not together.
#[derive(LogicBlock, Default)]
struct Rig {
    clock: Signal<In, Clock>,
    table_write: Signal<In, TableWrite>,
    asks: Signal<In, Token>,
    depth: Signal<In, Depth>,
    beta: Signal<In, Score>,
    raw_eval: Signal<In, Bits<24>>,
    entry: Signal<In, Entry>,
    repeats: Signal<In, Bit>,
    valid: Signal<Out, Bit>,
    verdict: Signal<Out, Bits<2>>,
    score: Signal<Out, Score>,

    policy_book: PolicyBook,
    assessor: Assessor,
    soon: Delay<Token, 2>,
    late: Delay<Token, 9>,
    request: Signal<Local, AssessRequest>,
    node: Signal<Local, Node>,
    features: Signal<Local, Features>,
    nothing: Zero<AssessRequest>,
    no_rules: Zero<Rules>,
}

impl Logic for Rig {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, policy_book, assessor, soon, late);
        self.policy_book.write.next = self.table_write.val();
        self.assessor.table_write.next = self.table_write.val();
        self.assessor.policy.next = self.policy_book.policy.val();
        self.assessor.rules.next = self.no_rules.val();

        self.request.next = self.nothing.val();
        self.node.next = self.request.val().node;
        self.node.next.has_pieces = true;
        self.features.next = self.request.val().features;
        self.features.next.futility = true;
        self.features.next.null_move = true;
        self.features.next.draws = true;
        self.request.next.valid = self.asks.val().valid;
        self.request.next.search = self.asks.val().search;
        self.request.next.probes = true;
        self.request.next.node = self.node.val();
        self.request.next.features = self.features.val();
        self.request.next.ply = 1.into();
        self.request.next.depth = self.depth.val();
        self.request.next.alpha = self.beta.val() - 1;
        self.request.next.beta = self.beta.val();
        self.assessor.request.next = self.request.val();

        self.assessor.evaluate.next.valid = self.asks.val().valid;
        self.assessor.evaluate.next.search = self.asks.val().search;
        self.assessor.evaluate.next.ply = 1.into();
        self.assessor.evaluate.next.blanked = 0.into();
        self.soon.inlet.next = self.asks.val();
        self.late.inlet.next = self.asks.val();
        self.assessor.evaluated.next.valid = self.late.outlet.val().valid;
        self.assessor.evaluated.next.search = self.late.outlet.val().search;
        self.assessor.evaluated.next.score = self.raw_eval.val();
        self.assessor.probed.next.valid = self.soon.outlet.val().valid;
        self.assessor.probed.next.search = self.soon.outlet.val().search;
        self.assessor.probed.next.entry = self.entry.val();
        self.assessor.repeats.next.valid = self.soon.outlet.val().valid;
        self.assessor.repeats.next.search = self.soon.outlet.val().search;
        self.assessor.repeats.next.yes = self.repeats.val();
        self.assessor.corrected.next.valid = self.soon.outlet.val().valid;
        self.assessor.corrected.next.search = self.soon.outlet.val().search;
        self.assessor.corrected.next.correction = 10.into();

        self.valid.next = self.assessor.assessed.val().valid;
        self.verdict.next = self.assessor.assessed.val().verdict.into();
        self.score.next = self.assessor.assessed.val().score;
    }
}

fn each_step_before_the_moves_gives_its_verdict(simulator: Simulator) {
    let rig = Rig {
        assessor: Assessor::of(Size::new(8, Evaluator::NETWORK)),
        ..Rig::default()
    };
    let rig = design!(rig; clock, table_write, asks, depth, beta, raw_eval, entry, repeats, valid, verdict, score);
    let mut bench = Bench::new(simulator, rig);
    load(
        &mut bench,
        &Vec::from_iter((POLICY_TABLE..).zip(Policy::DEFAULT.words())),
    );
    load(&mut bench, &[(NEURONS_ADDRESS, 1)]);
    bench.set("beta", score_code(100).into());

    let none = Entry::default();
    let deep = Entry {
        is_lower: true,
        score: score_code(180).to_bits(),
        depth: bits(5),
        ..none
    };
    for (search, (step, depth, eval, entry, verdict, score)) in (0..).zip([
        ("repetition", 3, 500, none, Verdict::Settled, Some(0)),
        ("table", 5, 0, deep, Verdict::Settled, Some(180)),
        ("standing pat", 0, 90, none, Verdict::Settled, Some(100)),
        ("quiescence", 0, 89, none, Verdict::Moves, Some(99)),
        (
            "reverse futility",
            2,
            890,
            none,
            Verdict::Settled,
            Some(500),
        ),
        ("razoring", 1, -900, none, Verdict::Razor, None),
        ("null move", 6, 0, deep, Verdict::NullMove, None),
        ("none", 6, 0, none, Verdict::Moves, None),
    ]) {
        bench.set("depth", depth);
        bench.set_signed("raw_eval", eval);
        bench.set("repeats", (step == "repetition").into());
        drive(&mut bench, "entry", entry);
        pulse(
            &mut bench,
            "asks",
            Token {
                valid: true,
                search: bits(search),
            },
        );
        wait_for(&mut bench, "valid");
        assert_eq!(bench.get("verdict"), verdict as u64, "{step}");
        assert!(
            score.is_none_or(|it| bench.get("score") == u64::from(score_code(it))),
            "{step}"
        );
    }
}
