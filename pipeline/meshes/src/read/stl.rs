//! STL, binary and ASCII. The size tells them apart, as many binary files start with `solid` too.

use assetbuild_geometry::{Color, MOST_TRIANGLES, Mesh, Vec3};
use assetbuild_text::{Doubt, decode_name, without_bom};

use super::polygon::{self, Corner, Paint};
use super::text::{keyword, lines, point, quoted, words};
use crate::{Error, Result, Scene};

const HEADER: usize = 84;
const RECORD: usize = 50;

fn stated_count(bytes: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(80..)?.first_chunk()?) as usize)
}

pub fn is_binary(bytes: &[u8]) -> bool {
    stated_count(bytes).is_some_and(|count| bytes.len() as u64 == HEADER as u64 + RECORD as u64 * count as u64)
}

pub fn read(bytes: &[u8]) -> Result<Scene> {
    let start = without_bom(bytes).trim_ascii_start();
    let headed_solid = start.get(..5).is_some_and(|word| word.eq_ignore_ascii_case(b"solid"));
    // The count in a binary file has a zero byte, and so has most any triangle.
    let is_text = !bytes.iter().take(1024).skip(80).take_while(|&&byte| byte != b'\n').any(|&byte| byte == 0);
    match (is_binary(bytes), headed_solid && is_text) {
        (false, true) => ascii(bytes),
        (false, false) if !bytes.iter().take(1024).any(|&byte| byte < b'\t') => {
            Err(Error::new("this is text, and does not start with `solid` as ASCII STL does"))
        }
        _ => binary(bytes),
    }
}

/// The header and the records of one binary file.
type Section<'a> = (&'a [u8], &'a [[u8; RECORD]]);

/// The files that were joined end to end, if whole files account for every byte.
fn whole_files(mut bytes: &[u8]) -> Option<Vec<Section<'_>>> {
    let mut files = Vec::new();
    while !bytes.is_empty() {
        let length = stated_count(bytes).filter(|&count| count > 0)?.checked_mul(RECORD)?;
        let (records, rest) = bytes[HEADER..].split_at_checked(length)?;
        files.push((&bytes[..HEADER], records.as_chunks().0));
        bytes = rest;
    }
    Some(files)
}

/// The records of a file whose size is not the one that its header gives.
fn miscounted<'a>(bytes: &'a [u8], scene: &mut Scene) -> Result<Section<'a>> {
    let stated = stated_count(bytes).ok_or_else(|| Error::truncated("it is shorter than an STL header"))?;
    let (header, body) = bytes.split_at(HEADER);
    let (records, spare) = body.as_chunks::<RECORD>();
    if records.len() < stated {
        return Err(Error::truncated(format!("its header counts {stated} triangles, and it holds {}", records.len())));
    }
    // Writers that stream leave the count at zero; others pad the end.
    if records[stated..].as_flattened().iter().any(|&byte| byte != 0) {
        if spare.is_empty() {
            scene.warn(format!("the header counts {stated} triangles, and all {} in the file are read", records.len()));
            return Ok((header, records));
        }
        let unread = body.len() - stated * RECORD;
        scene.warn(format!("{unread} bytes follow the {stated} triangles that the header counts, and are not read"));
    }
    Ok((header, &records[..stated]))
}

fn binary(bytes: &[u8]) -> Result<Scene> {
    let mut scene = Scene::default();
    let sections = match whole_files(bytes) {
        Some(files) => files,
        None => vec![miscounted(bytes, &mut scene)?],
    };
    if sections.len() > 1 {
        scene.warn(format!("it holds {} STL files joined end to end, and all are read", sections.len()));
    }
    let count: usize = sections.iter().map(|(_, records)| records.len()).sum();
    if count > MOST_TRIANGLES {
        return Err(Error::beyond_limit(MOST_TRIANGLES, "triangles"));
    }
    // Welding as it reads keeps a large file to a sixth of the vertices.
    let (mut mesh, mut welder) = (Mesh::default(), assetbuild_geometry::Welder::with_room(count / 2));
    for (header, records) in sections {
        let tagged = memchr::memmem::find(&header[..76], b"COLOR=").filter(|at| at + 10 <= 80);
        let overall = tagged.map(|at| Color([header[at + 6], header[at + 7], header[at + 8], u8::MAX]));
        for record in records {
            let floats = record[12..48].as_chunks::<4>().0;
            let float = |index: usize| f64::from(f32::from_le_bytes(floats[index]));
            let mut corner = |k: usize| welder.index(Vec3::new(float(3 * k), float(3 * k + 1), float(3 * k + 2)));
            let color = face_color(u16::from_le_bytes([record[48], record[49]]), overall);
            mesh.push([corner(0), corner(1), corner(2)], color);
        }
    }
    mesh.vertices = welder.vertices;
    scene.place_only(String::new(), mesh)
}

/// Magics puts an overall colour in the header and red in the low bits; VisCAM and SolidView put blue there.
fn face_color(attribute: u16, overall: Option<Color>) -> Option<Color> {
    let [low, middle, high] = [0, 5, 10].map(|shift| (((attribute >> shift) & 31) * 255 / 31) as u8);
    match (overall, attribute >> 15 == 1) {
        (Some(_), false) if attribute != 0 => Some(Color([low, middle, high, u8::MAX])),
        (None, true) => Some(Color([high, middle, low, u8::MAX])),
        _ => overall,
    }
}

fn ascii(bytes: &[u8]) -> Result<Scene> {
    let mut mesh = Mesh::default();
    let mut welder = assetbuild_geometry::Welder::default();
    let mut name = None;
    let mut doubt = None;
    let mut corners = Vec::new();
    let mut last_line = 0;
    let mut ended = false;
    for (number, line) in lines(bytes).filter(|(_, line)| !line.is_empty()) {
        let (first, rest) = keyword(line);
        let mut read_line = || {
            if first.eq_ignore_ascii_case(b"solid") {
                if name.is_none() {
                    let decoded = decode_name(rest);
                    name = Some(decoded.text.into_owned());
                    doubt = decoded.doubt.map(|doubt| Doubt { line: number, ..doubt });
                }
                ended = false;
                return Ok(());
            }
            let mut words = words(line);
            while !ended && let Some(word) = words.next() {
                let is = |keyword: &str| word.eq_ignore_ascii_case(keyword.as_bytes());
                if is("vertex") {
                    corners.push(Corner { vertex: welder.index(point(&mut words)?), uv: None });
                } else if is("endloop") || (is("endfacet") && !corners.is_empty()) {
                    if corners.len() < 3 {
                        return Err(Error::new("a facet has fewer than three vertices"));
                    }
                    mesh.vertices.extend_from_slice(&welder.vertices[mesh.vertices.len()..]);
                    polygon::push(&mut mesh, &std::mem::take(&mut corners), Paint::default())?;
                } else if is("normal") || is("color") {
                    // Normals are not needed, and are often `nan` or `1.#QNAN`.
                    words.by_ref().take(3).count();
                } else if is("endsolid") || is("solid") {
                    ended = true;
                } else if !["facet", "outer", "loop", "endfacet", "end"].into_iter().any(is) {
                    return Err(Error::new(format!("{} is not an STL keyword", quoted(word))));
                }
            }
            Ok(())
        };
        last_line = number;
        if let Err(error) = read_line() {
            let cut_short = lines(bytes).skip(number).all(|(_, line)| line.is_empty());
            return Err(if cut_short { Error::truncated("it ends within a facet") } else { error }.on_line(number));
        }
    }
    if !ended || !corners.is_empty() {
        return Err(Error::truncated("it ends without `endsolid`").on_line(last_line));
    }
    let mut scene = Scene::default().place_only(name.unwrap_or_default(), mesh)?;
    scene.warn_of_doubtful_names(doubt);
    Ok(scene)
}
