//! The controller against our model of the chip, and against the one that comes with rust-hdl.

use std::collections::HashMap;

use cellchess_protocol::sdram::SdramTiming;
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::{design, on_both_simulators};
use rust_hdl::prelude::*;

use super::model::Fault;
use super::{SdramController, SdramModel, SdramPins, Word};

on_both_simulators!(what_is_written_is_read_back);

/// Rows of rust-hdl's model.
const ROW_BITS: usize = 13;

/// Both models hear every command.
#[derive(LogicBlock)]
struct Rig {
    clock: Signal<In, Clock>,
    valid: Signal<In, Bit>,
    writes: Signal<In, Bit>,
    address: Signal<In, Bits<22>>,
    write_data: Signal<In, Bits<64>>,
    taken: Signal<Out, Bit>,
    done: Signal<Out, Bit>,
    read_data: Signal<Out, Bits<64>>,
    fault: Signal<Out, Fault>,
    /// rust-hdl's model has found an error, or has given another word than ours.
    theirs_objects: Signal<Out, Bit>,

    controller: SdramController,
    pins: DFF<SdramPins>,
    data_in: DFF<Word>,
    ours: SdramModel,
    theirs: SDRAMSimulator<ROW_BITS, 9, { ROW_BITS + 9 }, 16>,
    differed: DFF<Bit>,
}

impl Logic for Rig {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, pins, data_in, differed);
        clock!(self, clock, controller, ours);
        self.controller.reset.next = false;
        self.controller.valid.next = self.valid.val();
        self.controller.writes.next = self.writes.val();
        self.controller.address.next = self.address.val();
        self.controller.write_data.next = self.write_data.val();
        self.controller.data_in.next = self.data_in.q.val();
        self.taken.next = self.controller.taken.val();
        self.done.next = self.controller.done.val();
        self.read_data.next = self.controller.read_data.val();
        self.pins.d.next = self.controller.pins.val();
        self.ours.pins.next = self.pins.q.val();
        self.data_in.d.next = self.ours.data.val();
        self.fault.next = self.ours.fault.val();

        self.theirs.sdram.clk.next = self.clock.val();
        self.theirs.sdram.cs_not.next = false;
        self.theirs.sdram.ras_not.next = !self.pins.q.val().ras;
        self.theirs.sdram.cas_not.next = !self.pins.q.val().cas;
        self.theirs.sdram.we_not.next = !self.pins.q.val().we;
        self.theirs.sdram.bank.next = self.pins.q.val().bank;
        self.theirs.sdram.address.next = self.pins.q.val().address;
        self.theirs.sdram.write_data.next = self.pins.q.val().data;
        self.theirs.sdram.write_enable.next = self.pins.q.val().drives;
        if self.theirs.sdram.read_data.val() != self.ours.data.val() {
            self.differed.d.next = true;
        }
        self.theirs_objects.next = self.differed.q.val() || self.theirs.test_error.val();
    }
}

/// A power-up of 2 µs keeps the tests short.
fn timing(clock_hz: u32) -> SdramTiming {
    SdramTiming {
        power_up: clock_hz / 500_000 + 2,
        ..SdramTiming::at(clock_hz)
    }
}

/// After a read, rust-hdl's model closes the row two cycles later than the data sheets do. So it can
/// judge only a controller that holds each bank a cycle longer.
fn patient(mut timing: SdramTiming) -> SdramTiming {
    timing.write_recovery += 1;
    timing
}

fn bench(simulator: Simulator, clock_hz: u32, controller: SdramTiming, chip: SdramTiming) -> Bench {
    let theirs = MemoryTimings {
        initial_delay_in_nanoseconds: 2000.0,
        // It allows a cycle less than it is told.
        t_refresh_max_interval_nanoseconds: 64e6 / 8192.0 + 1e9 / f64::from(clock_hz),
        ..MemoryTimings::mt48lc8m16a2(clock_hz.into())
    };
    let rig = Rig {
        clock: Default::default(),
        valid: Default::default(),
        writes: Default::default(),
        address: Default::default(),
        write_data: Default::default(),
        taken: Default::default(),
        done: Default::default(),
        read_data: Default::default(),
        fault: Default::default(),
        theirs_objects: Default::default(),
        controller: SdramController::new(controller),
        pins: Default::default(),
        data_in: Default::default(),
        ours: SdramModel::new(chip),
        theirs: SDRAMSimulator::new(theirs),
        differed: Default::default(),
    };
    let design = design!(rig; clock, valid, writes, address, write_data, taken, done,
        read_data, fault, theirs_objects);
    Bench::new(simulator, design)
}

/// Reads and writes, mostly back to back, and counts the reads that were wrong.
fn exercise(bench: &mut Bench, accesses: usize) -> usize {
    let mut random = fastrand::Rng::with_seed(14);
    // One for each address pin, so that any two that were confused would share a cell.
    let addresses = Vec::from_iter((0..22).map(|bit| 1 << bit).chain([0]));
    let (mut written, mut expected, mut wrong) = (HashMap::new(), Vec::new(), 0);
    let mut tick = |bench: &mut Bench, expected: &mut Vec<u64>| {
        bench.tick();
        if bench.is_high("done") {
            wrong += usize::from(bench.get("read_data") != expected.remove(0));
        }
    };
    for _ in 0..accesses {
        let (address, writes) = (addresses[random.usize(..addresses.len())], random.bool());
        bench.set("valid", 0);
        for _ in 0..random.usize(..40).saturating_sub(25) {
            tick(bench, &mut expected);
        }
        bench.set("valid", 1);
        bench.set("writes", writes.into());
        bench.set("address", address);
        if writes {
            written.insert(address, random.u64(..));
            bench.set("write_data", written[&address]);
        } else {
            expected.push(written.get(&address).copied().unwrap_or(0));
        }
        while !bench.is_high("taken") {
            tick(bench, &mut expected);
        }
        tick(bench, &mut expected);
    }
    assert!(expected.len() <= 3, "reads go unanswered");
    wrong
}

fn what_is_written_is_read_back(simulator: Simulator) {
    let clocks: &[u32] = match simulator {
        Simulator::RustHdl => &[25, 50, 65, 90, 100],
        _ => &[60],
    };
    for clock_hz in clocks.iter().map(|mhz| mhz * 1_000_000) {
        let right = timing(clock_hz);
        for controller in [right, patient(right)] {
            let mut bench = bench(simulator, clock_hz, controller, right);
            assert_eq!(exercise(&mut bench, 200), 0, "{clock_hz}");
            assert_eq!(bench.get("fault"), Fault::Sound as u64, "{clock_hz}");
            assert!(
                controller == right || !bench.is_high("theirs_objects"),
                "{clock_hz}"
            );
        }
    }
}

#[test]
fn accesses_to_different_banks_overlap() {
    const CLOCK_HZ: u32 = 90_000_000;
    let cycles_for_40 = |address: fn(u64) -> u64| {
        let mut bench = bench(
            Simulator::RustHdl,
            CLOCK_HZ,
            timing(CLOCK_HZ),
            timing(CLOCK_HZ),
        );
        bench.ticks(400);
        bench.set("valid", 1);
        let (mut cycles, mut taken) = (0, 0);
        while taken < 40 {
            bench.set("address", address(taken));
            taken += bench.get("taken");
            bench.tick();
            cycles += 1;
        }
        assert_eq!(bench.get("fault"), Fault::Sound as u64);
        cycles
    };
    assert_eq!(cycles_for_40(|it| 2 * it) / 40, 4);
    assert_eq!(cycles_for_40(|it| 8 * it) / 40, 8);
}

#[test]
fn both_models_fail_a_controller_that_breaks_a_time() {
    const CLOCK_HZ: u32 = 100_000_000;
    let right = timing(CLOCK_HZ);
    let with = |change: fn(&mut SdramTiming)| {
        let mut timing = patient(right);
        change(&mut timing);
        timing
    };
    for (timing, fault) in [
        (with(|it| it.power_up = 10), Fault::TooSoon),
        (with(|it| it.row_to_column = 1), Fault::RowToColumn),
        (with(|it| it.refresh_interval += 30), Fault::MissedRefresh),
    ] {
        let mut bench = bench(Simulator::RustHdl, CLOCK_HZ, timing, right);
        exercise(&mut bench, 200);
        assert_eq!(bench.get("fault"), fault as u64, "{timing:?}");
        assert!(bench.is_high("theirs_objects"), "{timing:?}");
    }
}

#[test]
fn a_slower_chip_than_the_controller_expects_finds_fault() {
    const CLOCK_HZ: u32 = 60_000_000;
    let changes: [fn(&mut SdramTiming); 3] = [
        |it| it.precharge += 3,
        |it| it.write_recovery += 3,
        |it| it.row_cycle += 8,
    ];
    for change in changes {
        let mut chip = timing(CLOCK_HZ);
        change(&mut chip);
        let mut bench = bench(Simulator::RustHdl, CLOCK_HZ, timing(CLOCK_HZ), chip);
        exercise(&mut bench, 50);
        assert_eq!(bench.get("fault"), Fault::TooSoon as u64, "{chip:?}");
    }
}
