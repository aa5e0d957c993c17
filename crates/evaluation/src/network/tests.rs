use std::sync::Arc;

use cellchess_protocol::Evaluator;
use cellchess_rules::{Game, Position};

use super::{Network, NetworkError};
use crate::Scorer;

fn built_in(evaluator: Evaluator) -> Arc<Network> {
    Network::built_in(&Game::chess(), evaluator).unwrap()
}

fn chess(fen: &str) -> Position {
    Position::from_fen(&Game::chess().into(), fen).unwrap()
}

#[test]
fn each_width_has_a_network_for_chess_that_reads_back() {
    for evaluator in [
        Evaluator::Network32,
        Evaluator::Network64,
        Evaluator::Wide(64),
        Evaluator::WIDE,
    ] {
        let network = built_in(evaluator);
        assert_eq!(network.evaluator(), evaluator);
        assert!(network.wide().teacher.starts_with("Stockfish"));
        assert_eq!(Network::from_bytes(&network.to_bytes()).unwrap(), *network);
    }
    assert!(Network::built_in(&Game::chess960(7), Evaluator::NETWORK).is_some());
    assert!(Network::built_in(&Game::chess(), Evaluator::Terms).is_none());
    assert!(Network::built_in(&Game::simplified(1), Evaluator::NETWORK).is_none());
}

#[test]
fn a_file_of_either_version_that_is_cut_or_damaged_anywhere_is_refused() {
    for evaluator in [Evaluator::Network32, Evaluator::Wide(64)] {
        refuses_any_damage(built_in(evaluator).to_bytes());
    }
}

fn refuses_any_damage(bytes: Vec<u8>) {
    let mut random = fastrand::Rng::with_seed(1);
    let ends = (1..40).chain(bytes.len() - 8..bytes.len());
    for place in ends.chain((0..100).map(|_| fastrand::Rng::usize(&mut random, 1..bytes.len()))) {
        assert!(matches!(
            Network::from_bytes(&bytes[..place]),
            Err(NetworkError::Cut)
        ));
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        assert!(Network::from_bytes(&damaged).is_err(), "{place}");
    }
    let refusal = |bytes: &[u8]| Network::from_bytes(bytes).unwrap_err().to_string();
    assert!(refusal(b"").contains("not a cellchess network"));
    assert!(refusal(b"CELLNET\0\x03\0").contains("version 3"));
    assert!(refusal(&[&bytes[..], b"\r\n"].concat()).contains("after its end"));
}

#[test]
fn a_value_that_no_core_can_hold_is_refused_despite_its_checksum() {
    for value in [i16::MIN, 1982, 3] {
        let mut network = Network::clone(&built_in(Evaluator::Network32));
        network.parameters.as_mut().unwrap().linear[70] = value;
        assert!(matches!(
            Network::from_bytes(&network.to_bytes()),
            Err(NetworkError::Damaged(_))
        ));
    }
    let mut wide = built_in(Evaluator::Wide(64)).wide().clone();
    wide.weights.rows[70] = 32;
    let bytes = Network::trained(Game::chess(), wide).to_bytes();
    assert!(matches!(
        Network::from_bytes(&bytes),
        Err(NetworkError::Damaged(_))
    ));
}

#[test]
fn a_network_of_version_1_scores_nearly_the_same_on_the_second_core() {
    let gambit = Network::from_bytes(include_bytes!(
        "../../../../tests/released/d9a4816/gambit-7.cellnet"
    ));
    let chess = [Evaluator::Network32, Evaluator::Network64].map(built_in);
    for network in chess.into_iter().chain([gambit.unwrap().into()]) {
        let start = Position::start(&network.game.clone().into());
        let [old, new] = [network.evaluator(), network.wide_evaluator()]
            .map(|it| Scorer::new(it, Some(&network), &start));
        let (mut random, mut position, mut errors) =
            (fastrand::Rng::with_seed(9), start.clone(), Vec::new());
        for _ in 0..400 {
            let mv = random
                .choice(position.legal_moves())
                .filter(|_| position.move_number() < 30);
            position = mv.map_or(start.clone(), |mv| position.after(mv));
            let [old, new] = [&old, &new].map(|it| {
                let tempo = it.tempo() * i16::from(position.side_to_move().forward());
                it.break_down(&position).leaves.iter().sum::<i32>() + i32::from(tempo)
            });
            errors.push((old - new).abs());
        }
        errors.sort_unstable();
        assert!(
            errors[200] <= 10 && errors[380] <= 35,
            "{} {}",
            errors[200],
            errors[380]
        );
    }
}

#[test]
fn it_belongs_to_its_rules_whatever_their_name_and_start() {
    let parameters = built_in(Evaluator::Network32).parameters.clone().unwrap();
    let games = (0..20).map(Game::gambit).chain([Game::simplified(1)]);
    for game in games {
        let bytes = Network::new(game.clone(), parameters.clone()).to_bytes();
        let network = Network::from_bytes(&bytes).unwrap();
        network.check(&game, Evaluator::Network64).unwrap();
        let refusal = network.check(&Game::chess(), Evaluator::Network64);
        assert!(refusal.unwrap_err().to_string().contains(game.name()));
    }
    assert_eq!(
        Network::file_name(&Game::simplified(1)),
        Network::file_name(&Game::simplified(2))
    );
    // Users' networks are stored under these names.
    assert_eq!(Network::file_name(&Game::gambit(1)), "b963d9ce.cellnet");
}

#[test]
fn every_split_of_a_score_has_the_same_sum_and_mirroring_negates_it() {
    let position = chess("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/5Q1p/PPPBBPPP/R3K2R w KQkq -");
    let [narrow, wide] = [Evaluator::Network32, Evaluator::WIDE].map(built_in);
    let scorers = [
        (Evaluator::Terms, None),
        (Evaluator::Network64, None),
        (Evaluator::Network32, Some(&*narrow)),
        (Evaluator::Network64, Some(&*narrow)),
        (Evaluator::WIDE, Some(&*wide)),
    ];
    let scores = scorers.map(|(evaluator, network)| {
        let scorer = Scorer::new(evaluator, network, &position);
        let [split, mirrored] = [&position, &position.mirrored()].map(|it| scorer.break_down(it));
        let score: i32 = split.leaves.iter().sum();
        assert_eq!(split.cells.map(i32::from).iter().sum::<i32>(), score);
        assert_eq!(split.terms.iter().map(|it| it.1).sum::<i32>(), score);
        assert_eq!(mirrored.leaves.iter().sum::<i32>(), -score);
        assert!(
            (-700..-100).contains(&score),
            "White lacks a knight: {score}"
        );
        score
    });
    assert_eq!(scores[2], scores[3]);
}
