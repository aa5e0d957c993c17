use rust_hdl::prelude::*;

use super::array::{Array, Pass};
use super::control::Control;
use super::moves::{Arbiter, Lister, Lists, Maker};
use super::network::Network;
use super::port::{Loader, Reporter, Roster};
use super::rules::RuleBook;
use super::signals::{Evaluated, SearchSet};
use crate::parts::{Source, TableWrite, Zero};

/// The units, wired together. Its ports mean what those of the [`Link`](crate::link::Link) do.
#[derive(LogicBlock, Default)]
pub(super) struct Core {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    pub idle: Signal<Out, SearchSet>,
    pub job_byte: Signal<In, Bits<8>>,
    pub job_last: Signal<In, Bit>,
    pub job_valid: Signal<In, SearchSet>,
    pub job_ready: Signal<Out, SearchSet>,
    pub abort: Signal<In, SearchSet>,
    pub report_byte: Signal<Out, Bits<8>>,
    pub report_valid: Signal<Out, SearchSet>,
    pub report_last: Signal<Out, SearchSet>,
    pub report_ready: Signal<In, SearchSet>,

    rule_book: RuleBook,
    roster: Roster,
    loader: Loader,
    control: Control,
    maker: Maker,
    lister: Lister,
    lists: Lists,
    arbiter: Arbiter,
    array: Array,
    /// One, or none.
    network: Vec<Network>,
    reporter: Reporter,

    no_score: Zero<Evaluated>,
}

impl Core {
    pub fn new(searches: usize, network: Option<Network>) -> Self {
        Self {
            lists: Lists::new(searches),
            network: Vec::from_iter(network),
            ..Self::default()
        }
    }
}

impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, rule_book, roster, loader, control, maker);
        clock!(self, clock, lister, lists, arbiter, array, reporter);
        self.rule_book.write.next = self.table_write.val();

        // A job comes in.
        self.roster.loading.next = self.job_valid.val();
        self.roster.abort.next = self.abort.val();
        self.roster.reported.next = self.reporter.reported.val();
        self.idle.next = self.roster.idle.val();
        self.loader.job_byte.next = self.job_byte.val();
        self.loader.job_last.next = self.job_last.val();
        self.loader.job_valid.next = self.job_valid.val();
        self.job_ready.next = self.loader.job_ready.val();
        self.control.aborted.next = self.roster.aborted.val();
        self.control.loaded.next = self.loader.loaded.val();
        self.control.job.next = self.loader.job.val();

        // The control asks, and each unit answers.
        self.maker.rules.next = self.rule_book.rules.val();
        self.maker.request.next = self.control.make.val();
        self.control.made.next = self.maker.made.val();
        self.lister.request.next = self.control.list.val();
        self.lists.loading.next = self.job_valid.val();
        self.lists.listed.next = self.lister.listed.val();
        self.control.closed.next = self.lists.closed.val();
        self.lists.pop.next = self.control.pop.val();
        self.control.popped.next = self.lists.popped.val();
        self.control.has_network.next = false;
        self.control.evaluated.next = self.no_score.val();
        for i in 0..self.network.len() {
            self.network[i].clock.next = self.clock.val();
            self.network[i].table_write.next = self.table_write.val();
            self.network[i].stored.next = self.array.stored.val();
            self.network[i].request.next = self.control.evaluate.val();
            self.control.evaluated.next = self.network[i].evaluated.val();
            self.control.has_network.next = self.network[i].is_loaded.val();
        }

        // Three of them share the array.
        Source::<Pass>::join(&mut self.loader.passes, &mut self.arbiter.loader);
        Source::<Pass>::join(&mut self.lister.passes, &mut self.arbiter.lister);
        self.arbiter.maker.next = self.maker.pass.val();
        self.array.pass.next = self.arbiter.pass.val();
        self.array.rules.next = self.rule_book.rules.val();
        self.array.piece_write.next = self.rule_book.piece_write.val();
        self.array.root.next = self.loader.root.val();
        self.array.yellow_write.next = self.loader.yellow_write.val();
        self.loader.answer.next = self.array.answer.val();
        self.maker.answer.next = self.array.answer.val();
        self.lister.answer.next = self.array.answer.val();

        // A report goes out.
        self.reporter.started.next = self.roster.started.val();
        self.reporter.item.next = self.control.item.val();
        self.reporter.outcome.next = self.control.outcome.val();
        self.reporter.report_ready.next = self.report_ready.val();
        self.report_byte.next = self.reporter.report_byte.val();
        self.report_valid.next = self.reporter.report_valid.val();
        self.report_last.next = self.reporter.report_last.val();
    }
}
