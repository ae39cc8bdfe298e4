//! Races between scripted searches.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::*;
use crate::meter::{Budget, unlimited};

const TERMS: Terms = Terms {
    crowded_bytes: usize::MAX,
    outlasts_memory: true,
    early_bounds: 0,
    trusted_for: NEVER,
    threads: 1,
    squeeze: 1,
};
const NEVER: u64 = u64::MAX;
const LONG: u64 = 30 * LONG_RACE;

/// A search that raises its bound whenever its work has doubled, from `first_bound` on.
#[derive(Clone, Copy)]
struct Script {
    first_bound: u64,
    ends_at: u64,
    ending: Result<&'static str, Reason>,
    /// Bytes held for every thousand units of work.
    appetite: usize,
}

/// It proves nothing beyond 1, and never ends.
const STUCK: Script = Script { first_bound: NEVER, ends_at: NEVER, ending: Ok(""), appetite: 0 };

fn wins(name: &'static str, first_bound: u64, ends_at: u64) -> Script {
    Script { first_bound, ends_at, ending: Ok(name), ..STUCK }
}

fn fails(reason: Reason, ends_at: u64) -> Script {
    Script { ends_at, ending: Err(reason), ..STUCK }
}

/// `spent` is kept up to date with its work.
fn watched(script: Script, spent: &AtomicU64) -> Lane<'_, &'static str> {
    let mut lane = lane(script);
    let mut search = std::mem::replace(&mut lane.search, Box::new(|_| Ok("")));
    lane.search = Box::new(move |meter| {
        let result = search(meter);
        spent.store(meter.work(), Relaxed);
        result
    });
    lane
}

fn lane<'a>(script: Script) -> Lane<'a, &'static str> {
    Lane::new(Box::new(move |meter| {
        while meter.work() < script.ends_at {
            meter.proved(
                1 + (meter.work() / script.first_bound).checked_ilog2().map_or(0, |n| n + 1),
            );
            meter.may_pause()?;
            meter.hold(script.appetite).and(meter.spend(1, 1000))?;
        }
        Ok(script.ending?)
    }))
}

/// The verdict, and the work of the whole race.
fn run(lanes: Vec<Lane<&'static str>>, terms: Terms) -> (Result<&'static str, Reason>, u64) {
    unlimited(|meter| Ok((race(lanes, terms, meter).map(|won| won.1), meter.work())))
}

fn contested(rank: u8, patience: u64, tail: f64) -> Share {
    Share::Contested { rank, patience, tail, pool: Share::POOL }
}

#[test]
fn the_lane_that_proves_bounds_cheapest_gets_four_fifths_wherever_it_starts() {
    for place in 0..9 {
        let mut lanes: Vec<_> = (0..8).map(|_| lane(wins("slow", 200_000, NEVER))).collect();
        lanes.insert(place, lane(wins("quick", 2000, LONG)));
        let (verdict, work) = run(lanes, TERMS);
        assert_eq!(verdict, Ok("quick"));
        assert!((LONG * 6 / 5..LONG * 7 / 5).contains(&work), "{place}: {work}");
    }
}

#[test]
fn a_lane_that_never_seems_to_get_anywhere_still_wins_in_bounded_time() {
    let mut lanes: Vec<_> = (0..8).map(|_| lane(wins("showy", 1000, NEVER))).collect();
    lanes.push(lane(wins("quiet", NEVER, 4_000_000)));
    let (verdict, work) = run(lanes, TERMS);
    assert!(verdict == Ok("quiet") && work < 230 * 4_000_000, "{work}");
}

#[test]
fn a_near_equal_does_not_take_the_lead() {
    let lanes = vec![lane(wins("first", 2200, LONG)), lane(wins("second", 2000, LONG))];
    assert_eq!(run(lanes, TERMS).0, Ok("first"));
}

#[test]
fn a_leader_with_its_work_ahead_gives_way_to_a_smaller_margin() {
    for (early_bounds, expected) in [(0, "first"), (u32::MAX, "second")] {
        let lanes = vec![lane(wins("first", 30_000, LONG)), lane(wins("second", 20_000, LONG))];
        assert_eq!(run(lanes, Terms { early_bounds, ..TERMS }).0, Ok(expected));
    }
}

#[test]
fn a_leader_that_labours_shares_with_a_lane_that_cannot_be_judged_yet() {
    for (first_bound, share) in [(NEVER, 0.25), (1000, 1.0)] {
        let spent = AtomicU64::new(0);
        let young = Lane { share: contested(0, NEVER, 1.0), ..watched(STUCK, &spent) };
        let leader =
            Lane { share: contested(1, 0, 1.0), ..lane(wins("leader", first_bound, LONG)) };
        assert!(run(vec![leader, young], TERMS).0.is_ok());
        assert!((spent.load(Relaxed) as f64 / LONG as f64 - share).abs() < 0.05, "{spent:?}");
    }
}

#[test]
fn in_a_long_race_a_follower_with_a_long_tail_gets_less() {
    let (steady, erratic) = (AtomicU64::new(0), AtomicU64::new(0));
    let ranked = |rank, tail, lane| Lane { share: contested(rank, 0, tail), ..lane };
    let lanes = vec![
        ranked(2, 1.0, lane(wins("leader", NEVER, LONG))),
        ranked(1, 100.0, watched(STUCK, &erratic)),
        ranked(0, 1.0, watched(STUCK, &steady)),
    ];
    assert_eq!(run(lanes, TERMS).0, Ok("leader"));
    assert!(steady.load(Relaxed) > 3 * erratic.load(Relaxed), "{steady:?} {erratic:?}");
}

#[test]
fn a_leader_that_outlasts_its_trust_gets_only_half() {
    let work = |trusted_for| {
        let leader = Lane { share: contested(1, 0, 1.0), ..lane(wins("leader", NEVER, LONG)) };
        run(vec![leader, lane(STUCK)], Terms { trusted_for, ..TERMS }).1 as f64 / LONG as f64
    };
    assert!(work(NEVER) < 1.3 && work(0) > 1.9);
}

#[test]
fn rank_comes_before_pace() {
    let ranked = Lane { share: contested(1, 0, 1.0), ..lane(wins("ranked", NEVER, LONG)) };
    assert_eq!(run(vec![lane(wins("quick", 1000, LONG)), ranked], TERMS).0, Ok("ranked"));
}

#[test]
fn a_long_tail_gives_way_but_only_once_a_patient_lane_can_be_judged() {
    let race_with = |patience, tail| {
        let first = Lane { share: contested(0, 0, tail), ..lane(STUCK) };
        let second =
            Lane { share: contested(0, patience, 1.0), ..lane(wins("second", NEVER, LONG)) };
        run(vec![first, second], TERMS).1 as f64 / LONG as f64
    };
    assert!(race_with(0, 1.0) > 1.3);
    assert!(race_with(0, 10.0) < 1.26);
    assert!(race_with(NEVER, 10.0) > 4.9);
}

#[test]
fn a_lane_waits_until_it_is_owed_its_set_up() {
    for (set_up, starts) in [(1_000_000, true), (LONG, false)] {
        let spent = AtomicU64::new(0);
        let lanes =
            vec![Lane { set_up, ..watched(STUCK, &spent) }, lane(wins("cheap", NEVER, LONG))];
        assert_eq!((run(lanes, TERMS).0, spent.load(Relaxed) > 0), (Ok("cheap"), starts));
    }
}

#[test]
fn a_fixed_share_is_kept_whatever_the_pace() {
    let spent = AtomicU64::new(0);
    let fixed =
        Lane { share: Share::Fixed(Share::POOL / 4), ..watched(wins("", 1000, NEVER), &spent) };
    assert_eq!(run(vec![fixed, lane(wins("contested", NEVER, LONG))], TERMS).0, Ok("contested"));
    assert!((LONG / 5..=LONG / 4).contains(&spent.load(Relaxed)), "{spent:?}");
}

#[test]
fn the_others_go_on_when_one_gives_up_and_the_most_telling_reason_is_kept() {
    let (needs, cap) = (Reason::Needs("luck"), Reason::LengthCap);
    let verdict = |scripts: &[Script]| run(scripts.iter().copied().map(lane).collect(), TERMS).0;
    assert_eq!(verdict(&[fails(Reason::Memory, 0), wins("last", NEVER, 90_000)]), Ok("last"));
    assert_eq!(verdict(&[fails(cap, 0), fails(needs, 90_000)]), Err(cap));
    assert_eq!(verdict(&[fails(Reason::Memory, 0), fails(cap, 90_000)]), Err(Reason::Memory));
    assert_eq!(verdict(&[fails(Reason::Time, 0), wins("late", NEVER, 90_000)]), Err(Reason::Time));
}

#[test]
fn a_lane_that_forgets_is_left_alone_only_if_the_terms_allow() {
    for (outlasts_memory, expected) in [(true, Ok("patient")), (false, Err(Reason::Memory))] {
        let hungry = Lane { allowance: 1000, ..lane(Script { appetite: 10, ..STUCK }) };
        let patient = Lane { forgets: true, ..lane(wins("patient", NEVER, LONG)) };
        assert_eq!(run(vec![hungry, patient], Terms { outlasts_memory, ..TERMS }).0, expected);
    }
}

#[test]
fn in_a_crowd_the_largest_follower_leaves_and_the_leader_stays() {
    let (large, small) = (AtomicU64::new(0), AtomicU64::new(0));
    let lanes = vec![
        lane(Script { appetite: 1, ..wins("leader", 1000, 40_000_000) }),
        watched(Script { appetite: 1, ..STUCK }, &small),
        watched(Script { appetite: 100, ..STUCK }, &large),
    ];
    assert_eq!(run(lanes, Terms { crowded_bytes: 100_000, ..TERMS }).0, Ok("leader"));
    let [large, small] = [large, small].map(AtomicU64::into_inner);
    assert!(large < 1_500_000 && small > 7_000_000, "{large} {small}");
}

#[test]
fn the_work_limit_is_on_the_whole_race() {
    let budget = Budget::new((None, None), None, None);
    let meter = &mut Meter::new(&budget, Some(1_000_000));
    assert_eq!(race(vec![lane(STUCK), lane(STUCK), lane(STUCK)], TERMS, meter), Err(Reason::Work));
    assert!((1_000_000..1_300_000).contains(&meter.work()), "{}", meter.work());
}

#[test]
fn threads_change_neither_the_winner_nor_the_work() {
    for leader_ends in (20..40).map(|millions| millions * 1_000_000) {
        let [one, three] = [1, 3].map(|threads| {
            let scripts = [
                wins("a", 1000, leader_ends),
                wins("b", NEVER, 7_000_000),
                wins("c", NEVER, 1_900_000),
            ];
            run(scripts.map(lane).into(), Terms { threads, ..TERMS })
        });
        assert_eq!(one, three);
    }
}
