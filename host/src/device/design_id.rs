//! Whether a bitstream is of this program's design. A stale one would give wrong answers in silence.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::{env, fs};

use cellchess_hdl::Fabric;
use cellchess_platform::{Replacement, user_folders};
use cellchess_protocol::Size;
use cellchess_protocol::wire::Status;

use super::DeviceError;

/// A simulation names no design, since it is made by the program that serves it.
pub(super) fn check_design(status: Status, size: Size, port: &str) -> Result<(), DeviceError> {
    if status.identity.design == 0 && status.identity.clock_khz == 0 {
        return Ok(());
    }
    let (found, expected) = (status.identity.design, design_id(size));
    if found != expected {
        let port = port.to_owned();
        return Err(DeviceError::OtherDesign {
            port,
            found,
            expected,
        });
    }
    Ok(())
}

/// The Verilog takes seconds to generate, so its hash is noted for this very executable.
fn design_id(size: Size) -> u32 {
    let note = note_path(size);
    let noted = note
        .as_ref()
        .and_then(|note| fs::read(note).ok()?.try_into().ok());
    noted.map(u32::from_le_bytes).unwrap_or_else(|| {
        let id = Fabric::design_id(size);
        // Without the note the next start is only slower.
        let _ = note.map(|note| Replacement::write(&note, id.to_le_bytes()));
        id
    })
}

fn note_path(size: Size) -> Option<PathBuf> {
    let program = env::current_exe().ok()?;
    let (facts, mut hasher) = (fs::metadata(&program).ok()?, DefaultHasher::new());
    (program, facts.len(), facts.modified().ok()?, size).hash(&mut hasher);
    let folder = user_folders()?.cache_dir().join("design-ids");
    fs::create_dir_all(&folder).ok()?;
    Some(folder.join(format!("{:016x}", hasher.finish())))
}
