use super::{Colour, Mark, Paint, Point, Scene, Text, rounded};
use crate::report::rich::{Font, Glyph};
use anyhow::{Result, anyhow};
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use std::collections::BTreeMap;
use subsetter::GlyphRemapper;

const IDENTITY: SystemInfo = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

/// The glyphs that a picture uses of one font, under their numbers in the embedded subset.
#[derive(Default)]
struct Subset {
    remapper: GlyphRemapper,
    glyphs: BTreeMap<u16, Glyph>,
}

type Subsets = BTreeMap<Font, Subset>;

pub(super) fn encode(scene: &Scene) -> Result<Vec<u8>> {
    let mut subsets = Subsets::new();
    let mut content = Content::new();
    content.transform([1.0, 0.0, 0.0, -1.0, 0.0, scene.height]);
    content
        .set_line_cap(LineCapStyle::RoundCap)
        .set_line_join(LineJoinStyle::RoundJoin);
    for mark in scene.all_marks() {
        add(&mut content, &mark, &mut subsets);
    }

    let mut pdf = Pdf::new();
    let [catalog, pages, page, stream] = [1, 2, 3, 4].map(Ref::new);
    // Older pdfTeX warns about any later version.
    pdf.set_version(1, 4);
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page]).count(1);
    pdf.stream(stream, &content.finish());
    let mut fonts = Vec::new();
    let mut next = Ref::new(5);
    for (&font, subset) in &subsets {
        let embedded = embed(&mut pdf, font, subset, [(); 5].map(|()| next.bump()))?;
        fonts.push((Name(font.name().as_bytes()), embedded));
    }
    let size = Rect::new(0.0, 0.0, scene.width, scene.height);
    pdf.page(page)
        .parent(pages)
        .media_box(size)
        .contents(stream)
        .resources()
        .fonts()
        .pairs(fonts);
    Ok(pdf.finish())
}

fn add(content: &mut Content, mark: &Mark, subsets: &mut Subsets) {
    match mark {
        Mark::Path(points, paint) => draw(content, paint, |content| {
            for (i, &(x, y)) in points.iter().enumerate() {
                match i {
                    0 => content.move_to(rounded(x), rounded(y)),
                    _ => content.line_to(rounded(x), rounded(y)),
                };
            }
        }),
        Mark::Circle(centre, radius, paint) => {
            draw(content, paint, |content| circle(content, *centre, *radius));
        }
        Mark::Text(text) => write(content, text, subsets),
    }
}

fn circle(content: &mut Content, (x, y): Point, radius: f32) {
    // Four cubic arcs, whose handles are this fraction of the radius.
    const HANDLE: f32 = 0.5523;
    content.move_to(x + radius, y);
    for (a, b) in [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)] {
        let at = |along: f32, across: f32| {
            [
                x + radius * (a * along - b * across),
                y + radius * (b * along + a * across),
            ]
            .map(rounded)
        };
        let [x1, y1] = at(1.0, HANDLE);
        let [x2, y2] = at(HANDLE, 1.0);
        let [x3, y3] = at(0.0, 1.0);
        content.cubic_to(x1, y1, x2, y2, x3, y3);
    }
}

fn fractions(colour: Colour) -> [f32; 3] {
    colour
        .0
        .map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}

fn draw(content: &mut Content, paint: &Paint, trace: impl FnOnce(&mut Content)) {
    if let Some([red, green, blue]) = paint.fill.map(fractions) {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(([red, green, blue], width)) = paint
        .stroke
        .map(|(colour, width)| (fractions(colour), width))
    {
        content
            .set_stroke_rgb(red, green, blue)
            .set_line_width(width);
    }
    trace(content);
    match (paint.fill, paint.stroke) {
        (Some(_), Some(_)) => content.close_fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, _) => content.stroke(),
    };
}

fn write(content: &mut Content, text: &Text, subsets: &mut Subsets) {
    let [red, green, blue] = fractions(text.colour);
    let [a, b, c, d] = match text.upright {
        true => [0.0, -1.0, -1.0, 0.0],
        false => [1.0, 0.0, 0.0, -1.0],
    };
    let (glyphs, rules) = text.set();
    content.set_fill_rgb(red, green, blue).begin_text();
    for run in glyphs.chunk_by(|a, b| a.glyph.font == b.glyph.font && a.scale == b.scale) {
        let font = run[0].glyph.font;
        let subset = subsets.entry(font).or_default();
        content.set_font(Name(font.name().as_bytes()), run[0].scale);
        for placed in run {
            let number = subset.remapper.remap(placed.glyph.id);
            subset.glyphs.insert(number, placed.glyph);
            content
                .set_text_matrix([a, b, c, d, rounded(placed.at.0), rounded(placed.at.1)])
                .show(Str(&number.to_be_bytes()));
        }
    }
    content.end_text();
    rules.iter().for_each(|rule| add(content, rule, subsets));
}

fn embed(
    pdf: &mut Pdf,
    source: Font,
    subset: &Subset,
    [font, glyphs, descriptor, file, unicode]: [Ref; 5],
) -> Result<Ref> {
    let data = subsetter::subset(source.file(), 0, &subset.remapper)
        .map_err(|error| anyhow!("cannot embed the font: {error}"))?;
    // Different subsets need different names, or a document with two figures may mix them up.
    let tag: String = (0..6)
        .map(|i| char::from(b'A' + (crc32fast::hash(&data) >> (4 * i) & 15) as u8))
        .collect();
    let name = format!("{tag}+{}", source.name());
    let name = Name(name.as_bytes());
    pdf.type0_font(font)
        .base_font(name)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(glyphs)
        .to_unicode(unicode);
    let mut cid = pdf.cid_font(glyphs);
    cid.subtype(CidFontType::Type2)
        .base_font(name)
        .system_info(IDENTITY)
        .font_descriptor(descriptor);
    let mut widths = cid.cid_to_gid_map_predefined(Name(b"Identity")).widths();
    let mut cmap = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
    for (&number, glyph) in &subset.glyphs {
        widths.consecutive(number, [1000.0 * glyph.advance()]);
        cmap.pair(number, glyph.character);
    }
    drop(widths);
    drop(cid);
    let face = source.face();
    let bounds = face.global_bounding_box();
    let scaled = |units: i16| 1000.0 * f32::from(units) * source.unit();
    pdf.font_descriptor(descriptor)
        .name(name)
        .flags(FontFlags::SERIF | FontFlags::SYMBOLIC)
        .bbox(Rect::new(
            scaled(bounds.x_min),
            scaled(bounds.y_min),
            scaled(bounds.x_max),
            scaled(bounds.y_max),
        ))
        .italic_angle(face.italic_angle())
        .ascent(scaled(face.ascender()))
        .descent(scaled(face.descender()))
        .cap_height(683.0)
        .stem_v(69.0)
        .font_file2(file);
    pdf.stream(file, &data)
        .pair(Name(b"Length1"), data.len() as i32);
    pdf.cmap(unicode, &cmap.finish());
    Ok(font)
}
