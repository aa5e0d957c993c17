use cellchess_rules::{Position, Win};

/// Which refinements of plain alpha-beta a search job may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features(u8);

bitflags::bitflags! {
    impl Features: u8 {
        /// Quiet moves that refuted a sibling come early, and those with a good history are reduced less.
        const KILLERS = 1;
        /// A position in check is searched one ply deeper.
        const CHECK_EXTENSION = 1 << 1;
        /// A position that stays good after a pass is cut off.
        const NULL_MOVE = 1 << 2;
        /// Late quiet moves get a shallower search first.
        const REDUCTIONS = 1 << 3;
        /// Near the horizon, positions and moves far from the window are not searched.
        const FUTILITY = 1 << 4;
        /// The transposition tables.
        const HASH = 1 << 5;
        /// Repetition, the fifty-move rule, and the endings of chess that are seldom won.
        const DRAWS = 1 << 6;
        /// Near the horizon, a piece does not land on a guarded square for less than it is worth.
        const SKIP_HOPELESS = 1 << 7;
    }
}

impl Features {
    /// Every move is searched to the full depth, so a mate is neither missed nor invented.
    pub const NONE: Self = Self::empty();
    /// The strongest play.
    pub const ALL: Self = Self::all();

    /// Each single feature, with a name for command lines and tables.
    pub const NAMED: [(&'static str, Self); 8] = [
        ("killers", Self::KILLERS),
        ("check-extension", Self::CHECK_EXTENSION),
        ("null-move", Self::NULL_MOVE),
        ("reductions", Self::REDUCTIONS),
        ("futility", Self::FUTILITY),
        ("hash", Self::HASH),
        ("draws", Self::DRAWS),
        ("skip-hopeless", Self::SKIP_HOPELESS),
    ];

    /// These features less `others`.
    pub const fn without(self, others: Self) -> Self {
        self.difference(others)
    }

    /// Those of these features that cannot mislead a search of `position`.
    pub fn sound_in(self, position: &Position) -> Self {
        // A core knows that a side is in danger only by check. Without that, pruning on the static
        // evaluation overlooks a threat to the crown or a run for the far rank.
        let sound = match position.game().win() {
            Win::Checkmate => self,
            Win::Crown => self.without(Self::FUTILITY),
            // In a race or a hunt it is often a loss to have to move, so a pass proves nothing.
            _ => self.without(Self::FUTILITY).without(Self::NULL_MOVE),
        };
        match position.yellow() {
            0 => sound,
            // A key does not say which squares are yellow.
            _ => sound.without(Self::HASH),
        }
    }
}
