//! The first of the highest among scores that change.

/// How many entries compete in a group. Their scores fill about one cache line.
const GROUP: usize = 16;
const ABSENT: i32 = i32::MIN;

/// The first round lists all scores, and each later one the best of each group of the round before.
pub(super) struct Tournament {
    rounds: Vec<Vec<i32>>,
}

impl Tournament {
    pub fn new(scores: impl Iterator<Item = Option<i32>>) -> Self {
        let mut rounds = Vec::new();
        let mut round: Vec<_> = scores.map(|score| score.unwrap_or(ABSENT)).collect();
        while round.len() > GROUP {
            let next = round.chunks(GROUP).map(highest).collect();
            rounds.push(std::mem::replace(&mut round, next));
        }
        rounds.push(round);
        Self { rounds }
    }

    pub fn set(&mut self, mut entry: usize, score: Option<i32>) {
        let mut score = score.unwrap_or(ABSENT);
        for round in &mut self.rounds {
            if std::mem::replace(&mut round[entry], score) == score {
                return;
            }
            entry /= GROUP;
            score = highest(group(round, entry));
        }
    }

    /// The first entry with the highest score, if any has a score.
    pub fn winner(&self) -> Option<usize> {
        let best = Some(highest(self.rounds.last()?)).filter(|&best| best != ABSENT)?;
        self.rounds.iter().rev().try_fold(0, |number, round| {
            let place = group(round, number).iter().position(|&score| score == best);
            Some(number * GROUP + place?)
        })
    }
}

fn group(round: &[i32], number: usize) -> &[i32] {
    let start = number * GROUP;
    &round[start..round.len().min(start + GROUP)]
}

fn highest(scores: &[i32]) -> i32 {
    scores.iter().copied().fold(ABSENT, i32::max)
}
