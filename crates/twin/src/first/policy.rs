//! The search's numbers, read out of a core's tables.

use std::array::from_fn;

use cellchess_protocol::job::layout::{
    ASPIRATION_ADDRESS, CIRCUMSTANCE_TABLE, DEFER_DEPTH_ADDRESS, DEPTH_TABLE, Field,
    HISTORY_MALUS_ADDRESS, MARGIN_BITS, SHARED_DEPTH_ADDRESS, TEMPO_ADDRESS, TRIED_TABLE,
    depth_word,
};

/// Those for one depth.
#[derive(Clone, Copy, Default)]
pub(super) struct DepthRow {
    pub reverse_futility: Margin,
    pub futility: Margin,
    pub late_moves: u8,
    pub null_move_reduction: u8,
    pub extends: bool,
    pub reduction: u8,
    pub history_bonus: u8,
    pub shares: bool,
    pub defers: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Margin {
    pub size: i32,
    pub applies: bool,
}

#[derive(Default)]
pub(super) struct PolicyTables {
    pub tempo: i32,
    pub aspiration: i32,
    pub history_malus: u8,
    pub by_tried: [u8; 32],
    pub by_circumstance: [[u8; 2]; 8],
    by_depth: [DepthRow; 32],
}

impl PolicyTables {
    pub fn read(word: impl Fn(u16) -> u16) -> Self {
        let row = |depth: u16| {
            let get =
                |part: u16, field: Field| field.get(word(DEPTH_TABLE + 4 * depth + part).into());
            let margin = |part| Margin {
                size: get(part, depth_word::MARGIN) as i32,
                applies: get(part, depth_word::APPLIES) == 1,
            };
            let is_from = |address| (1..=depth).contains(&(word(address) % 32));
            DepthRow {
                reverse_futility: margin(depth_word::REVERSE_FUTILITY),
                futility: margin(depth_word::FUTILITY),
                late_moves: get(depth_word::MOVES, depth_word::LATE_MOVES) as u8,
                null_move_reduction: get(depth_word::MOVES, depth_word::NULL_MOVE_REDUCTION) as u8,
                extends: get(depth_word::MOVES, depth_word::EXTENDS) == 1,
                reduction: get(depth_word::QUIET_MOVES, depth_word::REDUCTION) as u8,
                history_bonus: get(depth_word::QUIET_MOVES, depth_word::HISTORY_BONUS) as u8,
                shares: is_from(SHARED_DEPTH_ADDRESS),
                defers: is_from(DEFER_DEPTH_ADDRESS),
            }
        };
        Self {
            tempo: (word(TEMPO_ADDRESS) % (1 << MARGIN_BITS)).into(),
            aspiration: (word(ASPIRATION_ADDRESS) % 256).into(),
            history_malus: word(HISTORY_MALUS_ADDRESS) as u8,
            by_tried: from_fn(|tried| word(TRIED_TABLE + tried as u16) as u8),
            by_circumstance: from_fn(|flags| word(CIRCUMSTANCE_TABLE + flags as u16).to_le_bytes()),
            by_depth: from_fn(|depth| row(depth as u16)),
        }
    }

    #[inline]
    pub fn at(&self, depth: u8) -> &DepthRow {
        &self.by_depth[usize::from(depth % 32)]
    }
}
