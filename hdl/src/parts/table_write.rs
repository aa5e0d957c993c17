use rust_hdl::prelude::*;

/// One word on its way to a core's tables.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub(crate) struct TableWrite {
    pub valid: Bit,
    pub address: Bits<12>,
    pub word: Bits<16>,
}
