//! Reads the file that an option names in place of something built in.

use std::io::ErrorKind;
use std::path::Path;

use cellchess_formats::Lines;
use cellchess_platform::input;

const MAX_BYTES: usize = 64 * 1024;

/// The text of a `kind` of file that describes a `thing`. `names` lists the built-in ones.
pub fn read(path: &Path, thing: &str, kind: &str, names: &str) -> Result<String, String> {
    let bytes = input::read(path, MAX_BYTES as u64 + 1).map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            format!("there is no such {thing} or file: give {names} or the path of a {kind}")
        }
        _ => format!("the {kind} cannot be read: {error}"),
    })?;
    if bytes.len() > MAX_BYTES {
        return Err(format!("a {kind} has {MAX_BYTES} bytes at most"));
    }
    let lines: Result<Vec<_>, _> = Lines::new(&bytes[..])
        .map(|line| line.map(|it| it.text))
        .collect();
    Ok(lines.map_err(|fault| fault.to_string())?.join("\n"))
}
