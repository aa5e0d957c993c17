//! The wire format: what is written reads back, and no bytes cause a panic.

use cellchess_protocol::job::Report;
use cellchess_protocol::wire::{
    Command, Identity, MAX_TABLE_WORDS, Order, Reply, Request, Status, TAGS, Unframer, VERSION,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Rich in flags and escapes.
fn bytes(most: usize) -> impl Strategy<Value = Vec<u8>> {
    vec(prop_oneof![any::<u8>(), 0x7d..=0x7e_u8], 0..most)
}

fn command() -> impl Strategy<Value = Command> {
    let order = prop_oneof![
        (0..TAGS as u8, bytes(90)).prop_map(|(tag, bytes)| Order::Job { tag, bytes }),
        (any::<u16>(), vec(any::<u16>(), 0..=MAX_TABLE_WORDS))
            .prop_map(|(address, words)| Order::Table { address, words }),
        (0..TAGS as u8).prop_map(|tag| Order::Abort { tag }),
    ];
    prop_oneof![
        any::<u16>().prop_map(|session| Command::Hello { session }),
        Just(Command::Poll),
        any::<u8>().prop_map(|from| Command::Resend { from }),
        (any::<u8>(), order).prop_map(|(number, order)| Command::Order { number, order }),
    ]
}

fn reply() -> impl Strategy<Value = Reply> {
    let fields = any::<([u16; 2], [u8; 4], bool, u64)>();
    let status = fields.prop_map(|(words, counts, is_twin, identity)| Status {
        session: words[0],
        stamp: words[1],
        orders: counts[0],
        reports: counts[1],
        damaged: counts[2],
        cores: counts[3] / 2,
        is_twin,
        identity: Identity::decode(identity),
    });
    prop_oneof![
        status.prop_map(Reply::Status),
        (1..=u8::MAX).prop_map(|step| Reply::OtherVersion(VERSION.wrapping_add(step))),
        (any::<[u8; 2]>(), bytes(145)).prop_map(|([number, tag], bytes)| Reply::Report {
            number,
            tag,
            bytes
        }),
    ]
}

fn last_frame(line: &[u8]) -> Vec<u8> {
    let mut unframer = Unframer::default();
    let frames = Vec::from_iter(line.iter().filter_map(|&byte| unframer.push(byte)));
    frames.last().unwrap().clone().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_request_reads_back_after_any_noise(mut line in bytes(40), stamp: u16, command in command()) {
        let request = Request { stamp, command };
        request.encode(&mut line);
        prop_assert_eq!(Request::decode(&last_frame(&line)), Ok(request));
    }

    #[test]
    fn a_reply_reads_back_after_any_noise(mut line in bytes(40), reply in reply()) {
        reply.encode(&mut line);
        prop_assert_eq!(Reply::decode(&last_frame(&line)), Ok(reply));
    }

    #[test]
    fn any_contents_are_refused_or_mean_one_thing(
        kind in proptest::sample::select(&b"HPNJTXSR?"[..]),
        second in prop_oneof![Just(VERSION), any::<u8>()],
        rest in prop_oneof![bytes(20), bytes(200)],
    ) {
        let (contents, mut line) = ([&[kind, second], &rest[..]].concat(), Vec::new());
        if let Ok(request) = Request::decode(&contents) {
            request.encode(&mut line);
            prop_assert_eq!(Request::decode(&last_frame(&line)), Ok(request));
        }
        if let Ok(reply) = Reply::decode(&contents) {
            reply.encode(&mut line);
            prop_assert_eq!(Reply::decode(&last_frame(&line)), Ok(reply));
        }
        if let Ok(report) = Report::decode(&rest) {
            prop_assert!(report.moves().len() <= 64);
            prop_assert_eq!(report.cells().is_some(), rest.len() == 128 + cellchess_protocol::job::layout::trailer::BYTES);
        }
    }
}
