//! Markdown tables.

use strew::lab::figures::{self, or_dash};

use crate::record::{Group, Measurement, Record};

/// A label, and the group and the point at which strew meets `pathfinding`.
pub const HEADLINES: [(&str, &str, &str); 6] = [
    ("Generated contest instances, mean", "search/peers", "contest"),
    ("The hardest contest instance known", "search/hard", SLOWEST),
    ("Sorting by 100 swaps", "growth/swaps", "10"),
    ("1,000 letters, 4 edits", "growth/length", "1000"),
    ("1,000 rules, 4 steps", "growth/rules", "1000"),
    ("1,000 rules, 1 step", "growth/one-step", "1000"),
];
/// Stands for the point on which `auto` takes longest.
const SLOWEST: &str = "";

fn markdown(heading: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let rule = format!("|---|{}\n", "--:|".repeat(heading.len() - 1));
    line(heading) + &rule + &rows.map(line).collect::<String>()
}

fn row(first: &str, rest: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    std::iter::once(first.into()).chain(rest.into_iter().map(|cell| cell.to_string())).collect()
}

fn cell(measurement: Option<&Measurement>, quantity: &str) -> String {
    or_dash(measurement.and_then(|measurement| match quantity {
        "time" => Some(measurement.time()),
        "nodes" => measurement.facts.nodes.map(figures::count),
        "memory" => measurement.facts.bytes.map(figures::bytes),
        "probes" => measurement.facts.probes.clone(),
        _ => panic!("no quantity is called {quantity}"),
    }))
}

/// How many times as long `other` takes as `base`, as far as the cut-offs let one say.
fn ratio(other: Option<&Measurement>, base: Option<&Measurement>) -> String {
    or_dash(other.zip(base).and_then(|(other, base)| {
        let sign = match (other.facts.unfinished, base.facts.unfinished) {
            (0, 0) => "",
            // It was cut off sooner than the other finished, which says nothing.
            (_, 0) if other.seconds < base.seconds => return None,
            (_, 0) => "> ",
            (0, _) => "< ",
            _ if base.items == 1 => return None,
            _ => "~ ",
        };
        Some(format!("{sign}{}", figures::ratio(other.seconds / base.seconds)))
    }))
}

/// One quantity, with a row for each point and a column for each contender.
pub fn by_point(group: &Group, quantity: &str, title: &str) -> String {
    let contenders = group.contenders();
    let cells = |point| {
        row(point, contenders.iter().map(|contender| cell(group.get(contender, point), quantity)))
    };
    markdown(row(title, &contenders), group.points().into_iter().map(cells))
}

/// One point, with a row for each contender and a column for each quantity.
pub fn costs(group: &Group, point: &str) -> String {
    let cells = |contender| {
        let measurement = group.get(contender, point);
        row(contender, ["time", "nodes", "memory"].map(|quantity| cell(measurement, quantity)))
    };
    markdown(row("", ["Time", "Nodes", "Memory"]), group.contenders().into_iter().map(cells))
}

pub fn pruning(group: &Group) -> String {
    let cells = |point| {
        let [with, without] = ["with", "without"].map(|contender| group.get(contender, point));
        let both = |quantity| [cell(with, quantity), cell(without, quantity)];
        row(point, [&both("time")[..], &[ratio(without, with)], &both("nodes")].concat())
    };
    let heading = row("Rule", ["Time with", "Time without", "Gain", "Nodes with", "Nodes without"]);
    markdown(heading, group.points().into_iter().map(cells))
}

pub fn headline(record: &Record) -> String {
    let cells = |(label, group, point)| {
        let group = record.group(group);
        let seconds = |point: &str| group.get("auto", point).map_or(0.0, |auto| auto.seconds);
        let slowest = group.points().into_iter().max_by(|a, b| seconds(a).total_cmp(&seconds(b)));
        let point = slowest.filter(|_| point == SLOWEST).unwrap_or(point);
        let [ours, theirs] = ["auto", "pathfinding"].map(|contender| group.get(contender, point));
        row(label, [cell(ours, "time"), cell(theirs, "time"), ratio(theirs, ours)])
    };
    markdown(
        row("Workload", ["strew", "`pathfinding` crate", "Ratio"]),
        HEADLINES.into_iter().map(cells),
    )
}

/// Every workload on which `pathfinding` is faster than `auto`.
pub fn losses(record: &Record, groups: &[&str]) -> String {
    let mut rows = Vec::new();
    for name in groups {
        let group = record.group(name);
        for point in group.points() {
            let [ours, compiled, theirs] = ["auto", "auto-compiled", "pathfinding"]
                .map(|contender| group.get(contender, point));
            if ours.zip(theirs).is_some_and(|(a, b)| b.is_finished() && b.seconds < a.seconds) {
                let times = [theirs, ours, compiled].map(|measurement| cell(measurement, "time"));
                let cells = times.into_iter().chain([ratio(ours, theirs)]);
                rows.push(row(&format!("`{name}` {point}"), cells));
            }
        }
    }
    let heading = row("Workload", ["pathfinding", "auto", "auto-compiled", "auto's loss"]);
    markdown(heading, rows.into_iter())
}
