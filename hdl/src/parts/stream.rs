//! The two ends of a stream. An item passes in each cycle in which it is valid and the sink is ready.

use rust_hdl::prelude::*;

#[derive(LogicInterface, Default)]
#[join = "Sink"]
pub(crate) struct Source<T: Synth> {
    pub data: Signal<Out, T>,
    pub valid: Signal<Out, Bit>,
    pub ready: Signal<In, Bit>,
}

#[derive(LogicInterface, Default)]
pub(crate) struct Sink<T: Synth> {
    pub data: Signal<In, T>,
    pub valid: Signal<In, Bit>,
    pub ready: Signal<Out, Bit>,
}
