mod concurrency;
mod environment_faults;
mod formats;
mod fuzz;
mod interruption;
#[cfg(unix)]
mod released;
mod sequences;
