//! The link on a test bench, with a host and cores that are played in software.

use std::collections::VecDeque;

use cellchess_protocol::wire::{Command, Order, Reply, Request, Status, Unframer};
use cellchess_sim::bench::{Bench, Simulator};
use cellchess_sim::design;

use super::echo_core::{EchoCore, Inputs};
use crate::link::Link;

pub const CORES: usize = 3;
pub const SESSION: u16 = 0x7e7d;

pub struct Rig {
    pub bench: Bench,
    pub cores: [EchoCore; CORES],
    pub replies: VecDeque<Reply>,
    /// The number of the next order.
    pub orders: u8,
    stamp: u16,
    /// Bytes on their way in, one a cycle with no gaps.
    line: VecDeque<u8>,
    unframer: Unframer,
    random: fastrand::Rng,
}

impl Rig {
    pub fn unlinked(simulator: Simulator) -> Self {
        let link = design!(Link::new(CORES);
            clock, reset, rx_byte, rx_valid, tx_byte, tx_valid, tx_ready, linked, searching,
            idle, job_byte, job_last, job_valid, job_ready, abort,
            report_bytes, report_valid, report_last, report_ready,
            table_write, table_address, table_data,
        );
        Self {
            bench: Bench::new(simulator, link),
            cores: Default::default(),
            replies: VecDeque::new(),
            orders: 0,
            stamp: 0xfffa,
            line: VecDeque::new(),
            unframer: Unframer::default(),
            random: fastrand::Rng::with_seed(1),
        }
    }

    pub fn linked(simulator: Simulator) -> Self {
        let mut rig = Self::unlinked(simulator);
        rig.hello(SESSION);
        rig
    }

    pub fn hello(&mut self, session: u16) -> Status {
        self.orders = 0;
        self.ask(Command::Hello { session })
    }

    /// Holds `reset` for one cycle, which may cut a reply short.
    pub fn reset(&mut self) {
        self.bench.set("reset", 1);
        self.cycle();
        self.bench.set("reset", 0);
        self.unframer = Unframer::default();
    }

    pub fn frame(&mut self, command: Command) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.stamp = self.stamp.wrapping_add(1);
        Request {
            stamp: self.stamp,
            command,
        }
        .encode(&mut bytes);
        bytes
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.line.extend(bytes);
    }

    pub fn send(&mut self, command: Command) {
        let bytes = self.frame(command);
        self.send_bytes(&bytes);
    }

    pub fn order(&mut self, order: Order) {
        self.send(Command::Order {
            number: self.orders,
            order,
        });
        self.orders = self.orders.wrapping_add(1);
    }

    /// Sends `command`, and runs until a status echoes its stamp.
    pub fn ask(&mut self, command: Command) -> Status {
        self.send(command);
        let stamp = self.stamp;
        self.run_until(|rig| match rig.replies.back() {
            Some(Reply::Status(status)) if status.stamp == stamp => Some(*status),
            _ => None,
        })
    }

    /// Runs until the link has nothing left to do, and takes its reports: number, tag, bytes.
    pub fn finish(&mut self) -> Vec<(u8, u8, Vec<u8>)> {
        self.ask(Command::Poll);
        self.run_until(|rig| (!rig.bench.is_high("searching")).then_some(()));
        self.ask(Command::Poll);
        let reports = self.replies.drain(..).filter_map(|reply| match reply {
            Reply::Report { number, tag, bytes } => Some((number, tag, bytes)),
            _ => None,
        });
        reports.collect()
    }

    pub fn run_until<T>(&mut self, mut done: impl FnMut(&mut Self) -> Option<T>) -> T {
        let found = (0..50_000).find_map(|_| {
            self.cycle();
            done(self)
        });
        found.expect("the link is stuck")
    }

    pub fn cycle(&mut self) {
        let (byte, tx_ready) = (self.line.pop_front(), self.random.u8(..4) != 0);
        let bench = &mut self.bench;
        bench.set("rx_valid", byte.is_some().into());
        bench.set("rx_byte", byte.unwrap_or_else(|| self.random.u8(..)).into());
        bench.set("tx_ready", tx_ready.into());

        let outputs = self
            .cores
            .each_mut()
            .map(|core| core.outputs(&mut self.random));
        let set_of = |bit: &dyn Fn(usize) -> bool| (0..CORES).map(|i| u64::from(bit(i)) << i).sum();
        bench.set("idle", set_of(&|i| outputs[i].idle));
        bench.set("job_ready", set_of(&|i| outputs[i].job_ready));
        bench.set("report_valid", set_of(&|i| outputs[i].report_valid));
        bench.set("report_last", set_of(&|i| outputs[i].report_last));
        for (i, output) in outputs.iter().enumerate() {
            bench.set(&format!("report_bytes[{i}]"), output.report_byte.into());
        }

        if tx_ready
            && bench.is_high("tx_valid")
            && let Some(frame) = self.unframer.push(bench.get("tx_byte") as u8)
        {
            self.replies
                .push_back(Reply::decode(&frame.unwrap()).unwrap());
        }
        let [job_valid, report_ready, abort] =
            ["job_valid", "report_ready", "abort"].map(|port| bench.get(port));
        let job =
            (job_valid != 0).then(|| (bench.get("job_byte") as u8, bench.is_high("job_last")));
        let table = (bench.is_high("table_write")).then(|| {
            (
                bench.get("table_address") as u16,
                bench.get("table_data") as u16,
            )
        });
        for (i, (core, outputs)) in self.cores.iter_mut().zip(outputs).enumerate() {
            let mine = |set: u64| set >> i & 1 == 1;
            let job = job.filter(|_| mine(job_valid));
            core.clock(
                outputs,
                Inputs {
                    job,
                    table,
                    report_ready: mine(report_ready),
                    abort: mine(abort),
                },
            );
        }
        bench.tick();
    }
}
