use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(waggle::commands::run(std::env::args_os().collect()) as u8)
}
