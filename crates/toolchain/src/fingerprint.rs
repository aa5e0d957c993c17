//! Hashes that are the same on every machine and with every release of Rust.

use serde::Serialize;
use sha2::{Digest, Sha256};

/// Their SHA-256, in hexadecimal.
pub fn of_bytes(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// That of the value's JSON.
pub fn of(value: impl Serialize) -> String {
    of_bytes(&serde_json::to_vec(&value).expect("texts and numbers have a JSON form"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_is_sha_256_of_the_json() {
        assert!(super::of(("a", 1)).starts_with("135f17a475a61afd"));
    }
}
