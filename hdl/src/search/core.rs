use cellchess_protocol::Size;
use cellchess_protocol::network::Weights;
use rust_hdl::prelude::*;

use super::array::{Array, Pass};
use super::assessor::Assessor;
use super::control::Control;
use super::memory::{
    Access, Corrections, EarlierKey, Fetched, Forgetter, Marks, Repetitions, Transpositions,
    Variations,
};
use super::moves::{Arbiter, Exchanger, Listers, Maker};
use super::picker::Picker;
use super::policy::PolicyBook;
use super::port::{Loader, Reporter, Roster};
use super::rules::RuleBook;
use super::signals::SearchSet;
use crate::evaluation::Evaluation;
use crate::parts::{OfSize, Source, TableWrite, Unit, inputs, of_size};

/// The units, wired together. Its ports mean what those of the [`Link`](crate::link::Link) do.
#[derive(LogicBlock, Default)]
pub(crate) struct Core {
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
    /// To the transposition table's memory, and from it.
    pub access: Signal<Out, Access>,
    pub fetched: Signal<In, Fetched>,

    rule_book: RuleBook,
    policy_book: PolicyBook,
    forgetter: Forgetter,
    roster: Roster,
    loader: Unit<Loader>,
    reporter: Unit<Reporter>,
    control: Unit<Control>,
    assessor: Unit<Assessor>,
    picker: Unit<Picker>,
    maker: Unit<Maker>,
    lister: Unit<Listers>,
    exchanger: Unit<Exchanger>,
    arbiter: Arbiter,
    array: Unit<Array>,
    transpositions: Transpositions,
    corrections: Unit<Corrections>,
    repetitions: Repetitions,
    marks: Marks,
    variations: Variations,
    evaluation: Unit<Evaluation>,
}

inputs!(for Core: clock, table_write, job_byte, job_last, job_valid, abort, report_ready, fetched);

impl Core {
    /// With `weights`, see [`Evaluation::new`].
    pub fn new(size: Size, weights: Option<&Weights>) -> Self {
        Self {
            evaluation: Evaluation::new(size, weights).into(),
            ..Self::of(size)
        }
    }
}

of_size!(Core: forgetter, reporter, control, assessor, picker, maker, lister, exchanger, array,
    corrections, repetitions, marks, variations);

impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            rule_book,
            policy_book,
            forgetter,
            roster,
            loader
        );
        clock!(self, clock, reporter, control, assessor, picker, maker);
        clock!(
            self,
            clock,
            lister,
            exchanger,
            arbiter,
            array,
            transpositions
        );
        clock!(
            self,
            clock,
            corrections,
            repetitions,
            marks,
            variations,
            evaluation
        );

        // What the host has loaded.
        self.rule_book.write.next = self.table_write.val();
        self.policy_book.write.next = self.table_write.val();
        self.forgetter.table_write.next = self.table_write.val();
        self.assessor.table_write.next = self.table_write.val();
        self.picker.table_write.next = self.table_write.val();
        self.lister.table_write.next = self.table_write.val();
        self.exchanger.table_write.next = self.table_write.val();
        self.evaluation.table_write.next = self.table_write.val();
        self.evaluation.rules.next = self.rule_book.rules.val();
        self.loader.rules.next = self.rule_book.rules.val();
        self.control.rules.next = self.rule_book.rules.val();
        self.assessor.rules.next = self.rule_book.rules.val();
        self.picker.rules.next = self.rule_book.rules.val();
        self.maker.rules.next = self.rule_book.rules.val();
        self.lister.rules.next = self.rule_book.rules.val();
        self.exchanger.rules.next = self.rule_book.rules.val();
        self.array.rules.next = self.rule_book.rules.val();
        self.array.piece_write.next = self.rule_book.piece_write.val();
        self.control.policy.next = self.policy_book.policy.val();
        self.assessor.policy.next = self.policy_book.policy.val();
        self.picker.policy.next = self.policy_book.policy.val();
        self.corrections.policy.next = self.policy_book.policy.val();
        self.loader.wipe.next = self.forgetter.wipe.val();
        self.control.wipe.next = self.forgetter.wipe.val();
        self.picker.wipe.next = self.forgetter.wipe.val();
        self.transpositions.wipe.next = self.forgetter.wipe.val();
        self.corrections.wipe.next = self.forgetter.wipe.val();

        // A job comes in.
        self.roster.loading.next = self.job_valid.val();
        self.roster.abort.next = self.abort.val();
        self.roster.reported.next = self.reporter.reported.val();
        self.idle.next = self.roster.idle.val();
        self.loader.job_byte.next = self.job_byte.val();
        self.loader.job_last.next = self.job_last.val();
        self.loader.job_valid.next = self.job_valid.val();
        self.job_ready.next = self.loader.job_ready.val();
        Source::<EarlierKey>::join(
            &mut self.loader.earlier_keys,
            &mut self.repetitions.earlier_keys,
        );
        self.control.aborted.next = self.roster.aborted.val();
        self.control.loaded.next = self.loader.loaded.val();
        self.control.job.next = self.loader.job.val();

        // A node is made, and assessed.
        self.maker.request.next = self.control.make.val();
        self.control.made.next = self.maker.made.val();
        self.control.made_due.next = self.maker.due.val();
        self.evaluation.request.next = self.maker.evaluate.val();
        self.control.evaluate.next = self.maker.evaluate.val();
        self.assessor.evaluate.next = self.maker.evaluate.val();
        self.evaluation.stored.next = self.array.stored.val();
        self.control.evaluated.next = self.evaluation.evaluated.val();
        self.transpositions.request.next = self.control.table_request.val();
        self.access.next = self.transpositions.access.val();
        self.transpositions.fetched.next = self.fetched.val();
        self.repetitions.request.next = self.control.repetition.val();
        self.corrections.request.next = self.control.correction.val();
        self.assessor.request.next = self.control.assess.val();
        self.assessor.evaluated.next = self.evaluation.evaluated.val();
        self.assessor.probed.next = self.transpositions.probed.val();
        self.assessor.repeats.next = self.repetitions.repeats.val();
        self.assessor.corrected.next = self.corrections.corrected.val();
        self.control.assessed_due.next = self.assessor.due.val();
        self.control.assessed.next = self.assessor.assessed.val();

        // Its moves are listed, picked and weighed.
        self.lister.request.next = self.control.list.val();
        self.picker.found.next = self.lister.found.val();
        self.picker.request.next = self.control.pick.val();
        self.picker.lesson.next = self.control.lesson.val();
        self.picker.killer_write.next = self.control.killer_write.val();
        self.control.listed.next = self.picker.listed.val();
        self.control.picked_due.next = self.picker.due.val();
        self.control.exchange.next = self.picker.exchange.val();
        self.control.picked.next = self.picker.picked.val();
        self.exchanger.request.next = self.picker.exchange.val();
        self.control.loses.next = self.exchanger.loses.val();
        self.marks.request.next = self.control.mark.val();
        self.control.was_busy.next = self.marks.was_busy.val();
        self.variations.request.next = self.control.variation.val();
        self.control.copied.next = self.variations.done.val();

        // These units share the array.
        Source::<Pass>::join(&mut self.exchanger.passes, &mut self.arbiter.exchanger);
        Source::<Pass>::join(&mut self.evaluation.passes, &mut self.arbiter.evaluator);
        Source::<Pass>::join(&mut self.loader.passes, &mut self.arbiter.loader);
        Source::<Pass>::join(&mut self.lister.passes, &mut self.arbiter.lister);
        self.arbiter.maker.next = self.maker.pass.val();
        self.array.pass.next = self.arbiter.pass.val();
        self.array.root.next = self.loader.root.val();
        self.array.yellow_write.next = self.loader.yellow_write.val();
        self.loader.answer.next = self.array.answer.val();
        self.maker.answer.next = self.array.answer.val();
        self.lister.answer.next = self.array.answer.val();
        self.exchanger.answer.next = self.array.answer.val();
        self.picker.answer.next = self.array.answer.val();
        self.evaluation.answer.next = self.array.answer.val();
        self.evaluation.position.next = self.array.position.val();
        self.maker.position.next = self.array.position.val();
        self.exchanger.position.next = self.array.position.val();
        self.picker.position.next = self.array.position.val();
        self.maker.ledger.next = self.array.ledger.val();

        // A report goes out.
        self.variations.other_item.next = self.control.item.val();
        self.reporter.item.next = self.variations.item.val();
        self.reporter.started.next = self.roster.started.val();
        self.reporter.outcome.next = self.control.outcome.val();
        self.reporter.report_ready.next = self.report_ready.val();
        self.report_byte.next = self.reporter.report_byte.val();
        self.report_valid.next = self.reporter.report_valid.val();
        self.report_last.next = self.reporter.report_last.val();
    }
}
