//! Rewrites the tables and plots in the documentation from the last run of the benchmarks.
//!
//! A page asks for a figure with `<!-- KIND GROUP -->`, and everything from there to the next
//! `<!-- end -->` is replaced.

mod plot;
mod results;
mod table;

use std::fs;
use std::path::Path;
use std::process::Command;

use results::Results;

fn machine() -> String {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpuinfo.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let compiler = Command::new("rustc").arg("--version").output().expect("rustc runs").stdout;
    let (processor, compiler) = (
        model.map_or(std::env::consts::ARCH, |(_, name)| name),
        String::from_utf8_lossy(&compiler),
    );
    format!(
        "Measured on {processor} ({cores} cores, {}) with {}, default target features.\n",
        std::env::consts::OS,
        compiler.trim()
    )
}

fn figure(request: &str, results: &Results, root: &Path) -> String {
    match request.split(' ').collect::<Vec<_>>()[..] {
        ["machine"] => machine(),
        ["headline"] => table::headline(results),
        ["plot", group, ref axis @ ..] => {
            let file = format!("img/{}.svg", group.replace('/', "-"));
            plot::draw(&results.group(group), &axis.join(" "), &root.join("docs").join(&file))
                .expect("the plot can be written");
            format!("![Time against {}]({file})\n", axis.join(" "))
        }
        [kind, group, ref axis @ ..] => table::write(&results.group(group), kind, &axis.join(" ")),
        _ => panic!("unknown figure: {request}"),
    }
}

fn main() {
    let (root, results) = (Path::new(env!("CARGO_MANIFEST_DIR")), Results::load());
    for page in ["README.md", "docs/performance.md"].map(|page| root.join(page)) {
        let text = fs::read_to_string(&page).expect("the page exists");
        let sections =
            text.split_inclusive("<!-- end -->").map(|section| match section.split_once("<!-- ") {
                Some((before, rest)) => {
                    let (request, _) = rest.split_once(" -->").expect("the comment is closed");
                    format!(
                        "{before}<!-- {request} -->\n{}\n<!-- end -->",
                        figure(request, &results, root)
                    )
                }
                None => section.to_owned(),
            });
        fs::write(&page, sections.collect::<String>()).expect("the page can be written");
    }
}
