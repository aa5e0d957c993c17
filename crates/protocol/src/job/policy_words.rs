//! A [`Policy`] as the tables that a core looks its numbers up in.

use super::layout::{
    ASPIRATION_ADDRESS, CIRCUMSTANCE_TABLE, DEPTH_TABLE, Field, HISTORY_MALUS_ADDRESS, MARGIN_BITS,
    MAX_DEPTH, REDUCTION_BIAS, TEMPO_ADDRESS, TRIED_TABLE, depth_word,
};
use crate::policy::{Margins, Policy};

/// All but the two depths that only a host can choose, since it knows the memory and the cores.
pub(super) fn policy_words(policy: &Policy, margins: &Margins) -> Vec<(u16, u16)> {
    let mut words = vec![
        (TEMPO_ADDRESS, margins.tempo),
        (ASPIRATION_ADDRESS, policy.aspiration as u16),
        (HISTORY_MALUS_ADDRESS, policy.history_malus as u16),
    ];
    let by_depth = (0..=MAX_DEPTH).flat_map(|depth| depth_words(policy, margins, depth));
    words.extend((DEPTH_TABLE..).zip(by_depth));
    let by_tried = (0..32).map(|tried| policy.reduction_after(tried).map_or(0, term));
    words.extend((TRIED_TABLE..).zip(by_tried));
    words.extend((CIRCUMSTANCE_TABLE..).zip((0..8).map(|flags| circumstance_word(policy, flags))));
    words
}

/// In the order of [`depth_word`].
fn depth_words(policy: &Policy, margins: &Margins, depth: u8) -> [u16; 4] {
    let margin = |margin: Option<u16>| {
        let margin = margin.filter(|margin| margin >> MARGIN_BITS == 0);
        margin.map_or(0, |it| {
            word([(depth_word::MARGIN, it), (depth_word::APPLIES, 1)])
        })
    };
    let or_off = |number: Option<u8>| number.unwrap_or(0).into();
    let extends = i16::from(depth) <= policy.extension_depth;
    let bonus = (policy.history_bonus * i16::from(depth)).min(255);
    [
        margin(policy.reverse_futility(margins, depth)),
        margin(policy.futility(margins, depth)),
        word([
            (depth_word::LATE_MOVES, or_off(policy.late_moves(depth))),
            (
                depth_word::NULL_MOVE_REDUCTION,
                or_off(policy.null_move_reduction(depth)),
            ),
            (depth_word::EXTENDS, extends.into()),
        ]),
        word([
            (depth_word::REDUCTION, term(policy.reduction_at(depth))),
            (depth_word::HISTORY_BONUS, bonus as u16),
        ]),
    ]
}

fn circumstance_word(policy: &Policy, flags: i16) -> u16 {
    let sum = (flags & 1) * policy.reduction_on_pv
        + (flags >> 1 & 1) * policy.reduction_at_cut_node
        + (flags >> 2) * policy.reduction_if_guarded;
    term(sum) | term(sum + policy.reduction_if_fleeing) << 8
}

fn term(sixteenths: i16) -> u16 {
    (sixteenths + REDUCTION_BIAS).clamp(0, 255) as u16
}

fn word<const N: usize>(fields: [(Field, u16); N]) -> u16 {
    let set = |word, (field, value): (Field, u16)| field.set(word, value.into());
    fields.into_iter().fold(0, set) as u16
}
