mod archive;
mod marketplace;
pub(crate) mod model;
mod os;
mod output;
mod process;
mod repo;
mod sandbox;
mod server;

pub(crate) use archive::{ArchiveEntry, build_tar_gz, build_zip};
pub(crate) use marketplace::Marketplace;
pub(crate) use output::Output;
pub(crate) use repo::Repo;
#[cfg(unix)]
pub(crate) use sandbox::UNPRIVILEGED_USER;
pub(crate) use sandbox::{Dir, Sandbox, format_skill};
pub(crate) use server::{Request, Response, Server};

/// Returns a proptest configuration with a fixed seed, so that every run generates the same `cases` inputs.
pub(crate) fn seeded_config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(0x7761_6767_6c65);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

/// Returns `default_count` multiplied by the environment variable `WAGGLE_TEST_EFFORT`, which defaults to 1.
pub(crate) fn scale_case_count(default_count: u32) -> u32 {
    default_count * std::env::var("WAGGLE_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

pub(crate) fn repository_root() -> Dir {
    Dir(env!("CARGO_MANIFEST_DIR").into())
}

/// Returns the content of each fenced code block tagged `language` in `page`, a path from the repository root.
pub(crate) fn read_code_blocks(page: &str, language: &str) -> Vec<String> {
    let text = repository_root().read_file(page);
    let fence = format!("```{language}\n");
    text.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned()).collect()
}
