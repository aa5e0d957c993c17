use cellchess_protocol::job::layout::LOOK_BACK;
use cellchess_protocol::policy::MAX_PLY;
use rust_hdl::prelude::*;

pub(crate) const PLY_BITS: usize = 6;
// The keys of the positions before the root wrap round to the top.
const _: () = assert!(MAX_PLY as usize + LOOK_BACK < 1 << PLY_BITS);
/// A level of the stack.
pub(crate) type Ply = Bits<PLY_BITS>;

/// Steers any number of [`Stack`]s as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct StackPointer {
    pub push: Bit,
    pub ply: Ply,
    /// What `ply` will be in the next cycle.
    pub next_ply: Ply,
}

/// One block's share of a stack in RAM.
///
/// `above` is what was pushed from the ply above. It is ready two cycles after a push, and in the
/// cycle after a pop.
#[derive(LogicBlock, Default)]
pub(crate) struct Stack<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub pointer: Signal<In, StackPointer>,
    pub current: Signal<In, T>,
    pub above: Signal<Out, T>,

    memory: RAM<T, PLY_BITS>,
}

impl<T: Synth> Logic for Stack<T> {
    #[hdl_gen]
    fn update(&mut self) {
        self.memory.write_clock.next = self.clock.val();
        self.memory.write_enable.next = self.pointer.val().push;
        self.memory.write_address.next = self.pointer.val().ply;
        self.memory.write_data.next = self.current.val();
        self.memory.read_clock.next = self.clock.val();
        self.memory.read_address.next = self.pointer.val().next_ply - 1;
        self.above.next = self.memory.read_data.val();
    }
}
