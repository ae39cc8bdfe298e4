//! The lab's own tools.

use std::sync::atomic::{AtomicBool, Ordering};

use strew::lab::{
    Case, ContestTest, Family, Hunt, cross_check, graded_pack, is_contest_legal, shrink,
};
use strew::{Algorithm, Problem};

#[test]
fn a_seed_always_gives_the_same_case() {
    assert_eq!(
        Family::Routes.generate(1).problem.to_string(),
        "ccaba ccb\nac b\nab a\nc b\nc cc\n"
    );
}

#[test]
fn every_generated_problem_reads_back() {
    for problem in
        Family::ALL.iter().flat_map(|family| (0..50).map(|seed| family.generate(seed).problem))
    {
        assert_eq!(problem.to_string().parse(), Ok(problem));
    }
}

#[test]
fn the_cross_check_rejects_a_false_claim() {
    let case = Case { planted: Some(1), ..Problem::new("aa", "bb", [("a", "b")]).into() };
    assert!(cross_check(&case).unwrap_err().0.contains("the generator has one of 1"));
}

#[test]
fn shrinking_leaves_only_what_matters() {
    let case =
        Case::from(Problem::new("xxaaayy", "xxbbbyy", [("x", "zz"), ("a", "b"), ("yy", "q")]));
    let small = shrink(&case, |case| strew::solve(&case.problem).unwrap().steps() >= Some(2));
    assert_eq!(small.problem.rules.len(), 1);
    assert!(small.problem.words().map(str::len).sum::<usize>() <= 6, "{small}");
}

#[test]
fn a_portable_test_does_not_depend_on_the_cap() {
    let long = "b".repeat(20);
    let problem = Problem::new("za", "zc", [("a", long.as_str()), (&long, "c")]);
    assert!(ContestTest::new(problem.clone(), true).is_none());
    assert_eq!(ContestTest::new(problem, false).unwrap().answer.steps(), Some(2));
}

#[test]
fn the_pack_is_legal_and_varied() {
    let pack = graded_pack(1);
    assert_eq!(pack.len(), 20);
    assert!(pack.iter().all(|test| is_contest_legal(&test.problem)));
    for answer in [None, Some(0), Some(1), Some(10)] {
        assert!(pack.iter().any(|test| test.answer.steps() == answer), "{answer:?}");
    }
}

#[test]
fn the_hunter_climbs() {
    let start = Problem::new("abab", "bbaa", [("a", "ab"), ("ba", "a")]);
    let first = strew::Solver::new(strew::Config {
        variant: Algorithm::Sweep.into(),
        ..Default::default()
    })
    .solve(&start);
    let (hunt, stop) = (Hunt::new(Algorithm::Sweep.into(), 1, vec![start]), AtomicBool::new(false));
    let climbed =
        || hunt.trophies().first().is_some_and(|best| best.stats.work > 20 * first.stats.work);
    std::thread::scope(|scope| {
        scope.spawn(|| hunt.run(&stop));
        while hunt.tried() < 5000 && !climbed() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        stop.store(true, Ordering::Relaxed);
    });
    assert!(climbed());
    assert!(hunt.trophies().iter().all(|trophy| is_contest_legal(&trophy.problem)));
}
