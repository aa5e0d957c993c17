//! The search on several cores, and with the hash table: what they gain, and how little they wait.

use std::time::Duration;

use super::{play_out, position, search, twin};
use crate::device::{Device, DeviceChoice};
use crate::engine::{BENCH_POSITIONS, Engine, Limits};

#[test]
fn the_cores_hardly_wait_for_the_link_and_end_in_time() {
    let (mut engine, position) = (twin(3), position(BENCH_POSITIONS[1]));
    let limits = Limits::default().board_time(Duration::from_millis(40));
    let analysis = search(&mut engine, &position, &[], limits);
    play_out(&position, analysis.pv());
    assert!(engine.busy_share(&analysis.cost) > 0.8, "{analysis:?}");
    assert!(
        (36.0..42.0).contains(&analysis.cost.board_ms()),
        "{analysis:?}"
    );

    // The alarm is off again.
    assert_eq!(
        search(&mut engine, &position, &[], Limits::default().depth(6)).depth,
        6
    );
}

#[test]
fn a_second_search_finds_the_first_one_s_work() {
    let (mut engine, position) = (twin(1), position(BENCH_POSITIONS[3]));
    let [first, second] =
        [(); 2].map(|()| search(&mut engine, &position, &[], Limits::default().depth(10)));
    assert!(
        4 * second.cost.nodes() < 3 * first.cost.nodes(),
        "{first:?} {second:?}"
    );
}

#[test]
fn a_mate_from_the_table_has_its_true_length_at_any_ply() {
    let mut engine = twin(1);
    let mut position = position("8/8/4k3/R7/8/8/8/1R5K w - -");
    let mut mates = Vec::new();
    while position.outcome().is_none() {
        let analysis = search(&mut engine, &position, &[], Limits::default().depth(14));
        assert!(analysis.lines[0].ends_in_mate(&position), "{analysis:?}");
        mates.push(analysis.pv().len());
        position = position.after(analysis.pv()[0]);
    }
    assert!(
        mates.is_sorted_by(|before, after| before > after),
        "{mates:?}"
    );
}

/// The twin's searches take turns in another order, so several cannot be held in lockstep.
#[test]
#[ignore = "needs Verilator"]
fn slow_three_cores_of_the_rtl_share_one_search() {
    let position = position(BENCH_POSITIONS[5]);
    let [alone, together] =
        [(DeviceChoice::Twin, 1), (DeviceChoice::Rtl, 3)].map(|(device, cores)| {
            let mut engine = Engine::new(Device::open(&device, cores).unwrap());
            search(&mut engine, &position, &[], Limits::default().depth(8))
        });
    play_out(&position, together.pv());
    let [alone_score, score] = [&alone, &together].map(|it| it.score().unwrap().get());
    assert!((score - alone_score).abs() < 40, "{alone:?} {together:?}");
    assert!(
        together.cost.nodes() < 2 * alone.cost.nodes(),
        "{alone:?} {together:?}"
    );
}

#[test]
fn a_search_on_threads_is_sound_and_the_next_still_repeats() {
    let (mut engine, position) = (twin(3), position(BENCH_POSITIONS[2]));
    let exactly = |engine: &mut Engine| {
        engine.new_game().unwrap();
        let analysis = search(engine, &position, &[], Limits::default().depth(9));
        (analysis.lines, analysis.cost.nodes())
    };
    let before = exactly(&mut engine);
    for lines in [1, 3] {
        let limits = Limits::default().movetime(Duration::from_millis(200));
        let analysis = search(&mut engine, &position, &[], limits.lines(lines));
        assert_eq!(analysis.lines.len(), lines);
        play_out(&position, analysis.pv());
    }
    assert_eq!(exactly(&mut engine), before);
}
