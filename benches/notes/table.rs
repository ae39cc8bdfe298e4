//! Markdown tables.

use crate::results::{Group, Measurement, Results};

/// `value` to two or three figures, with the unit of the right power of 1000.
fn scaled(mut value: f64, units: [&str; 4]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit < 3 {
        (value, unit) = (value / 1000.0, unit + 1);
    }
    format!("{value:.*}{}", usize::from(value < 9.95 && value.fract() != 0.0), units[unit])
}

pub fn time(nanoseconds: f64) -> String {
    scaled(nanoseconds, [" ns", " µs", " ms", " s"])
}

fn cell(measurement: &Measurement, kind: &str) -> String {
    let fact = |key: &str, units| measurement.facts[key].as_f64().map(|value| scaled(value, units));
    let (nodes, bytes) =
        (fact("nodes", ["", "k", "M", "G"]), fact("bytes", [" B", " kB", " MB", " GB"]));
    let time = match measurement.unfinished() {
        0 => time(measurement.nanoseconds),
        _ if measurement.items == 1 => format!("> {}", time(measurement.nanoseconds)),
        unfinished => format!("> {} ({unfinished})", time(measurement.nanoseconds)),
    };
    let parts = match kind {
        "time" => vec![Some(time)],
        "cost" => vec![nodes, bytes],
        "all" => vec![Some(time), nodes, bytes],
        "probes" => vec![measurement.facts["probes"].as_str().map(String::from)],
        _ => panic!("unknown kind of table: {kind}"),
    };
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// A row for each point and a column for each contender.
pub fn write(group: &Group, kind: &str, axis: &str) -> String {
    let mut text = format!(
        "| {axis} | {} |\n|---|{}\n",
        group.contenders.join(" | "),
        "--:|".repeat(group.contenders.len())
    );
    for point in &group.points {
        let cells = group
            .contenders
            .iter()
            .map(|contender| group.get(contender, point).map_or("–".into(), |m| cell(m, kind)));
        text += &format!("| {point} | {} |\n", cells.collect::<Vec<_>>().join(" | "));
    }
    text
}

pub fn headline(results: &Results) -> String {
    let mut text =
        String::from("| Workload | strew | `pathfinding` crate | Ratio |\n|---|--:|--:|--:|\n");
    for (label, group, point) in [
        ("Generated contest instances, mean", "search/peers", "contest"),
        ("Sorting by 100 swaps", "growth/swaps", "10"),
        ("1,000 letters, 4 edits", "growth/length", "1000"),
        ("1,000 rules, 4 steps", "growth/rules", "1000"),
    ] {
        let group = results.group(group);
        let [ours, theirs] = ["auto", "pathfinding"]
            .map(|contender| group.get(contender, point).expect("it was measured"));
        let (at_least, ratio) = (
            if theirs.unfinished() > 0 { "> " } else { "" },
            theirs.nanoseconds / ours.nanoseconds,
        );
        let digits = usize::from(ratio < 10.0);
        text += &format!(
            "| {label} | {} | {at_least}{} | {at_least}{ratio:.digits$}x |\n",
            cell(ours, "time"),
            time(theirs.nanoseconds)
        );
    }
    let hard = results.group("search/hard");
    let worst = hard
        .points
        .iter()
        .filter_map(|point| hard.get("auto", point))
        .map(|m| m.nanoseconds)
        .fold(0.0, f64::max);
    text + &format!("| The hardest contest instance known | {} | | |\n", time(worst))
}
