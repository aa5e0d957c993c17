//! The computer builds, uses and destroys buildings, and fears the enemy's.

use serde_json::Value;

use super::{json, texts};

fn ask(command: &str, fen: &str) -> Value {
    let game = ["--game".into(), "simplified".into()];
    json(&format!("{command} --file -"), &game, fen).remove(0)
}

fn best(fen: &str) -> String {
    ask("search --depth 4", fen)["best"]
        .as_str()
        .unwrap()
        .into()
}

#[test]
fn it_spends_ore_that_would_go_to_waste() {
    let turn = best("4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w 20/0");
    assert!(turn.contains('@'), "{turn}");
}

#[test]
fn it_degrades_a_queen_in_range() {
    assert_eq!(
        best("4k3/8/1q6/8/8/7P/5PPK/8 w 0/0,Degrader@l4"),
        "degrade@b6"
    );
}

#[test]
fn it_destroys_a_house_that_is_about_to_yield() {
    assert_eq!(
        best("4k3/5ppp/8/8/P7/8/5PPP/6K1 w 0/0,house@l5:1"),
        "destroy@l5"
    );
}

#[test]
fn the_fabric_knows_that_taking_on_yellow_is_death() {
    let board = "6k1/5ppp/8/3p4/8/8/5PPP/3Q2K1";
    assert_eq!(best(&format!("{board} w -")), "d1d5");
    assert_ne!(best(&format!("{board} w 0/0,catapult@l6")), "d1d5");
    // Two plies down, where only the cores look, the knight's fork lands on yellow.
    let fork = "2q3k1/5ppp/8/3N4/8/8/5PPP/6K1";
    let score = |town| {
        ask("search --depth 4", &format!("{fork} w {town}"))["score"]
            .as_i64()
            .unwrap()
    };
    assert!(score("0/0") > score("0/0,crossbow@c9") + 200);
}

#[test]
fn it_sets_a_mine_off_beside_the_enemy_king_and_flees_one_beside_its_own() {
    let mate = ask("mate --within 1", "8/8/8/4k3/8/8/8/K2R4 w 0/0,Mine@d4");
    assert_eq!(texts(&mate["keys"]), ["d1d4"]);
    // The rook could take the knight, and the fabric alone would see no harm in that.
    let turn = best("7r/8/8/4k3/8/8/8/K2R3N b 0/0,Mine@d4");
    assert!(turn.starts_with("e5") || turn == "destroy@d4", "{turn}");
}

#[test]
fn a_side_that_may_pass_is_never_in_zugzwang() {
    // After Qb6 each of Black's moves loses the king, and a pass does not.
    let mate = ask("mate --within 2", "k7/8/8/1Q6/8/8/8/7K w 0/0");
    assert_eq!(mate["mate"], Value::Null, "{mate}");
}
