//! What every public function does round its command: it checks the options, starts threads and sorts the messages.

use std::ops::RangeInclusive;

use assetbuild_commands::{Answer, on_threads};
use assetbuild_model::has_errors;

use super::messages::{Error, Message, warnings_among};

/// A length lies in this range of metres, so that no power of it overflows.
const LENGTHS: RangeInclusive<f64> = 1e-30..=1e15;

/// Runs a command on threads of its own, and returns its result with its warnings. A panic becomes an error.
///
/// No thread outlives the call, so a process may fork between two calls, as Python's `multiprocessing` does.
pub fn run<T: Send>(jobs: usize, command: impl FnOnce() -> Answer<T> + Send) -> Result<(T, Vec<Message>), Error> {
    let answer = on_threads(jobs, || Answer::of(|| Ok(command()))).map_err(Error::of)?;
    match answer.result {
        Some(result) if !has_errors(&answer.diagnostics) => Ok((result, warnings_among(&answer.diagnostics))),
        _ => Err(Error::of_all(&answer.diagnostics)),
    }
}

/// Passes on the option called `name`, unless it is given and is no positive length.
pub fn length(name: &str, metres: Option<f64>) -> Result<Option<f64>, Error> {
    match metres {
        Some(metres) if !LENGTHS.contains(&metres) => {
            Err(Error::new(format!("`{name}` cannot be {metres}"), "give a positive length, from 1e-30 to 1e15 m"))
        }
        _ => Ok(metres),
    }
}

/// Passes on the option called `name`, unless it is given and is out of range.
pub fn count(name: &str, given: Option<usize>, range: RangeInclusive<usize>) -> Result<Option<usize>, Error> {
    match given {
        Some(given) if !range.contains(&given) => {
            let remedy = format!("give a number from {} to {}", range.start(), range.end());
            Err(Error::new(format!("`{name}` cannot be {given}"), remedy))
        }
        _ => Ok(given),
    }
}
