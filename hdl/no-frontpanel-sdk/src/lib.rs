//! Takes the place of the crate of this name, which needs Opal Kelly's SDK to compile.
//!
//! rust-hdl's Opal Kelly packages keep their hardware blocks in one crate with host code.
//! cellchess uses only the blocks, and loads the vendor's library itself. So this has just the
//! names that the host code mentions, on a handle that cannot be made.

#![allow(non_upper_case_globals)]

pub const ok_ErrorCode_ok_Timeout: i32 = -2;
pub const ok_ErrorCode_ok_DataAlignmentError: i32 = -18;
pub const ok_ErrorCode_ok_InvalidParameter: i32 = -20;

#[derive(Clone, Debug)]
pub struct OkError {
    pub code: i32,
}

pub enum OkHandle {}

type Done = Result<(), OkError>;

macro_rules! methods {
    ($($name:ident($($argument:ty),*) -> $result:ty;)*) => {$(
        pub fn $name(&self, $(_: $argument),*) -> $result {
            match *self {}
        }
    )*};
}

impl OkHandle {
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        panic!("this build has no FrontPanel SDK")
    }

    methods! {
        activate_trigger_in(i32, i32) -> Done;
        close() -> ();
        configure_fpga(&str) -> Done;
        get_api_version() -> (i32, i32, i32);
        get_board_model() -> String;
        get_device_id() -> String;
        get_firmware_version() -> (i32, i32);
        get_serial_number() -> String;
        get_wire_in(i32) -> Result<u16, OkError>;
        get_wire_out(i32) -> u16;
        is_triggered(i32, i32) -> bool;
        open_with_serial(&str) -> Done;
        read_from_block_pipe_out(i32, i32, &mut [u8]) -> Done;
        read_from_pipe_out(i32, &mut [u8]) -> Done;
        reset_firmware(i32) -> ();
        reset_fpga() -> Done;
        set_wire_in(i32, u16) -> ();
        update_trigger_outs() -> ();
        update_wire_ins() -> ();
        update_wire_outs() -> ();
        write_to_block_pipe_in(i32, i32, &[u8]) -> Done;
        write_to_pipe_in(i32, &[u8]) -> Done;
    }
}

pub fn make_u16_buffer(bytes: &[u8]) -> Vec<u16> {
    let pairs = bytes.as_chunks().0.iter();
    pairs.map(|&pair| u16::from_le_bytes(pair)).collect()
}

pub fn make_u32_buffer(words: &[u16]) -> Vec<u32> {
    let pairs = words.as_chunks().0.iter();
    pairs
        .map(|&[low, high]| u32::from(high) << 16 | u32::from(low))
        .collect()
}
