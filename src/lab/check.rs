//! The one cross-check: every variant against the reference and against what must hold anyway.

use std::collections::BTreeMap;
use std::fmt;

use super::Case;
use super::reference::{self, Opinion};
use crate::{Algorithm, Answer, Config, Outcome, Problem, Pruning, Solver, Variant};

/// Effort is capped so that millions of cases can be checked. What runs out is counted.
const REFERENCE_WORDS: usize = 400;
const SQUEEZED_BYTES: usize = 24_000;
const WORK: u64 = 40_000;
/// Cases that only the pruned searches can finish get more, since they are the ones that prune.
const PRUNED_WORK: u64 = 1_000_000;

/// Two things that cannot both be right.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Disagreement(pub String);

/// What one cross-check managed to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// The agreed answer, if two or more runs finished: the steps, or `None` for no answer.
    pub answer: Option<Option<u32>>,
    /// Whether the naive reference finished.
    pub by_reference: bool,
    /// Solves made.
    pub runs: u64,
    /// Solves that gave up, of which only the lower bound could be checked.
    pub give_ups: u64,
}

/// Everything claimed about a case so far.
struct Claims {
    max_steps: u32,
    /// The highest lower bound and the shortest derivation, with who said so.
    at_least: (u32, Source),
    at_most: (u32, Source),
    finished: u64,
    runs: u64,
}

#[derive(Clone, Copy)]
enum Source {
    Reference,
    Planted,
    Run(Variant, &'static str),
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reference => f.write_str("the reference"),
            Self::Planted => f.write_str("the generator"),
            Self::Run(variant, "") => variant.fmt(f),
            Self::Run(variant, twist) => write!(f, "{variant} ({twist})"),
        }
    }
}

impl Claims {
    fn add(&mut self, at_least: u32, at_most: u32, source: Source) -> Result<(), Disagreement> {
        if at_least > self.at_least.0 {
            self.at_least = (at_least, source);
        }
        if at_most < self.at_most.0 {
            self.at_most = (at_most, source);
        }
        let ((low, says_low), (high, says_high)) = (self.at_least, self.at_most);
        let claim = match low {
            _ if low <= high => return Ok(()),
            u32::MAX => "there is no derivation".into(),
            _ => format!("it takes at least {low} steps"),
        };
        Err(Disagreement(format!(
            "{says_low} says that {claim}, but {says_high} has one of {high}"
        )))
    }

    fn run(
        &mut self,
        problem: &Problem,
        config: Config,
        twist: &'static str,
    ) -> Result<bool, Disagreement> {
        let source = Source::Run(config.variant, twist);
        let Outcome { result, stats } = Solver::new(config.clone()).solve(problem);
        self.runs += 1;
        self.finished += u64::from(result.is_ok());
        self.add(stats.lower_bound, u32::MAX, source)?;
        match &result {
            Err(_) => {}
            Ok(Answer::None(proof)) if proof.is_unreachable() => {
                self.add(u32::MAX, u32::MAX, source)?
            }
            Ok(Answer::None(_)) => self.add(self.max_steps.saturating_add(1), u32::MAX, source)?,
            Ok(Answer::Found(derivation)) => {
                let fault = |what: &dyn fmt::Display| Disagreement(format!("{source}: {what}"));
                let words = derivation.replay(problem).map_err(|error| fault(&error))?;
                let steps = derivation.len() as u32;
                if steps > self.max_steps
                    || words
                        .iter()
                        .any(|word| config.max_len.is_some_and(|cap| word.chars().count() > cap))
                    || (!config.both_ways && derivation.steps.iter().any(|step| step.reversed))
                {
                    return Err(fault(&"the derivation breaks the bounds"));
                }
                self.add(steps, steps, source)?;
            }
        }
        Ok(result.is_ok())
    }
}

/// Runs every variant, each pruning rule switched off, and the problem's symmetric forms. Every
/// derivation is replayed, and no lower bound, even of a run that gave up, may exceed any of them.
pub fn cross_check(case: &Case) -> Result<Report, Disagreement> {
    let max_steps = case.max_steps.unwrap_or(u32::MAX);
    let at_most = (case.planted.unwrap_or(u32::MAX), Source::Planted);
    let mut claims =
        Claims { max_steps, at_least: (0, Source::Reference), at_most, finished: 0, runs: 0 };
    // Looking past the bound puts claims that the target is unreachable to the test.
    let further =
        Case { max_steps: case.max_steps.map(|steps| steps.saturating_add(2)), ..case.clone() };
    let opinion = reference::solve(&further, REFERENCE_WORDS);
    let (at_least, at_most) = match opinion {
        Opinion::Found { steps, .. } => (steps, steps),
        Opinion::NoAnswer => (max_steps.saturating_add(3), u32::MAX),
        Opinion::Unknown { at_least } => (at_least, u32::MAX),
    };
    claims.add(at_least, at_most, Source::Reference)?;
    let by_reference = at_least == at_most || at_least > max_steps || opinion == Opinion::NoAnswer;

    let problem = &case.problem;
    let config = |variant: Variant| {
        let work = if variant.algorithm.takes_state() || case.max_steps.is_none() {
            WORK
        } else {
            PRUNED_WORK
        };
        Config { variant, work_limit: Some(work), ..case.config() }
    };
    for variant in Variant::all() {
        claims.run(problem, config(variant), "")?;
    }
    // So little memory makes the sweep dive and forget even on small cases.
    let squeezed = Config {
        memory_limit: Some(SQUEEZED_BYTES),
        work_limit: Some(4 * WORK),
        ..config(Algorithm::Sweep.into())
    };
    claims.run(
        problem,
        Config { without: vec![Pruning::Orientations], ..squeezed },
        "little memory",
    )?;
    // Each case takes one pruning rule and one symmetry, so that cases stay cheap.
    let pick = problem
        .words()
        .flat_map(str::bytes)
        .fold(0usize, |sum, byte| (sum * 31 + usize::from(byte)) % 1_000_003);
    let pruning = Pruning::ALL[pick % Pruning::ALL.len()];
    let ablated = Config {
        without: vec![pruning],
        work_limit: Some(4 * WORK),
        ..config(pruning.affects().into())
    };
    claims.run(problem, ablated, pruning.name())?;
    let (twist, twin) = symmetric_form(problem, pick / Pruning::ALL.len());
    claims.run(&twin, Config { explain: true, ..config(Algorithm::Auto.into()) }, twist)?;

    if let Opinion::Found { steps, count } = opinion
        && steps <= max_steps
        && count < u128::MAX
        && let Ok((_, counted)) = Solver::new(config(Algorithm::Auto.into())).count(problem).result
        && counted != count.into()
    {
        return Err(Disagreement(format!(
            "counted {counted} shortest derivations; the reference counts {count}"
        )));
    }
    let answer = Some(claims.at_most.0).filter(|&steps| steps <= max_steps && steps < u32::MAX);
    Ok(Report {
        answer: (claims.finished + u64::from(by_reference) >= 2).then_some(answer),
        by_reference,
        runs: claims.runs,
        give_ups: claims.runs - claims.finished,
    })
}

fn symmetric_form(problem: &Problem, pick: usize) -> (&'static str, Problem) {
    match pick % 3 {
        0 => ("inverse", problem.inverse()),
        1 => ("mirror image", problem.mirror()),
        _ => {
            let rename = |letter| char::from_u32(u32::from(letter) ^ 0x403).unwrap_or(letter);
            let mut twin = problem.map_words(|word| word.chars().map(rename).collect());
            twin.rules.reverse();
            ("renamed and reordered", twin)
        }
    }
}

/// The sum of many [`Report`]s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Cases checked.
    pub cases: u64,
    /// Cases that the reference finished.
    pub by_reference: u64,
    /// Cases in which fewer than two runs finished, so that only bounds were compared.
    pub skipped: u64,
    /// Solves made.
    pub runs: u64,
    /// Solves that gave up.
    pub give_ups: u64,
    /// How many cases had each answer.
    pub answers: BTreeMap<Option<u32>, u64>,
}

impl Tally {
    /// Counts one more case.
    pub fn add(&mut self, report: Report) {
        self.cases += 1;
        self.by_reference += u64::from(report.by_reference);
        self.runs += report.runs;
        self.give_ups += report.give_ups;
        match report.answer {
            Some(answer) => *self.answers.entry(answer).or_default() += 1,
            None => self.skipped += 1,
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cases, by_reference, skipped, runs, give_ups, answers } = self;
        let by_agreement = cases.saturating_sub(by_reference + skipped);
        writeln!(
            f,
            "{cases} cases: {by_reference} against the reference, {by_agreement} by agreement, {skipped} skipped"
        )?;
        write!(f, "{runs} solves, of which {give_ups} gave up\nanswers:")?;
        answers.iter().try_for_each(|(answer, count)| match answer {
            Some(steps) => write!(f, " {steps}×{count}"),
            None => write!(f, " none×{count}"),
        })
    }
}
