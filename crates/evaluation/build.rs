//! Chooses the network of chess that is built in. OpenBench tests another by naming its file.

fn main() {
    println!("cargo::rerun-if-env-changed=CELLCHESS_EVALFILE");
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/networks/chess-64.cellnet");
    let file = std::env::var("CELLCHESS_EVALFILE").unwrap_or(usual.into());
    println!("cargo::rustc-env=CHESS_NETWORK={file}");
}
