//! The games that seeds give. Saved games name them by seed alone, so they may never change.

use std::collections::BTreeSet;
use std::sync::Arc;

use cellchess_rules::{Colour, Game, Piece, Position, Square, Win};

/// FNV-1a, since the standard hasher may change.
fn digest(text: impl Iterator<Item = String>) -> u64 {
    let bytes = text.flat_map(String::into_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

fn seeds() -> impl Iterator<Item = u64> {
    (0..60).chain(20_270_101..20_270_131).chain([u64::MAX])
}

#[test]
fn a_seed_gives_the_same_game_in_every_release() {
    assert_eq!(
        Game::gambit(20_270_101).rule_file(),
        r#"name = "Gambit 20270101: Wild March"
size = 8
start = "naarnnaa/1pppppp1/8/8/8/8/1PPPPPP1/AANNRAAN"
win = "crown"
sandwich = true

[pieces]
r = { name = "regent", moves = "W", royal = true }
a = { name = "archer", moves = "NfB", value = 492 }
n = { name = "nomad", moves = "N", value = 315 }
p = { name = "page", moves = "fWfcF", value = 98, promotes = "a" }
"#
    );
    let files = |game: fn(u64) -> Game| digest(seeds().map(|seed| game(seed).rule_file()));
    assert_eq!(
        [files(Game::gambit), files(Game::simplified)],
        [0x34eb_5970_5d23_e0fa, 0x4c33_a2d4_8799_cebb]
    );
}

#[test]
fn inventions_vary_and_look_the_same_after_a_half_turn() {
    let (mut shapes, mut kinds) = (BTreeSet::new(), BTreeSet::new());
    let (mut with_holes, mut with_sandwich) = (0, 0);
    for seed in seeds() {
        let game = Arc::new(Game::gambit(seed));
        let (start, edge) = (Position::start(&game), game.size() - 1);
        for square in Square::each(game.squares()) {
            let opposite = Square::new(edge - square.file(), edge - square.rank());
            let turned = |piece: Piece| Piece {
                colour: !piece.colour,
                ..piece
            };
            assert_eq!(start.piece_at(square).map(turned), start.piece_at(opposite));
            assert_ne!(game.squares() & opposite.bit(), 0);
        }
        assert!(
            game.kinds()
                .all(|kind| start.pieces(Colour::White, kind) != 0)
        );
        assert_ne!(game.win(), Win::Checkmate);
        assert!(!wins_within(&start, 2), "{game:?}");
        shapes.insert((game.size(), game.win().name()));
        kinds.insert(game.kinds().count());
        with_holes += u32::from(game.holes() != 0);
        with_sandwich += u32::from(game.sandwich());
    }
    assert_eq!((shapes.len(), kinds), (9, [3, 4].into()));
    assert!((15..70).contains(&with_holes) && (10..45).contains(&with_sandwich));
}

#[test]
fn simplified_has_twelve_layouts_and_no_quick_win() {
    let mut layouts = BTreeSet::new();
    for seed in seeds() {
        let start = Position::start(&Arc::new(Game::simplified(seed)));
        assert!(!wins_within(&start, 2), "{start:?}");
        layouts.insert((start.occupied(), start.royals(Colour::White)));
    }
    assert_eq!(layouts.len(), 12);
}

fn wins_within(position: &Position, moves: u8) -> bool {
    let replies_lose = |next: Position| {
        let mut replies = next.legal_moves().into_iter();
        replies.all(|reply| wins_within(&next.after(reply), moves - 1))
    };
    moves > 0 && (position.legal_moves().into_iter()).any(|mv| replies_lose(position.after(mv)))
}
