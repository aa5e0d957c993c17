//! Chooses the networks of chess that are built in. OpenBench tests another by naming its file.

fn main() {
    println!("cargo::rerun-if-env-changed=CELLCHESS_EVALFILE");
    let named = std::env::var("CELLCHESS_EVALFILE").ok();
    // The version, which is a file's ninth byte, says which core it is for.
    let version = |file: &str| {
        let bytes = std::fs::read(file).unwrap_or_default();
        let version = bytes
            .get(8)
            .filter(|&it| bytes.starts_with(b"CELLNET") && (1..=2).contains(it));
        *version.unwrap_or_else(|| panic!("EVALFILE is not a cellchess network: {file}"))
    };
    for (core, usual) in [(1, "first-core/chess-64"), (2, "chess-320")] {
        let usual = format!("{}/networks/{usual}.cellnet", env!("CARGO_MANIFEST_DIR"));
        let file = named.clone().filter(|it| version(it) == core);
        println!(
            "cargo::rustc-env=CHESS_NETWORK_{core}={}",
            file.unwrap_or(usual)
        );
    }
}
