//! The devices of D2XX, FTDI's driver library, in the order in which it numbers them.

use std::ffi::{CStr, OsStr, c_void};
use std::ptr;

use libloading::Library;

/// Windows installs it with the driver of the COM port.
pub const LIBRARY: &str = "ftd2xx.dll";
const OK: u32 = 0;

type CreateDeviceInfoList = unsafe extern "system" fn(count: *mut u32) -> u32;
type GetDeviceInfoDetail = unsafe extern "system" fn(
    index: u32,
    flags: *mut u32,
    kind: *mut u32,
    id: *mut u32,
    location: *mut u32,
    serial: *mut [u8; 16],
    description: *mut [u8; 64],
    handle: *mut *mut c_void,
) -> u32;

/// That of a device which some program has open is empty. `None` if the library cannot be asked.
pub fn serial_numbers(library: &OsStr) -> Option<Vec<String>> {
    // SAFETY: the types and the buffers' sizes are those of FTDI's header, and the library
    // outlives every call.
    unsafe {
        let library = Library::new(library).ok()?;
        let create = library.get::<CreateDeviceInfoList>(b"FT_CreateDeviceInfoList");
        let detail = library.get::<GetDeviceInfoDetail>(b"FT_GetDeviceInfoDetail");
        let (create, detail, mut count) = (create.ok()?, detail.ok()?, 0);
        if create(&mut count) != OK {
            return None;
        }
        let serial_number = |index| {
            let [mut flags, mut kind, mut id, mut location] = [0; 4];
            let (mut serial, mut description, mut handle) = ([0; 16], [0; 64], ptr::null_mut());
            let status = detail(
                index,
                &mut flags,
                &mut kind,
                &mut id,
                &mut location,
                &mut serial,
                &mut description,
                &mut handle,
            );
            let serial = CStr::from_bytes_until_nul(&serial).ok();
            let serial = serial.filter(|_| status == OK).unwrap_or_default();
            serial.to_string_lossy().into_owned()
        };
        Some((0..count).map(serial_number).collect())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    const STAND_IN: &str = r#"
        #include <string.h>
        static const char *serials[] = {"K00041", "", "K00042"};
        unsigned FT_CreateDeviceInfoList(unsigned *count) { *count = 3; return 0; }
        unsigned FT_GetDeviceInfoDetail(unsigned index, unsigned *flags, unsigned *kind,
                unsigned *id, unsigned *location, char *serial, char *description, void **handle) {
            *flags = *kind = *id = *location = 0;
            *handle = 0;
            strncpy(serial, serials[index], 16);
            strncpy(description, "ULX3S FPGA 85K v3.0.8", 64);
            return 0;
        }"#;

    #[test]
    fn a_busy_device_keeps_its_place_in_the_list() {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("library");
        assert_eq!(serial_numbers(library.as_ref()), None);

        std::fs::write(folder.path().join("d2xx.c"), STAND_IN).unwrap();
        let mut compile = Command::new("cc");
        compile.args(["-shared", "-fPIC", "-o", "library", "d2xx.c"]);
        assert!(compile.current_dir(&folder).status().unwrap().success());
        let listed = serial_numbers(library.as_ref()).unwrap();
        assert_eq!(listed, ["K00041", "", "K00042"]);
    }
}
