//! Damaged frames, repeats, resets and a change of host.

use cellchess_protocol::wire::frame::write_frame;
use cellchess_protocol::wire::{Command, NO_SESSION, Order};
use cellchess_sim::{bench::Simulator, on_both_simulators};

use super::echo_core::{ENDLESS, report_of};
use super::job;
use super::rig::{Rig, SESSION};

on_both_simulators!(
    only_the_next_order_counts,
    a_damaged_frame_does_nothing_but_count,
    reports_are_sent_again_on_request,
    a_new_host_hears_nothing_of_the_last,
    a_reset_ends_the_session_and_its_jobs,
);

fn only_the_next_order_counts(simulator: Simulator) {
    let mut rig = Rig::linked(simulator);
    for number in [0, 0, 2, 1, 0, 1, 2] {
        rig.send(Command::Order {
            number,
            order: job(number, &[1, number]),
        });
    }
    let expected = [0, 1, 2].map(|number| (number, number, report_of(&[1, number], false)));
    assert_eq!(rig.finish(), expected);
}

fn a_damaged_frame_does_nothing_but_count(simulator: Simulator) {
    let mut rig = Rig::linked(simulator);
    let frame = rig.frame(Command::Order {
        number: 0,
        order: job(4, &[1, 0x7e, 3]),
    });
    let mut faults = vec![
        b"AT+GCAP\r".to_vec(),
        vec![0x7e, 1, 0x7e, 2, 0x7d],
        vec![0xff; 300],
    ];
    for place in 1..frame.len() - 1 {
        let (before, after) = frame.split_at(place);
        faults.push(before.to_vec());
        faults.push([before, &after[1..]].concat());
        faults.push([before, &[after[0] ^ 1 << (place % 8)], &after[1..]].concat());
        faults.push([before, &[0x55], after].concat());
    }
    for intact_but_senseless in [&b"J\0\0\0\0"[..], b"?\0\0\0\0\0"] {
        faults.push(Vec::new());
        write_frame(&[intact_but_senseless], faults.last_mut().unwrap());
    }

    let mut damaged = 0;
    for fault in faults.iter().filter(|fault| fault.len() > 1) {
        rig.send_bytes(fault);
        let status = rig.ask(Command::Poll);
        assert_eq!(status.orders, 0, "{fault:x?} was accepted");
        assert_ne!(status.damaged, damaged, "{fault:x?} went unnoticed");
        damaged = status.damaged;
    }
    rig.send_bytes(&frame);
    assert_eq!(rig.finish(), [(0, 4, report_of(&[1, 0x7e, 3], false))]);
}

fn reports_are_sent_again_on_request(simulator: Simulator) {
    let mut rig = Rig::linked(simulator);
    (0..5).for_each(|tag| rig.order(job(tag, &[3, tag])));
    let reports = rig.finish();
    rig.send(Command::Resend { from: 2 });
    assert_eq!(rig.finish(), reports[2..]);
    assert_eq!(
        rig.cores.iter().map(|core| core.jobs.len()).sum::<usize>(),
        5
    );
}

/// Leaves jobs running, reporting, loading and queued, in another mix for each `moment`.
fn start_a_muddle(rig: &mut Rig, moment: usize) {
    rig.order(job(0, &[ENDLESS]));
    rig.order(job(1, &[2; 30]));
    rig.order(job(2, &[ENDLESS; 60]));
    rig.order(job(3, &[ENDLESS]));
    rig.order(Order::Table {
        address: 0,
        words: vec![1, 2],
    });
    rig.order(job(4, &[ENDLESS]));
    (0..moment).for_each(|_| rig.cycle());
}

fn assert_ready_for_work(rig: &mut Rig) {
    let status = rig.hello(SESSION + 1);
    assert_eq!(
        (status.session, status.orders, status.reports),
        (SESSION + 1, 0, 0)
    );
    assert!(!rig.bench.is_high("searching"));
    rig.replies.clear();
    rig.order(job(0, &[5]));
    assert_eq!(rig.finish(), [(0, 0, report_of(&[5], false))]);
}

fn a_new_host_hears_nothing_of_the_last(simulator: Simulator) {
    let mut rig = Rig::linked(simulator);
    for moment in (150..330).step_by(7) {
        rig.hello(SESSION);
        start_a_muddle(&mut rig, moment);
        rig.send_bytes(b"\x7eJ half a frame \x7d");
        assert_ready_for_work(&mut rig);
    }
}

fn a_reset_ends_the_session_and_its_jobs(simulator: Simulator) {
    let mut rig = Rig::linked(simulator);
    let mut caught_loading = false;
    for moment in (0..300).step_by(11) {
        rig.hello(SESSION);
        start_a_muddle(&mut rig, moment);
        caught_loading |= rig.cores.iter().any(|core| core.is_loading());
        rig.reset();
        assert!(!rig.bench.is_high("linked"));
        assert_eq!(rig.ask(Command::Poll).session, NO_SESSION);
        assert!(!rig.bench.is_high("searching"));
        assert_ready_for_work(&mut rig);
    }
    assert!(caught_loading);
}
