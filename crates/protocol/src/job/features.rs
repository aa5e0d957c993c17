/// Which refinements of plain alpha-beta a search job may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features(u8);

bitflags::bitflags! {
    impl Features: u8 {
        /// The killer and the histories, by which moves are ordered and reduced.
        const KILLERS = 1;
        /// A singular move is searched deeper.
        const CHECK_EXTENSION = 1 << 1;
        /// A position that stays good after a pass is cut off.
        const NULL_MOVE = 1 << 2;
        /// Late quiet moves get a shallower search first.
        const REDUCTIONS = 1 << 3;
        /// Near the horizon, positions and moves far from the window are not searched.
        const FUTILITY = 1 << 4;
        /// The transposition table.
        const HASH = 1 << 5;
        /// Repetition, the fifty-move rule, drawish endings, and the corrections of the evaluation.
        const DRAWS = 1 << 6;
        /// Moves that lose an exchange are put off, or pruned.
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
}
