//! Opal Kelly's FrontPanel library, loaded at run time so that nothing else needs it.

use std::env;
use std::ffi::{c_char, c_int, c_long, c_ulong, c_void};
use std::path::PathBuf;

use crate::device::DeviceError;

/// Names the library, where the system would not find it.
const VARIABLE: &str = "CELLCHESS_FRONTPANEL";

pub(super) type Handle = *mut c_void;

macro_rules! functions {
    ($($field:ident = $name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        /// The functions that are used, as `okFrontPanelDLL.h` declares them.
        pub(super) struct Library {
            $(pub $field: unsafe extern "system" fn($($argument),*) $(-> $result)?,)*
            pub path: PathBuf,
        }

        impl Library {
            fn from_path(path: PathBuf) -> Result<Self, libloading::Error> {
                // SAFETY: the types are the header's, and the library is never unloaded.
                unsafe {
                    let library = libloading::Library::new(&path)?;
                    let functions = Self {
                        $($field: *library.get(concat!("okFrontPanel_", stringify!($name)).as_bytes())?,)*
                        path,
                    };
                    std::mem::forget(library);
                    Ok(functions)
                }
            }
        }
    };
}

functions! {
    construct = Construct() -> Handle;
    destruct = Destruct(Handle);
    device_count = GetDeviceCount(Handle) -> c_int;
    device_model = GetDeviceListModel(Handle, c_int) -> c_int;
    device_serial = GetDeviceListSerial(Handle, c_int, *mut c_char);
    open_by_serial = OpenBySerial(Handle, *const c_char) -> c_int;
    set_timeout = SetTimeout(Handle, c_int);
    load_default_pll = LoadDefaultPLLConfiguration(Handle) -> c_int;
    configure = ConfigureFPGAFromMemory(Handle, *mut u8, c_ulong) -> c_int;
    is_enabled = IsFrontPanelEnabled(Handle) -> c_int;
    // Older libraries return nothing from this one, so its result cannot be used.
    update_wires = UpdateWireOuts(Handle);
    wire_value = GetWireOutValue(Handle, c_int) -> c_ulong;
    write_pipe = WriteToPipeIn(Handle, c_int, c_long, *mut u8) -> c_long;
    read_pipe = ReadFromPipeOut(Handle, c_int, c_long, *mut u8) -> c_long;
}

impl Library {
    pub fn load() -> Result<Self, DeviceError> {
        let chosen = env::var_os(VARIABLE).filter(|path| !path.is_empty());
        let path = chosen.unwrap_or_else(|| libloading::library_filename("okFrontPanel"));
        Self::from_path(path.into()).map_err(|error| DeviceError::NoFrontPanel(error.to_string()))
    }
}
