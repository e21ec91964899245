//! A plotters backend that records into a scene.

use super::{Colour, Mark, Paint, Point, Scene, Text};
use crate::report::Rich;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};
use std::cell::RefCell;
use std::convert::Infallible;

/// Plotters' whole-number coordinates per point.
pub(in crate::report) const UNITS: f32 = 20.0;

pub(in crate::report) struct Recorder<'a>(pub &'a RefCell<Scene>);

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

fn point((x, y): BackendCoord) -> Point {
    (x as f32 / UNITS, y as f32 / UNITS)
}

impl Recorder<'_> {
    fn path(
        &mut self,
        corners: impl IntoIterator<Item = BackendCoord>,
        style: &impl BackendStyle,
        filled: bool,
    ) -> Drawn {
        let colour = Colour(style.color().rgb.into());
        let width = style.stroke_width() as f32 / UNITS;
        let paint = Paint {
            fill: filled.then_some(colour),
            stroke: Some((colour, width)),
        };
        let points: Vec<_> = corners.into_iter().map(point).collect();
        if points.len() > 1 && style.color().alpha > 0.0 {
            self.0.borrow_mut().marks.push(Mark::Path(points, paint));
        }
        Ok(())
    }
}

impl DrawingBackend for Recorder<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let scene = self.0.borrow();
        ((scene.width * UNITS) as u32, (scene.height * UNITS) as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    /// A twentieth of a point is too small to see.
    fn draw_pixel(&mut self, _: BackendCoord, _: BackendColor) -> Drawn {
        Ok(())
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> Drawn {
        self.path([from, to], style, false)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        (left, top): BackendCoord,
        (right, bottom): BackendCoord,
        style: &S,
        fill: bool,
    ) -> Drawn {
        self.path(
            [
                (left, top),
                (right, top),
                (right, bottom),
                (left, bottom),
                (left, top),
            ],
            style,
            fill,
        )
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        self.path(path, style, false)
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        corners: I,
        style: &S,
    ) -> Drawn {
        self.path(corners, style, true)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let size = style.size() as f32 / UNITS;
        let (x, y) = point(at);
        let anchor = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => 0.5,
            HPos::Right => 1.0,
        };
        let drop = match style.anchor().v_pos {
            VPos::Top => 2.0 * Text::MIDDLE,
            VPos::Center => Text::MIDDLE,
            VPos::Bottom => 0.0,
        };
        self.0.borrow_mut().write(Text::new(
            Rich::marked(text),
            (x, y + drop * size),
            size,
            anchor,
        ));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        Ok((
            Rich::marked(text).width(style.size() as f32) as u32,
            style.size() as u32,
        ))
    }
}
