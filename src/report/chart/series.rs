//! Drawing one series into a plot.

use super::axis::Axis;
use super::data::{Datum, Series, Style};
use super::legend::{Look, MARKER, MarkSizes};
use crate::report::Scene;
use crate::report::scene::{Colour, Point, Recorder, UNITS};
use plotters::coord::cartesian::Cartesian2d;
use plotters::prelude::{ChartContext, Color, LineSeries, RGBColor, Rectangle};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// Beyond this many points a line has no markers.
const MAX_MARKERS: usize = 45;

type Plot<'a, 'b> = ChartContext<'a, Recorder<'b>, Cartesian2d<Axis, Axis>>;

pub(super) fn rgb(Colour([red, green, blue]): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

pub(super) fn units(points: f32) -> u32 {
    (points * UNITS).round() as u32
}

fn place(plot: &Plot, point: &Datum) -> Point {
    let (x, y) = plot.backend_coord(&(point.x, point.y));
    (x as f32 / UNITS, y as f32 / UNITS)
}

/// The lowest and highest point in each narrow strip, which look the same as all of them.
pub(super) fn thinned(plot: &Plot, points: &[Datum]) -> Vec<Datum> {
    let strips =
        points.chunk_by(|a, b| (3.0 * place(plot, a).0) as i32 == (3.0 * place(plot, b).0) as i32);
    let extremes = |strip: &[Datum]| {
        let by_height = |a: &&Datum, b: &&Datum| a.y.total_cmp(&b.y);
        let mut ends: Vec<Datum> = strip
            .iter()
            .min_by(by_height)
            .into_iter()
            .chain(strip.iter().max_by(by_height))
            .copied()
            .collect();
        ends.sort_by(|a, b| a.x.total_cmp(&b.x));
        ends.dedup_by_key(|point| point.x);
        ends
    };
    strips.flat_map(extremes).collect()
}

pub(super) fn draw_series<'b>(
    plot: &mut Plot<'_, 'b>,
    scene: &RefCell<Scene>,
    series: &Series,
    look: Look,
    y_axis: &Axis,
    sizes: MarkSizes,
) -> Result<(), Box<dyn std::error::Error + 'b>> {
    let points = &series.points;
    match series.style {
        Style::Cells => {}
        Style::Bars(width) => {
            let bar = |p: &Datum| {
                Rectangle::new(
                    [(p.x - width / 2.0, y_axis.low), (p.x + width / 2.0, p.y)],
                    rgb(look.bar_colour()).filled(),
                )
            };
            plot.draw_series(points.iter().map(bar))?;
        }
        Style::Curve => {
            let is_inside = |point: &Datum| (y_axis.low..=y_axis.high).contains(&point.y);
            for stretch in points.split(|point| !is_inside(point)) {
                let mut places: Vec<_> = stretch.iter().map(|point| place(plot, point)).collect();
                if let [(x, y)] = places[..] {
                    places = vec![(x - 8.0, y), (x + 8.0, y)];
                }
                scene.borrow_mut().marks.extend(look.dashed(&places));
            }
        }
        Style::Line => {
            let line = thinned(plot, points)
                .into_iter()
                .map(|point| (point.x, point.y));
            plot.draw_series(LineSeries::new(
                line,
                rgb(look.colour).stroke_width(units(0.9)),
            ))?;
            // A long line still gets a few markers, to match it with the legend in greyscale.
            let stride = if points.len() <= MAX_MARKERS {
                1
            } else {
                points.len() / 8
            };
            scene.borrow_mut().marks.extend(
                points
                    .iter()
                    .skip(stride / 2)
                    .step_by(stride)
                    .map(|point| look.marker(place(plot, point), MARKER)),
            );
        }
        Style::Marks => {
            // Of marks that would hide one another, the heaviest stands for all.
            let mut marks = BTreeMap::new();
            let grain = if points.len() > 5000 { 2.0 } else { 0.25 };
            for point in points {
                let (x, y) = place(plot, point);
                let kept = marks
                    .entry(((x / grain) as i32, (y / grain) as i32))
                    .or_insert(((x, y), point.z));
                kept.1 = kept.1.max(point.z);
            }
            scene.borrow_mut().marks.extend(
                marks
                    .into_values()
                    .map(|(at, weight)| look.marker(at, sizes.radius(weight))),
            );
        }
    }
    Ok(())
}
