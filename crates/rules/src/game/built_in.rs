//! The games that have a name.

use super::Game;

const EXAMPLES: [(&str, &str); 3] = [
    (
        "los-alamos",
        include_str!("../../../../games/los-alamos.toml"),
    ),
    (
        "breakthrough",
        include_str!("../../../../games/breakthrough.toml"),
    ),
    ("crater", include_str!("../../../../games/crater.toml")),
];

impl Game {
    /// The names that [`named`](Self::named) knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let examples = EXAMPLES.map(|(name, _)| name);
        ["chess", "chess960", "gambit", "simplified"]
            .into_iter()
            .chain(examples)
    }

    /// A built-in game by its name, in either case. Only some have a use for `seed`.
    pub fn named(name: &str, seed: u64) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "chess" => Self::chess(),
            "chess960" => Self::chess960(seed),
            "gambit" => Self::gambit(seed),
            "simplified" => Self::simplified(seed),
            name => {
                let (_, rules) = EXAMPLES.iter().find(|example| example.0 == name)?;
                Self::from_rule_file(rules).expect("the examples are valid")
            }
        })
    }
}
