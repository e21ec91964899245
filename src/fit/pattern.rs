//! Linear plus periodic functions, and their shortest closed forms.

use super::Fraction;
use super::linear::{Linear, constant};
use num_traits::{Signed, Zero};

/// The places `origin + stride * i` at which a sequence may have terms.
#[derive(Clone, Copy)]
pub struct Places {
    pub origin: i128,
    pub stride: i128,
}

impl Places {
    /// The class of the place `x`, if classes repeat after `period` places.
    pub fn class(self, x: i128, period: usize) -> usize {
        ((x - self.origin) / self.stride).rem_euclid(period as i128) as usize
    }

    /// The least place in `class` that is not negative.
    fn first(self, class: usize) -> i128 {
        self.origin + self.stride * class as i128
    }
}

/// The function `slope * x + offsets[class of x]`.
pub struct Pattern {
    pub places: Places,
    pub slope: Fraction,
    pub offsets: Vec<Fraction>,
}

#[derive(Clone, Copy)]
enum Rounding {
    Exact,
    Floor,
    Ceil,
}

pub(super) fn whole(number: i128) -> Fraction {
    Fraction::from_integer(number.into())
}

impl Pattern {
    /// The value at the place `x`.
    pub fn at(&self, x: i128) -> Fraction {
        &self.slope * whole(x) + &self.offsets[self.places.class(x, self.offsets.len())]
    }

    /// After what distance the offsets repeat.
    pub fn period(&self) -> i128 {
        self.places.stride * self.offsets.len() as i128
    }

    /// A line, perhaps rounded, plus a periodic correction. Of all such forms it is the shortest
    /// without a correction, or failing that the shortest.
    pub fn text(&self, name: &str) -> String {
        let zero = Fraction::zero();
        let shifts = || [&zero].into_iter().chain(&self.offsets);
        let mut lines: Vec<_> = shifts().map(|shift| (Rounding::Exact, shift)).collect();
        // Rounding keeps the period only if the line rises by a whole number in it.
        if !self.slope.is_integer() && (&self.slope * whole(self.period())).is_integer() {
            lines.push((Rounding::Ceil, &zero));
            lines.extend(shifts().map(|shift| (Rounding::Floor, shift)));
        }
        let form = |(rounding, shift)| {
            let line = self.line(rounding, shift, name);
            let rest = self.rest(rounding, shift);
            if rest.iter().all(Zero::is_zero) {
                (false, line)
            } else if line == "0" {
                (true, self.periodic(&rest, name))
            } else if rest.iter().any(Signed::is_positive) {
                (true, format!("{line} + {}", self.periodic(&rest, name)))
            } else {
                let negated: Vec<_> = rest.iter().map(|number| -number).collect();
                (true, format!("{line} - {}", self.periodic(&negated, name)))
            }
        };
        let forms = lines.into_iter().map(form);
        let best = forms.min_by_key(|(is_corrected, text)| (*is_corrected, text.len()));
        best.expect("there is a line").1
    }

    fn line(&self, rounding: Rounding, shift: &Fraction, name: &str) -> String {
        let line = Linear {
            slopes: vec![self.slope.clone()],
            constant: shift.clone(),
        };
        let text = line.text(&[name]);
        match rounding {
            Rounding::Exact => text,
            Rounding::Floor => format!("floor({text})"),
            Rounding::Ceil => format!("ceil({text})"),
        }
    }

    /// For each class, by how much the function exceeds such a line.
    fn rest(&self, rounding: Rounding, shift: &Fraction) -> Vec<Fraction> {
        let excess = |x| {
            let line = &self.slope * whole(x) + shift;
            let rounded = match rounding {
                Rounding::Exact => line,
                Rounding::Floor => line.floor(),
                Rounding::Ceil => line.ceil(),
            };
            self.at(x) - rounded
        };
        let classes = 0..self.offsets.len();
        classes.map(|i| excess(self.places.first(i))).collect()
    }

    /// The function that has one of `values` on each class.
    fn periodic(&self, values: &[Fraction], name: &str) -> String {
        let remainder = self.as_remainder(values, name);
        remainder
            .or_else(|| self.as_choice(values, name))
            .unwrap_or_else(|| self.as_list(values, name))
    }

    /// Such as `(n + 1)%3`.
    fn as_remainder(&self, values: &[Fraction], name: &str) -> Option<String> {
        let period = self.period();
        let shift = (0..values.len() as i128).find(|shift| {
            let remainder = |class| whole((self.places.first(class) + shift) % period);
            (0..values.len()).all(|class| values[class] == remainder(class))
        })?;
        Some(match shift {
            0 => format!("{name}%{period}"),
            _ => format!("({name} + {shift})%{period}"),
        })
    }

    /// Such as `if(n%4 == 3, 1, 0)`, if one class alone differs from the others.
    fn as_choice(&self, values: &[Fraction], name: &str) -> Option<String> {
        values.iter().take(2).find_map(|usual| {
            let mut odd = (0..values.len()).filter(|&class| values[class] != *usual);
            let class = odd.next().filter(|_| odd.next().is_none())?;
            Some(format!(
                "if({name}%{} == {}, {}, {})",
                self.period(),
                self.places.first(class),
                constant(&values[class]),
                constant(usual)
            ))
        })
    }

    /// Such as `periodic(n, 0, 1, 1, 2)`.
    fn as_list(&self, values: &[Fraction], name: &str) -> String {
        let Places { origin, stride } = self.places;
        let index = Linear {
            slopes: vec![whole(stride).recip()],
            constant: -whole(origin) / whole(stride),
        };
        let values: Vec<_> = values.iter().map(constant).collect();
        format!("periodic({}, {})", index.text(&[name]), values.join(", "))
    }
}
