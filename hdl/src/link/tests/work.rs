//! Jobs, aborts and tables on a clean line.

use cellchess_protocol::wire::{Command, NO_SESSION, Order, QUEUE_BYTES, TAGS};
use cellchess_sim::{bench::Simulator, on_both_simulators};

use super::echo_core::{ENDLESS, SLOW_ADDRESS, report_of};
use super::job;
use super::rig::{CORES, Rig, SESSION};
use crate::job::{MAX_JOB_BYTES, MAX_REPORT_BYTES};

on_both_simulators!(
    hello_is_answered_and_lights_the_led,
    every_queued_job_is_run_once,
    counts_wrap,
    an_abort_reaches_only_its_job,
    tables_wait_for_jobs_and_jobs_for_tables,
    a_full_queue_refuses_an_order_whole,
);

fn hello_is_answered_and_lights_the_led(simulator: Simulator) {
    let mut rig = Rig::unlinked(simulator);
    rig.order(job(0, &[1]));
    assert_eq!(rig.finish(), []);
    assert!(!rig.bench.is_high("linked"));

    let status = rig.hello(SESSION);
    assert_eq!((status.session, status.cores), (SESSION, CORES as u8));
    assert_eq!((status.orders, status.reports, status.damaged), (0, 0, 0));
    assert!(rig.bench.is_high("linked"));
    rig.hello(NO_SESSION);
    assert!(!rig.bench.is_high("linked"));
}

fn every_queued_job_is_run_once(simulator: Simulator) {
    let (mut rig, mut random) = (Rig::linked(simulator), fastrand::Rng::with_seed(2));
    let jobs: Vec<Vec<u8>> = (0..TAGS)
        .map(|tag| {
            let length = if tag == 7 {
                MAX_REPORT_BYTES
            } else {
                random.usize(1..MAX_JOB_BYTES)
            };
            // Bytes close to the flag and the escape.
            (0..length).map(|_| random.u8(0x5c..0x80)).collect()
        })
        .collect();
    for (tag, bytes) in (0..).zip(&jobs) {
        rig.order(job(tag, bytes));
    }

    let mut reports = rig.finish();
    assert!(reports.iter().map(|report| report.0).eq(0..TAGS as u8));
    reports.sort_by_key(|report| report.1);
    assert!(
        reports
            .into_iter()
            .map(|it| it.2)
            .eq(jobs.iter().map(|job| report_of(job, false)))
    );
    assert!(
        rig.cores.iter().all(|core| core.jobs.len() > 5),
        "a core was left idle"
    );
}

fn counts_wrap(simulator: Simulator) {
    let mut rig = Rig::linked(simulator);
    for round in 0..9 {
        (0..TAGS as u8).for_each(|tag| rig.order(job(tag, &[0, round, tag])));
        let reports = rig.finish();
        assert_eq!(reports.len(), TAGS);
        for (place, (number, tag, bytes)) in (0..).zip(reports) {
            assert_eq!(number, round.wrapping_mul(TAGS as u8) + place);
            assert_eq!(bytes, report_of(&[0, round, tag], false));
        }
    }
}

fn an_abort_reaches_only_its_job(simulator: Simulator) {
    let mut rig = Rig::linked(simulator);
    for tag in [31, 1, 2, 3] {
        rig.order(job(tag, &[ENDLESS, tag]));
    }
    // The job with tag 3 is still in the queue. The next with tag 31 must not inherit the mark.
    rig.order(Order::Abort { tag: 3 });
    rig.order(Order::Abort { tag: 31 });
    rig.run_until(|rig| (rig.cores[0].jobs.len() == 2).then_some(()));
    rig.order(job(31, &[20]));
    rig.run_until(|rig| (rig.ask(Command::Poll).reports == 3).then_some(()));
    rig.order(Order::Abort { tag: 2 });
    rig.order(Order::Abort { tag: 1 });

    let aborted = |number, tag| (number, tag, report_of(&[ENDLESS, tag], true));
    let finished = (2, 31, report_of(&[20], false));
    assert_eq!(
        rig.finish(),
        [
            aborted(0, 31),
            aborted(1, 3),
            finished,
            aborted(3, 2),
            aborted(4, 1)
        ]
    );
}

fn tables_wait_for_jobs_and_jobs_for_tables(simulator: Simulator) {
    let mut rig = Rig::linked(simulator);
    rig.order(job(0, &[60]));
    rig.order(Order::Table {
        address: 0xaff,
        words: vec![0x7e7d, 0xffff],
    });
    rig.order(Order::Table {
        address: SLOW_ADDRESS,
        words: vec![1],
    });
    rig.order(Order::Table {
        address: SLOW_ADDRESS,
        words: vec![2],
    });
    rig.order(job(1, &[0]));
    assert_eq!(rig.finish().len(), 2);

    let words = [
        (0xaff, 0x7e7d),
        (0xb00, 0xffff),
        (SLOW_ADDRESS, 1),
        (SLOW_ADDRESS, 2),
    ];
    for (core, jobs) in rig.cores.iter().zip([1, 0, 0]) {
        assert_eq!(
            core.writes,
            words.map(|(address, word)| (address, word, jobs))
        );
    }
}

fn a_full_queue_refuses_an_order_whole(simulator: Simulator) {
    let mut rig = Rig::linked(simulator);
    let table = |number: u8| Order::Table {
        address: 0,
        words: vec![number.into(); 100],
    };
    rig.order(job(0, &[ENDLESS]));
    (1..30).for_each(|number| rig.order(table(number)));
    rig.orders = rig.ask(Command::Poll).orders;
    let accepted = rig.orders - 1;
    assert_eq!(usize::from(accepted), QUEUE_BYTES / 203);

    rig.order(Order::Abort { tag: 0 });
    rig.finish();
    rig.order(table(accepted + 1));
    rig.finish();
    let expected = (1..=accepted + 1).flat_map(|number| [u16::from(number); 100]);
    assert!(rig.cores[0].writes.iter().map(|write| write.1).eq(expected));
}
