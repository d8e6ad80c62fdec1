//! Injects faults for tests: fails a selected write, or disables executable bits. Release builds omit this code.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

fn get_fault_spec() -> Option<String> {
    cfg!(debug_assertions).then(|| std::env::var("WAGGLE_FAULT").ok()).flatten()
}

/// Injects the configured fault at the Nth call: `WAGGLE_FAULT=kill:N` kills the process, and `WAGGLE_FAULT=full:N`
/// returns a `StorageFull` error.
pub fn check_fault_point() -> io::Result<()> {
    static CALL_COUNT: AtomicUsize = AtomicUsize::new(0);
    let Some(fault) = get_fault_spec() else { return Ok(()) };
    let call_number = CALL_COUNT.fetch_add(1, Ordering::SeqCst) + 1;
    match fault.split_once(':') {
        Some(("kill", trigger)) if trigger.parse() == Ok(call_number) => crate::os::kill_current_process(),
        Some(("full", trigger)) if trigger.parse() == Ok(call_number) => {
            Err(io::Error::new(io::ErrorKind::StorageFull, "No space left on device"))
        }
        _ => Ok(()),
    }
}

/// Returns `true` if `WAGGLE_FAULT=modeless` is set, which simulates Windows, where files have no executable bit.
pub(crate) fn is_executable_bit_disabled() -> bool {
    get_fault_spec().is_some_and(|fault| fault == "modeless")
}
