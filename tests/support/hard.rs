//! The hardest contest instances known, from `benches/hard`.

use std::fs;
use std::path::Path;

use strew::lab::Case;

/// So many of the first instances take under a second.
pub const QUICK: usize = 6;

/// Each instance with its answer, in order of name.
pub fn cases() -> Vec<(Case, Option<u32>)> {
    in_folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/hard"))
}

pub fn in_folder(folder: impl AsRef<Path>) -> Vec<(Case, Option<u32>)> {
    let mut paths: Vec<_> =
        folder.as_ref().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    paths.sort();
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let case = |path: &Path| Case::from(read(path).parse::<strew::Problem>().unwrap());
    paths
        .iter()
        .map(|path| (case(path), read(&path.with_extension("out")).trim().parse().ok()))
        .collect()
}
