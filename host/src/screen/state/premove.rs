//! A move that is given before the reply has come.

use cellchess_rules::Site;

/// Whether it is legal is known only after the reply, so it is kept as it was given.
#[derive(Clone, Debug, PartialEq)]
pub enum Premove {
    Pointed([Site; 2]),
    Typed(String),
}

/// What the person had in hand when the reply came.
pub struct Waiting {
    pub premove: Option<Premove>,
    pub picked: Option<Site>,
    pub held_over: Option<Site>,
}
