//! The test bench and Verilator's cache, on a small design of their own.

use std::sync::atomic::{AtomicUsize, Ordering};

use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::verilator::Verilator;
use cellchess_sim::{SimError, design, on_both_simulators};
use rust_hdl::prelude::*;

#[derive(LogicBlock, Default)]
struct Sampler {
    clock: Signal<In, Clock>,
    steps: [Signal<In, Bits<8>>; 2],
    wide: Signal<In, Bits<100>>,
    score: Signal<In, Signed<12>>,
    total: Signal<Out, Bits<8>>,
    inverted: Signal<Out, Bits<100>>,
    negated: Signal<Out, Signed<12>>,
    sum: DFF<Bits<8>>,
}

impl Logic for Sampler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sum);
        self.sum.d.next = self.sum.q.val() + self.steps[0].val() + self.steps[1].val();
        self.total.next = self.sum.q.val();
        self.inverted.next = !self.wide.val();
        self.negated.next = -self.score.val();
    }
}

fn every_kind_of_port_is_driven(simulator: Simulator) {
    let sampler = design!(Sampler::default(); clock, steps, wide, score, total, inverted, negated);
    let mut bench = Bench::new(simulator, sampler);

    bench.set_wide("wide", 1 << 99 | 1);
    assert_eq!(bench.get_wide("inverted"), (1 << 99) - 2);
    for score in [-2047, -1, 0, 300] {
        bench.set_signed("score", score);
        assert_eq!(bench.get_signed("negated"), -score);
    }

    bench.set("steps[0]", 2);
    bench.set("steps[1]", 3);
    assert_eq!(bench.get("total"), 0);
    bench.ticks(4);
    assert_eq!(bench.get("total"), 20);
    assert_eq!(bench.tick_until("total", 35, 3), Some(3));
    assert_eq!(bench.tick_until("total", 36, 3), None);
    assert_eq!(bench.get("total"), 50);
}

on_both_simulators!(every_kind_of_port_is_driven);

#[test]
#[ignore = "needs Verilator"]
fn a_design_is_built_once_however_many_ask() {
    let folder = tempfile::tempdir().unwrap();
    let verilator = Verilator::find()
        .unwrap()
        .cache_in(folder.path().join("with a space"));
    let builds = AtomicUsize::new(0);
    let start = |generate: fn() -> String| {
        let mut count = |step: &str| {
            builds.fetch_add(step.starts_with("compiling").into(), Ordering::Relaxed);
        };
        let model = verilator
            .build_generated("inverter", generate, &mut count)
            .unwrap();
        assert!(Bench::from_model(&model).is_high("y"));
    };

    std::thread::scope(|scope| {
        for _ in 0..3 {
            let inverter = || "module top(input a, output y); assign y = !a; endmodule".to_owned();
            scope.spawn(move || start(inverter));
        }
    });
    start(|| panic!("a warm start generates no Verilog"));
    assert_eq!(builds.into_inner(), 1);
}

#[test]
#[ignore = "needs Verilator"]
fn a_failed_build_shows_its_log() {
    let verilator = Verilator::find().unwrap().flatten(false);
    let error = verilator
        .build("module top(; endmodule", "top", &mut |_| {})
        .unwrap_err();
    assert!(
        matches!(&error, SimError::Build { log, .. } if log.contains("syntax error")),
        "{error}"
    );
}
