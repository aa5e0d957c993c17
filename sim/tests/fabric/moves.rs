//! The array's moves, against a naive scan, cozy-chess and published counts.

use cellchess_protocol::job::Job;
use cellchess_rules::{Game, Move, Position, naive};
use cellchess_sim::bench::Simulator;
use cellchess_sim::on_both_simulators;

use crate::positions::{
    KIWIPETE, changed_chess, chess, other_games, positions, random_game, scaled,
};
use crate::rig::Rig;

on_both_simulators!(
    perft_gives_the_published_counts,
    random_games_have_the_moves_of_two_oracles,
    other_games_have_the_moves_of_the_naive_scan,
    changed_chess_keeps_its_special_moves,
    the_dearest_victim_is_taken_first_by_the_cheapest_attacker,
);

pub fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn perft_gives_the_published_counts(simulator: Simulator) {
    let mut rig = Rig::new(simulator);
    for (fen, counts) in [
        (KIWIPETE, [48, 97_862]),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", [14, 2_812]),
        (
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
            [6, 9_467],
        ),
        ("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - -", [24, 9_483]),
    ] {
        let (depth, count) = scaled(simulator, (1, counts[0]), (3, counts[1]));
        let position = chess(fen);
        rig.learn(&position);
        assert_eq!(
            rig.run(&position, &Job::perft(&position, depth)).leaves,
            count,
            "{fen}"
        );
    }
}

fn cozy_moves(position: &Position) -> Vec<String> {
    let fen = position.fen();
    let rights = fen.split(' ').nth(2).unwrap();
    let rooks = cellchess_rules::Colour::ALL.into_iter().flat_map(|colour| {
        let letter = move |rook: cellchess_rules::Square| {
            ([b'A', b'a'][colour.index()] + rook.file()) as char
        };
        cellchess_rules::Wing::ALL.map(|wing| position.castling_rook(colour, wing).map(letter))
    });
    let mut fields = Vec::from_iter(fen.split(' '));
    let shredder = String::from_iter(rooks.flatten());
    fields[2] = if rights == "-" { "-" } else { &shredder };
    fields[4] = "0";
    let mut moves = Vec::new();
    let board = cozy_chess::Board::from_fen(&fields.join(" "), true).unwrap();
    board.generate_moves(|some| {
        moves.extend(some.into_iter().map(|mv| mv.to_string()));
        false
    });
    sorted(moves)
}

fn as_cozy_writes(position: &Position, mv: Move) -> String {
    let promotion = mv
        .promotion()
        .map(|kind| position.game().piece(kind).letter());
    format!("{}{}{}", mv.from(), mv.to(), String::from_iter(promotion))
}

fn random_games_have_the_moves_of_two_oracles(simulator: Simulator) {
    let (mut rig, mut random) = (Rig::new(simulator), fastrand::Rng::with_seed(1));
    let (games, every) = scaled(simulator, (2, 40), (12, 1));
    for number in 0..games {
        let game = if number % 2 == 0 {
            Game::chess()
        } else {
            Game::chess960(random.u64(..))
        };
        let history = random_game(game, 160, &mut random);
        rig.learn(history.start());
        for position in positions(&history).step_by(every) {
            let moves = sorted(rig.moves(position));
            assert_eq!(moves, sorted(naive::legal_moves(position)), "{position:?}");
            let texts = moves.iter().map(|&mv| as_cozy_writes(position, mv));
            assert_eq!(
                sorted(texts.collect()),
                cozy_moves(position),
                "{position:?}"
            );
        }
    }
}

pub fn count(position: &Position, depth: u8) -> u32 {
    let moves = naive::legal_moves(position).into_iter();
    moves
        .map(|mv| {
            if depth == 1 {
                1
            } else {
                count(&position.after(mv), depth - 1)
            }
        })
        .sum()
}

fn other_games_have_the_moves_of_the_naive_scan(simulator: Simulator) {
    let (mut rig, mut random) = (Rig::new(simulator), fastrand::Rng::with_seed(2));
    for (number, game) in other_games().into_iter().enumerate() {
        let history = random_game(game, scaled(simulator, 12, 120), &mut random);
        rig.learn(history.start());
        for (ply, position) in positions(&history)
            .enumerate()
            .skip(scaled(simulator, 12, 0))
        {
            // Games 2 and 3 are won by taking the crown, as is the one with yellow squares.
            let yellow = random.u64(..) & random.u64(..) & position.game().squares();
            let position = match number / 2 == 1 && ply % 2 == 0 {
                true => &position.clone().with_yellow(yellow),
                false => position,
            };
            let expected = sorted(naive::legal_moves(position));
            assert_eq!(
                sorted(rig.moves(position)),
                expected,
                "game {number}: {position:?}"
            );
            if simulator == Simulator::Verilator && ply % 8 == 0 {
                let leaves = rig.run(position, &Job::perft(position, 2)).leaves;
                assert_eq!(leaves, count(position, 2), "game {number}: {position:?}");
            }
        }
    }
}

fn changed_chess_keeps_its_special_moves(simulator: Simulator) {
    let mut rig = Rig::new(simulator);
    let (games, depth) = scaled(simulator, (1, 1), (usize::MAX, 3));
    for position in changed_chess().iter().take(games) {
        rig.learn(position);
        let leaves = rig.run(position, &Job::perft(position, depth)).leaves;
        assert_eq!(leaves, count(position, depth), "{:?}", position.game());
    }
}

fn the_dearest_victim_is_taken_first_by_the_cheapest_attacker(simulator: Simulator) {
    let mut rig = Rig::new(simulator);
    for (fen, first) in [
        (
            "k7/8/2r5/3q4/1N2P3/8/8/K2R4 w - -",
            &["exd5", "Nxd5", "Rxd5", "Nxc6"][..],
        ),
        ("k7/8/7n/3pP3/8/8/3Q4/K7 w - d6", &["Qxh6", "exd6", "Qxd5+"]),
        (
            "k5r1/7P/8/8/8/8/8/K7 w - -",
            &["hxg8=Q+", "hxg8=R+", "hxg8=B", "hxg8=N"],
        ),
    ] {
        let position = chess(fen);
        rig.learn(&position);
        let moves = rig.moves(&position).into_iter().map(|mv| position.san(mv));
        assert_eq!(Vec::from_iter(moves.take(first.len())), first);
    }
}
