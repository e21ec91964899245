//! Bounds on a value that was out of reach.
//!
//! What a search had proved when it was stopped may be about a component or an option. So these
//! bounds come from questions about the graph itself, which are cheap far from the value.

use crate::limits::Proved;
use std::time::Duration;

/// Each question gets this part of the time that the value had.
const PARTS: u32 = 100;
const LEAST_TIME: Duration = Duration::from_millis(10);

/// The time for one question, if the value had `timeout`.
pub fn time_for_a_question(timeout: Option<Duration>) -> Duration {
    (timeout.unwrap_or_default() / PARTS).max(LEAST_TIME)
}

/// What two bisections below `ceiling` prove. `exceeds(k)` says whether the value is over `k`, if it can tell.
pub fn bracket(ceiling: u32, mut exceeds: impl FnMut(u32) -> Option<bool>) -> Proved {
    let mut proved = Proved::default();
    // A question without an answer turns the first bisection down, and the second up.
    for is_rising in [false, true] {
        let mut open = proved.at_least..proved.at_most.unwrap_or(ceiling);
        while !open.is_empty() {
            let middle = open.start.midpoint(open.end);
            let answer = exceeds(middle);
            match answer {
                Some(true) => proved.at_least = middle + 1,
                Some(false) => proved.at_most = Some(middle),
                None => {}
            }
            match answer.unwrap_or(is_rising) {
                true => open.start = middle + 1,
                false => open.end = middle,
            }
        }
    }
    proved
}
