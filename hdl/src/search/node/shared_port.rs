use rust_hdl::prelude::*;

use crate::search::signals::node::Node;
use crate::search::step::Step;
use crate::shared_table::{Key, SharedReply, SharedRequest, TtEntry};

/// A core's side of the shared table.
///
/// Most nodes are settled by their first `judge`, so only then is a probe worth a slot of the
/// memory. A store is posted: the search goes on while the memory writes it.
#[derive(LogicBlock, Default)]
pub(crate) struct SharedPort {
    pub clock: Signal<In, Clock>,
    pub step: Signal<In, Step>,
    pub node: Signal<In, Node>,
    /// The node is one for the shared table.
    pub shares: Signal<In, Bit>,
    pub key: Signal<In, Key>,
    pub request: Signal<Out, SharedRequest>,
    pub reply: Signal<In, SharedReply>,

    /// In `judge`: it has yet to probe.
    pub may_fetch: Signal<Out, Bit>,
    /// In `weigh`: `reply` is its answer.
    pub fetched: Signal<Out, Bit>,
    pub searched: Signal<In, Bit>,
    pub entry: Signal<In, TtEntry>,
    /// A store has yet to be taken.
    pub busy: Signal<Out, Bit>,

    posted: DFF<SharedRequest>,
    has_probed: DFF<Bit>,

    waits: Signal<Local, Bit>,
    stores: Signal<Local, Bit>,
}

impl Logic for SharedPort {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, posted, has_probed);
        self.request.next = self.posted.q.val();
        self.fetched.next = self.has_probed.q.val();
        self.may_fetch.next =
            self.shares.val() && !self.has_probed.q.val() && !self.node.val().second_pass;
        self.waits.next = self.posted.q.val().valid && !self.reply.val().taken;
        self.stores.next = self.searched.val() && self.shares.val() && !self.node.val().kept;
        self.busy.next = self.waits.val() || self.stores.val();

        if !self.waits.val() {
            self.posted.d.next.valid =
                self.stores.val() || self.step.val().fetch && !self.has_probed.q.val();
            self.posted.d.next.stores = self.stores.val();
            self.posted.d.next.key = self.key.val();
            self.posted.d.next.entry = self.entry.val();
        }
        if self.step.val().survey {
            self.has_probed.d.next = false;
        } else if self.step.val().fetch && !self.waits.val() {
            self.has_probed.d.next = true;
        }
    }
}
