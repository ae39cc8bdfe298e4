//! `strew gen`.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use strew::lab::{Family, graded_pack};

use super::options::{Seed, one_of};
use super::terminal::note;
use super::{Failure, files};

#[derive(Args)]
pub struct Options {
    /// The kind of instance to print
    #[arg(long, default_value = "planted", value_parser = one_of(Family::ALL, Family::name))]
    family: Family,
    #[command(flatten)]
    seed: Seed,
    /// Write 20 graded contest tests, 1.in and 1.out onward, into this folder instead
    #[arg(long, value_name = "DIR", conflicts_with = "family")]
    out: Option<PathBuf>,
    /// Replace tests that are already in the folder
    #[arg(long, requires = "out")]
    force: bool,
}

pub fn run(options: &Options, out: &mut impl Write) -> Result<(), Failure> {
    let seed = options.seed.resolve();
    if let Some(folder) = &options.out {
        let tests = write_pack(folder, seed, options.force)?;
        return Ok(writeln!(out, "wrote {tests} tests to {} (seed {seed})", files::name(folder))?);
    }
    let case = options.family.generate(seed);
    write!(out, "{}", case.problem)?;
    note(match case.options() {
        options if options.is_empty() => format!("seed {seed}"),
        options => format!("seed {seed}; solve it with {options}"),
    });
    Ok(())
}

fn write_pack(folder: &Path, seed: u64, force: bool) -> Result<usize, Failure> {
    let pack = graded_pack(seed);
    let contents = pack.iter().zip(1..).flat_map(|(test, number)| {
        [("in", test.problem.to_string()), ("out", format!("{}\n", test.answer))]
            .map(|(extension, text)| (folder.join(format!("{number}.{extension}")), text))
    });
    let contents: Vec<(PathBuf, String)> = contents.collect();
    if let Some((path, _)) =
        contents.iter().find(|(path, _)| !force && path.symlink_metadata().is_ok())
    {
        return Err(files::blame(
            path,
            "already exists, so nothing was written; use --force to replace it",
        ));
    }
    files::create_folder(folder)?;
    for (path, text) in &contents {
        fs::write(path, text).map_err(|error| files::blame(path, error))?;
    }
    Ok(pack.len())
}
