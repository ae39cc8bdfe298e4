//! The searches agree with the reference, with an outside library, and with each other.

use strew::lab::reference::{self, Opinion};
use strew::lab::{Case, Family, Tally, cross_check, shrink, workloads};
use strew::{Algorithm, Config, Outcome, Problem, Pruning, Solver};

use crate::{hard, peer};

fn solve(case: &Case, algorithm: Algorithm, work: u64, without: &[Pruning]) -> Outcome {
    let config = Config {
        variant: algorithm.into(),
        work_limit: Some(work),
        without: without.into(),
        ..case.config()
    };
    let outcome = Solver::new(config).solve(&case.problem);
    if let Some(derivation) = outcome.result.as_ref().ok().and_then(|answer| answer.derivation()) {
        let problem = if case.both_ways { case.problem.both_ways() } else { case.problem.clone() };
        assert!(derivation.replay(&problem).is_ok(), "{algorithm} on\n{case}");
    }
    outcome
}

fn steps(outcome: &Outcome) -> Option<Option<u32>> {
    outcome.result.as_ref().ok().map(|answer| answer.steps().map(|steps| steps as u32))
}

#[test]
fn every_family_passes_the_cross_check() {
    for &family in Family::ALL {
        let (mut tally, mut by_peer) = (Tally::default(), 0);
        for seed in 0..400 {
            let case = family.generate(seed);
            let report = cross_check(&case).unwrap_or_else(|disagreement| {
                let small = shrink(&case, |case| cross_check(case).is_err());
                panic!("{family} {seed}: {disagreement}\nshrunk to\n{small}")
            });
            if let (Some(ours), (Some(theirs), _)) = (report.answer, peer::solve(&case, 2000)) {
                assert_eq!(ours, theirs, "pathfinding differs on {family} {seed}\n{case}");
                by_peer += 1;
            }
            tally.add(report);
        }
        assert!(
            tally.skipped < 40 && by_peer > 100 && tally.answers.len() > 2,
            "{family} checks too little: {by_peer} by the peer, {tally}"
        );
    }
}

/// In a race the first orientation settles nearly every small case, and hides the others.
#[test]
fn the_sweep_is_right_in_each_orientation_alone() {
    let mut checked = 0;
    for case in (0..12_000).map(|seed| Family::EmptySides.generate(seed)) {
        let Opinion::Found { steps: expected @ 3.., .. } = reference::solve(&case, 3000) else {
            continue;
        };
        let (problem, inverse) = (&case.problem, case.problem.inverse());
        for problem in [problem.clone(), problem.mirror(), inverse.mirror(), inverse] {
            let case = Case { problem, ..case.clone() };
            for without in
                [&[Pruning::Orientations][..], &[Pruning::Orientations, Pruning::ViablePrefix]]
            {
                assert_eq!(
                    steps(&solve(&case, Algorithm::Sweep, u64::MAX, without)),
                    Some(Some(expected)),
                    "{case}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 5000, "{checked}");
}

fn with_unary_ends(mut case: Case) -> Case {
    let Problem { start, target, .. } = &mut case.problem;
    (*start, *target) = ("a".repeat(start.len() % 7 + 1), "a".repeat(target.len() % 9 + 1));
    Case { planted: None, ..case }
}

#[test]
fn the_anchor_loses_no_derivation_between_runs_of_one_letter() {
    let mut long = 0;
    for seed in 0..3000 {
        let sides = workloads::random_words(8, 2, 1, 3, seed);
        let spell = |side: &[u32]| {
            side.iter().map(|&symbol| ['a', 'b'][symbol as usize]).collect::<String>()
        };
        let rules = sides.chunks(2).map(|rule| (spell(&rule[0]), spell(&rule[1])));
        let [start, target] = [seed % 4, seed / 4 % 6].map(|len| "a".repeat(len as usize + 1));
        let case = Case {
            max_steps: Some(6),
            max_len: seed.is_multiple_of(5).then_some(6),
            both_ways: seed.is_multiple_of(7),
            ..Problem::new(start, target, rules).into()
        };
        let expected = match reference::solve(&case, 5000) {
            Opinion::Found { steps, .. } => Some(steps),
            Opinion::NoAnswer => None,
            Opinion::Unknown { .. } => continue,
        };
        let config = Config {
            variant: Algorithm::Automata.into(),
            squeeze: 1 << (seed % 3 * 9),
            ..case.config()
        };
        let solver = Solver::new(config);
        let (system, query) = solver.compile(&case.problem);
        let answer = solver.ask(&system, &query).result.unwrap();
        assert_eq!(answer.steps(), expected.map(|steps| steps as usize), "{case}");
        assert!(
            answer.derivation().is_none_or(|found| found.replay_with(&system, &query).is_ok()),
            "{case}"
        );
        long += usize::from(expected > Some(2));
    }
    assert!(long > 300, "{long}");
}

/// The cross-check's cases are mostly too small for the deeper rules to fire.
#[test]
fn each_pruning_rule_fires_and_changes_no_answer() {
    let cases =
        (0..700).map(|seed| [Family::Dense, Family::Planted][seed % 2].generate(seed as u64));
    let known: Vec<(Case, Option<u32>)> = (cases.clone())
        .chain(cases.step_by(10).map(with_unary_ends))
        .filter_map(|case| {
            let by_reference = match reference::solve(&case, 2000) {
                Opinion::Found { steps, .. } => Some(Some(steps)),
                Opinion::NoAnswer => Some(None),
                Opinion::Unknown { .. } => None,
            };
            let answer = by_reference
                .or_else(|| steps(&solve(&case, Algorithm::Bidirectional, 10_000_000, &[])))?;
            Some((case, answer))
        })
        .collect();
    for &pruning in Pruning::ALL {
        let mut fired = 0;
        for (case, answer) in &known {
            let [on, off] = [&[][..], &[pruning]]
                .map(|without| solve(case, pruning.affects(), 2_000_000, without));
            for found in [&on, &off].into_iter().filter_map(steps) {
                assert_eq!(found, *answer, "{pruning} on\n{case}");
            }
            fired += usize::from(on.result.is_ok() && on.stats.nodes != off.stats.nodes);
        }
        assert!(fired >= 10, "{pruning} fired on only {fired} cases");
    }
}

#[test]
fn the_hardest_known_instances_stay_within_the_judges_memory() {
    let cases = hard::cases();
    assert!(cases.len() > hard::QUICK);
    for (index, (case, answer)) in cases.into_iter().enumerate() {
        // The slow ones have filled their memory, and begun to forget, well before this.
        let outcome = solve(&case, Algorithm::Auto, 1_200_000_000, &[]);
        assert_eq!(steps(&outcome), (index < hard::QUICK).then_some(answer), "{case}");
        assert!(outcome.stats.peak_memory < 56 << 20, "{case}");
    }
}

#[test]
fn problems_far_beyond_the_contest_are_solved() {
    for case in [workloads::swaps(40), workloads::doubling(8)] {
        assert_eq!(steps(&solve(&case, Algorithm::Auto, 1_000_000_000, &[])), Some(case.planted));
    }
    for case in [
        workloads::long_word(100_000, 3, 1),
        workloads::many_rules(10_000, 3, 1),
        workloads::grammar(100, 1),
    ] {
        let found = steps(&solve(&case, Algorithm::Auto, 1_000_000_000, &[])).flatten();
        assert!(found.is_some() && found <= case.planted, "{found:?}");
    }
    for case in [workloads::braid(4), workloads::coxeter(3)] {
        let Opinion::Found { steps: expected, .. } = reference::solve(&case, 1_000_000) else {
            panic!("{case}")
        };
        assert_eq!(steps(&solve(&case, Algorithm::Auto, 1_000_000_000, &[])), Some(Some(expected)));
    }
}

#[test]
fn the_graph_holds_exactly_the_shortest_derivations() {
    let mut checked = 0;
    for case in Family::ALL.iter().flat_map(|family| (0..40).map(|seed| family.generate(seed))) {
        let Opinion::Found { count, .. } = reference::solve(&case, 1000) else { continue };
        let problem = if case.both_ways { case.problem.both_ways() } else { case.problem.clone() };
        let (_, graph) = Solver::new(case.config()).graph(&case.problem, 100_000).result.unwrap();
        let mut paths = vec![0u128; graph.words.len()];
        paths[0] = 1;
        for edge in &graph.edges {
            assert_eq!(
                edge.step.apply(&problem, &graph.words[edge.from]).as_ref(),
                Some(&graph.words[edge.to])
            );
            paths[edge.to] += paths[edge.from];
        }
        assert_eq!(
            (graph.words.last(), paths.last()),
            (Some(&case.problem.target), Some(&count)),
            "{case}"
        );
        assert!(
            (0..graph.words.len() - 1).all(|word| graph.edges.iter().any(|edge| edge.from == word)),
            "{case}"
        );
        let exactly_enough = Solver::new(case.config()).graph(&case.problem, graph.edges.len());
        assert!(exactly_enough.result.is_ok(), "{case}");
        checked += 1;
    }
    assert!(checked > 200, "{checked}");
}
