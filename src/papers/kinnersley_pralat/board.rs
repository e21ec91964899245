//! The board game `BG(w, h, t)` of Definition 14, of which `BG(n, n - 1, 0)` is the game on `K_n`.
//!
//! Players fill cells of `w` columns of height `h` from below, and no column may outgrow the one
//! before it. Column `k`, counted from 1, is clean once it has `h - 2k + 2` cells and the one before
//! it is clean. Max takes `t` turns, and then the players alternate, Min first.

use crate::games::Player;
use crate::limits::{Budget, Limit};
use crate::search::memo::Memo;
use crate::stack::recurse;

/// The game `BG(w, h, t)`.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    /// `w`.
    pub width: usize,
    /// `h`.
    pub height: usize,
    /// `t`.
    pub opening: usize,
}

impl Board {
    /// The length of the game if the players in `fixed` follow the paper's strategies, greedy for
    /// Min and balanced for Max, and any other plays the best reply.
    pub fn length(self, fixed: &[Player], budget: &Budget) -> Result<u32, Limit> {
        if self.width.max(self.height) > u8::MAX.into() {
            return Err(Limit::TooLarge);
        }
        recurse(self.width * self.height, || {
            self.rest(
                &mut vec![0; self.width],
                0,
                fixed,
                &mut Memo::new(budget, self.width + 16),
            )
        })
    }

    fn rest(
        self,
        columns: &mut Vec<u8>,
        turn: usize,
        fixed: &[Player],
        memo: &mut Memo<Vec<u8>, u32>,
    ) -> Result<u32, Limit> {
        let Some(dirty) = (0..self.width).find(|&k| usize::from(columns[k]) + 2 * k < self.height)
        else {
            return Ok(0);
        };
        if let Some(length) = memo.get(columns) {
            return Ok(length);
        }
        let is_mins_turn = turn
            .checked_sub(self.opening)
            .is_some_and(|since| since.is_multiple_of(2));
        let mover = if is_mins_turn {
            Player::Min
        } else {
            Player::Max
        };
        let open = (dirty..self.width).filter(|&k| k == 0 || columns[k - 1] > columns[k]);
        let moves: Vec<usize> = match mover {
            _ if !fixed.contains(&mover) => open.collect(),
            Player::Min => vec![dirty],
            Player::Max => open.min_by_key(|&k| columns[k]).into_iter().collect(),
        };
        let mut lengths = Vec::new();
        for k in moves {
            columns[k] += 1;
            lengths.push(1 + self.rest(columns, turn + 1, fixed, memo)?);
            columns[k] -= 1;
        }
        memo.insert(columns.clone(), mover.best(lengths).unwrap_or(0))
    }
}
