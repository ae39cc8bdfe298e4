//! Tools for comparing searches, shared by the tests, fuzz targets, benchmarks and command.
//!
//! ```
//! use strew::lab::{Family, cross_check};
//!
//! let case = Family::Planted.generate(7);
//! let report = cross_check(&case).expect("the variants agree");
//! assert!(report.runs > report.give_ups);
//! ```

mod case;
mod check;
pub mod contenders;
mod dice;
mod flawed;
mod generate;
mod hunt;
mod mutate;
mod pack;
pub mod reference;
mod shrink;
pub mod workloads;

pub use case::{Case, is_contest_legal};
pub use check::{Disagreement, Report, Tally, cross_check};
pub use generate::Family;
pub use hunt::{Hunt, Trophy};
pub use pack::{ContestTest, full_size_tests, graded_pack, small_tests};
pub use shrink::shrink;
