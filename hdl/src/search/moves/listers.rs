use rust_hdl::prelude::*;

use super::lister::Lister;
use super::signals::{Found, ListRequest, Listing};
use crate::parts::{Source, TableWrite, inputs, of_size};
use crate::search::array::{Answer, Pass};
use crate::search::rules::Rules;

/// Every node waits for a short list, and a list of quiet moves is ten times as long. So those
/// have a lister of their own, which gives way both at the array and with its moves.
#[derive(LogicBlock, Default)]
pub(crate) struct Listers {
    pub clock: Signal<In, Clock>,
    pub rules: Signal<In, Rules>,
    pub table_write: Signal<In, TableWrite>,
    pub request: Signal<In, ListRequest>,
    pub found: Signal<Out, Found>,
    pub passes: Source<Pass>,
    pub answer: Signal<In, Answer>,

    first: Lister,
    /// None for a lone search.
    quiet: Vec<Lister>,

    other: Signal<Local, ListRequest>,
}

inputs!(for Listers: clock, rules, table_write, request, passes.ready, answer);

of_size!(Listers, |size| first, quiet: Vec::from_iter((size.searches > 1).then(|| Lister::of(size))));

impl Logic for Listers {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, first);
        self.first.rules.next = self.rules.val();
        self.first.table_write.next = self.table_write.val();
        self.first.answer.next = self.answer.val();
        self.first.number.next = false;
        self.first.request.next = self.request.val();
        self.first.waits.next = false;
        self.first.passes.ready.next = self.passes.ready.val();
        self.passes.valid.next = self.first.passes.valid.val();
        self.passes.data.next = self.first.passes.data.val();
        self.found.next = self.first.found.val();
        self.other.next = self.request.val();

        for i in 0..self.quiet.len() {
            self.quiet[i].clock.next = self.clock.val();
            self.quiet[i].rules.next = self.rules.val();
            self.quiet[i].table_write.next = self.table_write.val();
            self.quiet[i].answer.next = self.answer.val();
            self.quiet[i].number.next = true;
            if self.request.val().listing == Listing::Quiet {
                self.first.request.next.listing = Listing::Nothing;
            } else {
                self.other.next.listing = Listing::Nothing;
            }
            self.quiet[i].request.next = self.other.val();

            self.quiet[i].passes.ready.next =
                self.passes.ready.val() && !self.first.passes.valid.val();
            if !self.first.passes.valid.val() {
                self.passes.valid.next = self.quiet[i].passes.valid.val();
                self.passes.data.next = self.quiet[i].passes.data.val();
            }
            self.quiet[i].waits.next = self.first.found.val().valid;
            if !self.first.found.val().valid {
                self.found.next = self.quiet[i].found.val();
            }
        }
    }
}
