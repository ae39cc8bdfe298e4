//! Joins Criterion's timings with the facts that the suite recorded.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

pub struct Measurement {
    group: String,
    pub contender: String,
    pub point: String,
    /// The median, for each item.
    pub nanoseconds: f64,
    pub items: u64,
    pub facts: Value,
    order: u64,
}

impl Measurement {
    pub fn unfinished(&self) -> u64 {
        self.facts["unfinished"].as_u64().unwrap_or(0)
    }
}

pub struct Results(Vec<Measurement>);

/// One benchmark group, with its contenders and points in the order they were run.
pub struct Group<'a> {
    pub contenders: Vec<&'a str>,
    pub points: Vec<&'a str>,
    measurements: Vec<&'a Measurement>,
}

fn read(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).expect("the file is readable"))
        .expect("the file is JSON")
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

impl Results {
    pub fn load() -> Self {
        let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
        let records: Vec<Value> =
            children(&scratch.join("facts")).map(|path| read(&path)).collect();
        let runs = children(&scratch.join("../criterion"))
            .flat_map(|group| children(&group))
            .flat_map(|contender| children(&contender));
        let measurement = |run: PathBuf| {
            let id = read(&run.join("benchmark.json"));
            let record = records.iter().find(|record| record["id"] == id["full_id"])?;
            let (text, items) =
                (|key: &str| id[key].as_str().map(String::from), record["items"].as_u64()?);
            Some(Measurement {
                group: text("group_id")?,
                contender: text("function_id")?,
                point: text("value_str")?,
                nanoseconds: read(&run.join("estimates.json"))["median"]["point_estimate"]
                    .as_f64()?
                    / items as f64,
                items,
                facts: record["facts"].clone(),
                order: record["order"].as_u64()?,
            })
        };
        let mut all: Vec<_> = runs
            .map(|point| point.join("new"))
            .filter(|run| run.is_dir())
            .filter_map(measurement)
            .collect();
        all.sort_by_key(|measurement| measurement.order);
        Self(all)
    }

    pub fn group(&self, name: &str) -> Group<'_> {
        let measurements: Vec<_> =
            self.0.iter().filter(|measurement| measurement.group == name).collect();
        assert!(!measurements.is_empty(), "no results for {name}: run `cargo bench` first");
        let distinct = |field: fn(&Measurement) -> &str| {
            measurements.iter().map(|measurement| field(measurement)).fold(
                Vec::new(),
                |mut seen, name| {
                    seen.extend((!seen.contains(&name)).then_some(name));
                    seen
                },
            )
        };
        Group {
            contenders: distinct(|m| &m.contender),
            points: distinct(|m| &m.point),
            measurements,
        }
    }
}

impl Group<'_> {
    pub fn get(&self, contender: &str, point: &str) -> Option<&Measurement> {
        self.measurements.iter().copied().find(|m| m.contender == contender && m.point == point)
    }
}
