//! `strew stress`.

mod process;
mod verdict;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use strew::lab::{Case, ContestTest, full_size_tests, shrink, small_tests};

use super::options::{Extent, Seed, bytes, duration};
use super::terminal::{Progress, interrupted, printable};
use super::{Failure, files, solve};
use process::{Ending, Program, Run};
use verdict::Fault;

/// The small tests come first, for this many cases or this long, and at most half of the run.
const SMALL_CASES: u64 = 10_000;
const SMALL_TIME: Duration = Duration::from_secs(20);
/// Every attempt at shrinking a timeout takes a whole time limit, so shrinking is cut off.
const SHRINK_TIME: Duration = Duration::from_secs(8);
const SHOWN_BYTES: usize = 200;

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    extent: Extent,
    #[command(flatten)]
    seed: Seed,
    /// Go on after a failure, and report one of each kind
    #[arg(long)]
    keep_going: bool,
    /// Run the saved tests in this folder (NAME.in, with NAME.out or NAME.ans) instead
    #[arg(long, value_name = "DIR", conflicts_with_all = ["cases", "seconds", "seed", "long_words"])]
    tests: Option<PathBuf>,
    /// Also use instances whose answer needs words of more than 20 letters on the way
    #[arg(long)]
    long_words: bool,
    /// Wall-clock time for each run
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = duration)]
    time_limit: Duration,
    /// Resident memory for each run
    #[arg(long, value_name = "SIZE", default_value = "64MiB", value_parser = bytes)]
    memory_limit: usize,
    /// Where to save failures
    #[arg(long, value_name = "DIR", default_value = "strew-failures")]
    out: PathBuf,
    /// The program and its arguments; no shell is involved
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

struct Judge<'a> {
    options: &'a Options,
    /// How many runs had each verdict.
    verdicts: BTreeMap<&'static str, u64>,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let mut judge = Judge { options, verdicts: BTreeMap::new() };
    match &options.tests {
        Some(folder) => judge.run_saved(folder, out)?,
        None => judge.run_generated(out)?,
    }
    writeln!(out, "{}", judge.summary())?;
    if judge.verdicts.keys().any(|&verdict| verdict != "AC") {
        Err(Failure::Found("the program failed".into()))
    } else if interrupted() || judge.verdicts.is_empty() {
        Err(Failure::GaveUp("stopped early, with no failure so far".into()))
    } else {
        Ok(())
    }
}

impl Judge<'_> {
    fn try_on(&self, input: &[u8], expected: &str) -> Result<(Run, Option<Fault>), Failure> {
        let Options { ref command, time_limit, memory_limit, .. } = *self.options;
        let run = Program { command, time_limit, memory_limit }.run(input);
        let run = run.map_err(|error| {
            files::blame(command[0].as_ref(), format_args!("cannot be run: {error}"))
        })?;
        let fault = Fault::of(&run, expected);
        Ok((run, fault))
    }

    fn try_test(&self, test: &ContestTest) -> Result<(Run, Option<Fault>), Failure> {
        self.try_on(test.problem.to_string().as_bytes(), &test.answer.to_string())
    }

    fn record(&mut self, run: &Run, fault: Option<Fault>) {
        if !matches!(run.ending, Ending::Interrupted) {
            *self.verdicts.entry(fault.map_or("AC", |fault| fault.words().0)).or_default() += 1;
        }
    }

    fn summary(&self) -> String {
        let counts = self.verdicts.iter().map(|(verdict, count)| format!(", {count} {verdict}"));
        format!("{} tests{}", self.verdicts.values().sum::<u64>(), counts.collect::<String>())
    }

    fn run_generated(&mut self, out: &mut impl Write) -> Result<(), Failure> {
        let Options { extent, seed, long_words, keep_going, .. } = self.options;
        let (seed, started, progress) = (seed.resolve(), Instant::now(), Progress::bar());
        writeln!(out, "seed {seed}")?;
        let small =
            small_tests(seed, !long_words).zip(0..SMALL_CASES.min(extent.cases().div_ceil(2)));
        let small = small.take_while(|_| started.elapsed() < SMALL_TIME.min(extent.time() / 2));
        let tests = small.map(|(test, _)| test).chain(full_size_tests(seed, !long_words));
        let mut reported = Vec::new();
        for (test, number) in tests.zip(1..=extent.cases()) {
            let (run, fault) = self.try_test(&test)?;
            self.record(&run, fault);
            if let Some(fault) = fault.filter(|fault| !reported.contains(fault)) {
                reported.push(fault);
                progress
                    .show(extent.fraction(number, started.elapsed()), "shrinking a failure".into());
                let (test, run) = self.shrink(test, run, fault);
                progress.around(|| self.report(&test, &run, fault, out))?;
            }
            if interrupted()
                || started.elapsed() >= extent.time()
                || (fault.is_some() && !keep_going)
            {
                break;
            }
            progress.show(extent.fraction(number, started.elapsed()), self.summary());
        }
        Ok(())
    }

    /// The smallest legal test found on which the program fails in the same way.
    fn shrink(&self, test: ContestTest, run: Run, fault: Fault) -> (ContestTest, Run) {
        let (started, case) = (Instant::now(), Case::from(test.problem.clone()));
        let mut smallest = (test, run);
        shrink(&case, |case| {
            if started.elapsed() < SHRINK_TIME
                && !interrupted()
                && let Some(test) = ContestTest::new(case.problem.clone(), !self.options.long_words)
                && let Ok((run, again)) = self.try_test(&test)
                && again == Some(fault)
            {
                smallest = (test, run);
                return true;
            }
            false
        });
        smallest
    }

    fn report(
        &self,
        test: &ContestTest,
        run: &Run,
        fault: Fault,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        let ((verdict, stem, meaning), ContestTest { problem, answer }) = (fault.words(), test);
        let path = files::save_new(
            &self.options.out,
            stem,
            &[("in", problem.to_string()), ("out", format!("{answer}\n"))],
        )?;
        writeln!(out, "\n{verdict}: {meaning}\n{problem}{}", evidence(run, &answer.to_string()))?;
        if let Some(derivation) = answer.derivation() {
            writeln!(out, "derivation:")?;
            solve::write_path(problem, derivation, out)?;
        }
        Ok(writeln!(out, "saved as {}\n", files::name(&path))?)
    }

    fn run_saved(&mut self, folder: &Path, out: &mut impl Write) -> Result<(), Failure> {
        let entries =
            folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.map_err(|error| files::blame(folder, error))?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        // Shorter names first puts 2.in before 10.in.
        paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
        if paths.is_empty() {
            return Err(files::blame(folder, "holds no NAME.in files"));
        }
        for path in paths {
            let key = ["out", "ans"]
                .into_iter()
                .map(|extension| path.with_extension(extension))
                .find(|key| key.exists());
            let key = files::read_bytes(
                &key.ok_or_else(|| files::blame(&path, "has no .out or .ans file beside it"))?,
            )?;
            let expected = encoding_rs::UTF_8.decode(&key).0;
            let (run, fault) = self.try_on(&files::read_bytes(&path)?, expected.trim())?;
            self.record(&run, fault);
            match fault.map(Fault::words) {
                _ if interrupted() => break,
                None => writeln!(out, "AC  {}", files::name(&path))?,
                Some((verdict, _, meaning)) => {
                    writeln!(
                        out,
                        "{verdict:<3} {}: {meaning}\n{}",
                        files::name(&path),
                        evidence(&run, expected.trim())
                    )?;
                    if !self.options.keep_going {
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}

/// What was expected and what the program did.
fn evidence(run: &Run, expected: &str) -> String {
    let excerpt = |bytes: &[u8]| match bytes.trim_ascii_end() {
        [] => "(nothing)".into(),
        text if text.len() <= SHOWN_BYTES => printable(&String::from_utf8_lossy(text)),
        text => printable(&String::from_utf8_lossy(&text[..SHOWN_BYTES])) + "...",
    };
    let outputs =
        format!("expected: {}\nprinted:  {}", excerpt(expected.as_bytes()), excerpt(&run.output));
    match run.ending {
        Ending::Exited(status) if !status.success() => {
            format!("{outputs}\n{status}\nstandard error: {}", excerpt(&run.errors))
        }
        _ => outputs,
    }
}
