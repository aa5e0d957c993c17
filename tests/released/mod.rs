//! What users have stored with a release must open in every later one.
//!
//! The folders hold what released binaries wrote or came with. No file in them is ever edited: if
//! one fails, the product has broken a promise.

mod board_files;
mod d9a4816;
#[cfg(target_os = "linux")]
mod data_folder;
mod saved_files;

fn path_of(file: &str) -> String {
    format!("{}/../tests/released/{file}", env!("CARGO_MANIFEST_DIR"))
}
