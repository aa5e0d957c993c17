//! What users have stored with a release must open in every later one.
//!
//! The folders hold what the binaries of 718b1b5 and d9a4816 wrote or came with. No file in them is
//! ever edited: if one fails, the product has broken a promise.

mod board_files;
mod d9a4816;
mod saved_files;

fn path_of(file: &str) -> String {
    format!("{}/../tests/released/{file}", env!("CARGO_MANIFEST_DIR"))
}
