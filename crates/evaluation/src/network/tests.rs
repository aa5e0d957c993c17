use std::sync::Arc;

use cellchess_protocol::Evaluator;
use cellchess_rules::{Game, Position};

use super::file::{Fields, read_version_1};
use super::version_1::{Version1, relative_square};
use super::{Network, NetworkError, men_of};
use crate::Scorer;

const OLD_CHESS: &[u8] = include_bytes!("../../../../tests/released/d9a4816/chess-32.cellnet");
const OLD_GAMBIT: &[u8] = include_bytes!("../../../../tests/released/d9a4816/gambit-7.cellnet");

/// What lies between a file's header and its checksum.
fn body(file: &[u8]) -> &[u8] {
    &file[14..file.len() - 4]
}

fn built_in(evaluator: Evaluator) -> Arc<Network> {
    Network::built_in(&Game::chess(), evaluator).unwrap()
}

fn chess(fen: &str) -> Position {
    Position::from_fen(&Game::chess().into(), fen).unwrap()
}

#[test]
fn each_width_has_a_network_for_chess_that_reads_back() {
    for evaluator in [32, 64, 256].map(Evaluator::Network) {
        let network = built_in(evaluator);
        assert_eq!(network.evaluator(), evaluator);
        assert!(network.parameters().teacher.starts_with("Stockfish"));
        assert_eq!(Network::from_bytes(&network.to_bytes()).unwrap(), *network);
    }
    assert!(Network::built_in(&Game::chess960(7), Evaluator::NETWORK).is_some());
    assert!(Network::built_in(&Game::chess(), Evaluator::Terms).is_none());
    assert!(Network::built_in(&Game::simplified(1), Evaluator::NETWORK).is_none());
}

#[test]
fn a_file_of_either_version_that_is_cut_or_damaged_anywhere_is_refused() {
    refuses_any_damage(OLD_CHESS.to_vec());
    refuses_any_damage(built_in(Evaluator::Network(32)).to_bytes());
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
        let mut body = body(OLD_CHESS).to_vec();
        let last_linear = body.len() - 384 * 2 * 32 - 2;
        body[last_linear..][..2].copy_from_slice(&value.to_le_bytes());
        assert!(matches!(
            read_version_1(Fields(&body)),
            Err(NetworkError::Damaged(_))
        ));
    }
    let mut wide = built_in(Evaluator::Network(64)).parameters().clone();
    wide.weights.rows[70] = 32;
    let bytes = Network::trained(Game::chess(), wide).to_bytes();
    assert!(matches!(
        Network::from_bytes(&bytes),
        Err(NetworkError::Damaged(_))
    ));
}

/// For White, by the arithmetic of release d9a4816.
fn old_score(old: &Version1, position: &Position) -> i32 {
    let far_rank = position.game().size() - 1;
    let men = Vec::from_iter(men_of(position).into_iter().map(|(code, square)| {
        let is_black = code >= 8;
        (
            usize::from(code % 8 - 1),
            relative_square(square, is_black, far_rank),
            is_black,
        )
    }));
    let sign = |is_black| if is_black { -1 } else { 1 };
    let mut score = i32::from(old.tempo) * i32::from(position.side_to_move().forward());
    for &(kind, square, is_black) in &men {
        score += sign(is_black) * i32::from(old.linear[64 * kind + usize::from(square)]);
    }
    for (neuron, side) in (0..old.neurons).flat_map(|it| [(it, false), (it, true)]) {
        let weights = men
            .iter()
            .map(|it| old.weight(it.0, it.1, it.2 != side, neuron));
        score += sign(side) * sign(neuron % 2 == 1) * weights.map(i32::from).sum::<i32>().max(0);
    }
    score
}

#[test]
fn a_network_of_version_1_scores_nearly_as_it_did() {
    for file in [OLD_CHESS, OLD_GAMBIT] {
        let (game, old) = read_version_1(Fields(body(file))).unwrap();
        let (game, new) = (Arc::new(game), Network::from_bytes(file).unwrap());
        let start = Position::start(&game);
        if file == OLD_GAMBIT {
            // That release's own answer, which leaves the tempo out.
            let known = Position::from_fen(&game, "1aqaaa/mmm1mm/3*2/2*3/MMMMMM/AAAQA1 w");
            assert_eq!(old_score(&old, &known.unwrap()) - i32::from(old.tempo), 83);
        }
        let (mut random, mut position, mut errors) =
            (fastrand::Rng::with_seed(9), start.clone(), Vec::new());
        for _ in 0..400 {
            let mv = random
                .choice(position.legal_moves())
                .filter(|_| position.move_number() < 30);
            position = mv.map_or(start.clone(), |mv| position.after(mv));
            let new = new
                .parameters
                .score(&men_of(&position), position.side_to_move());
            errors.push((old_score(&old, &position) - new).abs());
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
    let parameters = built_in(Evaluator::Network(32)).parameters.clone();
    let games = (0..20).map(Game::gambit).chain([Game::simplified(1)]);
    for game in games {
        let mut parameters = parameters.clone();
        parameters.weights.shape.size = game.size();
        let bytes = Network::trained(game.clone(), parameters).to_bytes();
        let network = Network::from_bytes(&bytes).unwrap();
        network.check(&game, Evaluator::Network(64)).unwrap();
        let refusal = network.check(&Game::chess(), Evaluator::Network(64));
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
    let [narrow, wide] = [Evaluator::Network(32), Evaluator::NETWORK].map(built_in);
    let scorers = [
        (Evaluator::Terms, None),
        (Evaluator::Network(64), None),
        (Evaluator::Network(32), Some(&*narrow)),
        (Evaluator::Network(64), Some(&*narrow)),
        (Evaluator::NETWORK, Some(&*wide)),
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
