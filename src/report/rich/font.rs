//! The fonts, which are all Computer Modern: CMU Serif for text, and KaTeX's for mathematics.

use ratex_font::FontId;
use std::borrow::Cow;
use std::sync::LazyLock;
use ttf_parser::{Face, GlyphId, OutlineBuilder};

const TEXT_FONT: &[u8] = include_bytes!("../../../fonts/cmunrm.ttf");

/// A sign that the text font lacks comes from the first of these that has it.
const SIGN_FONTS: [FontId; 2] = [FontId::MainRegular, FontId::AmsRegular];

const MATH_FONTS: [FontId; 19] = [
    FontId::MainRegular,
    FontId::MathItalic,
    FontId::AmsRegular,
    FontId::CaligraphicRegular,
    FontId::FrakturRegular,
    FontId::FrakturBold,
    FontId::MainBold,
    FontId::MainBoldItalic,
    FontId::MainItalic,
    FontId::MathBoldItalic,
    FontId::SansSerifBold,
    FontId::SansSerifItalic,
    FontId::SansSerifRegular,
    FontId::ScriptRegular,
    FontId::Size1Regular,
    FontId::Size2Regular,
    FontId::Size3Regular,
    FontId::Size4Regular,
    FontId::TypewriterRegular,
];

/// The name and the file of the text font, and then of each of the `MATH_FONTS`.
static FILES: LazyLock<Vec<(String, Cow<'static, [u8]>)>> = LazyLock::new(|| {
    let mut files = vec![("CMUSerif-Roman".into(), TEXT_FONT.into())];
    for id in MATH_FONTS {
        let name = format!("KaTeX_{id}");
        let file = ratex_katex_fonts::ttf_bytes(&format!("{name}.ttf"));
        files.push((name, file.expect("each of KaTeX's fonts is built in")));
    }
    files
});

static FACES: LazyLock<Vec<Face<'static>>> = LazyLock::new(|| {
    let faces = FILES.iter().map(|(_, file)| Face::parse(file, 0));
    faces
        .collect::<Result<_, _>>()
        .expect("the built-in fonts are sound")
});

/// One of the built-in fonts, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::report) struct Font(pub usize);

impl Font {
    const TEXT: Self = Self(0);

    fn for_math(id: FontId) -> Option<Self> {
        let place = MATH_FONTS.iter().position(|&other| other == id)?;
        Some(Self(1 + place))
    }

    pub fn name(self) -> &'static str {
        &FILES[self.0].0
    }

    pub fn file(self) -> &'static [u8] {
        &FILES[self.0].1
    }

    pub fn face(self) -> &'static Face<'static> {
        &FACES[self.0]
    }

    /// The length of a unit of its outlines, in ems.
    pub fn unit(self) -> f32 {
        1.0 / f32::from(self.face().units_per_em())
    }

    fn glyph(self, character: char) -> Option<Glyph> {
        let id = self.face().glyph_index(character)?;
        Some(Glyph {
            font: self,
            id: id.0,
            character,
        })
    }
}

/// The shape of a character in one font.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::report) struct Glyph {
    pub font: Font,
    pub id: u16,
    pub character: char,
}

impl Glyph {
    pub(super) fn of_text(character: char) -> Option<Self> {
        let signs = SIGN_FONTS.into_iter().filter_map(Font::for_math);
        // At the resolution of a screen, the two bars of the text font's `=` can merge into a minus.
        let own = (character != '=').then_some(Font::TEXT);
        let mut fonts = own.into_iter().chain(signs);
        fonts.find_map(|font| font.glyph(character))
    }

    /// The glyph of `character` in KaTeX's font `id`, or else as text.
    pub(super) fn of_math(id: FontId, character: char) -> Option<Self> {
        // KaTeX's roman has the widths of the text font, but is bolder.
        if id == FontId::MainRegular && character.is_ascii_alphanumeric() {
            return Self::of_text(character);
        }
        let stored_as = ratex_font::katex_ttf_glyph_char(id, character.into());
        let own = Font::for_math(id).and_then(|font| font.glyph(stored_as));
        own.or_else(|| Self::of_text(character))
    }

    /// Its width in ems.
    pub fn advance(self) -> f32 {
        let units = self.font.face().glyph_hor_advance(GlyphId(self.id));
        f32::from(units.unwrap_or(0)) * self.font.unit()
    }

    /// Its outline in the font's units, with y upwards. A blank has none.
    pub fn outline(self) -> Option<tiny_skia::Path> {
        let mut pen = Pen(tiny_skia::PathBuilder::new());
        self.font.face().outline_glyph(GlyphId(self.id), &mut pen);
        pen.0.finish()
    }
}

struct Pen(tiny_skia::PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
