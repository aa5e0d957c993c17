//! Chooses the widest network of chess that is built in. OpenBench tests another by naming its file.

fn main() {
    println!("cargo::rerun-if-env-changed=CELLCHESS_EVALFILE");
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/networks/chess-256.cellnet");
    let file = std::env::var("CELLCHESS_EVALFILE").unwrap_or(usual.into());
    let is_network = std::fs::read(&file).is_ok_and(|it| it.starts_with(b"CELLNET"));
    assert!(is_network, "EVALFILE is not a cellchess network: {file}");
    println!("cargo::rustc-env=CHESS_NETWORK={file}");
}
