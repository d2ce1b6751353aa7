//! The faces of one `<geometry>`.

use std::collections::BTreeMap;

use assetbuild_geometry::{Mesh, Vec3};
use roxmltree::Node;

use super::document::{Ids, child, children, fault, line};
use super::{Bindings, key};
use crate::Result;
use crate::read::polygon::{self, Corner};
use crate::read::text::{integer, keyword, numbers};

pub fn read<'a>(geometry: Node<'a, 'a>, ids: &Ids<'a>, bindings: &Bindings) -> Result<Mesh> {
    let mut mesh = Mesh::default();
    if let Some(other) = child(geometry, "brep").or(child(geometry, "convex_mesh")) {
        return Err(fault(other, "only <mesh> geometry is supported").remedy("export triangles, or STEP"));
    }
    // Where each source of positions lies among the mesh's vertices.
    let mut ranges = BTreeMap::new();
    let mut uv_tables = BTreeMap::new();
    for faces in child(geometry, "mesh").iter().flat_map(Node::children) {
        let kind = faces.tag_name().name();
        if !["triangles", "polylist", "polygons", "tristrips", "trifans"].contains(&kind)
            || faces.attribute("count") == Some("0")
        {
            continue;
        }
        if let Some(holed) = child(faces, "ph") {
            return Err(fault(holed, "polygons with holes are not supported").remedy("export triangles"));
        }
        let by_vertex = input(faces, "VERTEX").ok_or_else(|| fault(faces, "these faces have no VERTEX input"))?;
        let vertices = ids.follow(by_vertex, "source", "vertices")?;
        let positions =
            input(vertices, "POSITION").ok_or_else(|| fault(vertices, "these vertices have no POSITION"))?;
        let source = ids.follow(positions, "source", "source")?;
        if let std::collections::btree_map::Entry::Vacant(entry) = ranges.entry(key(source.id())) {
            let first = mesh.vertices.len() as u32;
            mesh.vertices.extend(table::<3>(source, ids)?.into_iter().map(Vec3::from_array));
            entry.insert(first..mesh.vertices.len() as u32);
        }
        let range = &ranges[&key(source.id())];
        let vertex_offset = offset(by_vertex)?;
        let (by_uv, uv_offset) = match input(faces, "TEXCOORD") {
            Some(by_uv) => (Some(by_uv), offset(by_uv)?),
            None => (input(vertices, "TEXCOORD"), vertex_offset),
        };
        let uvs: &[[f64; 2]] = match by_uv.and_then(|by_uv| ids.follow(by_uv, "source", "source").ok()) {
            Some(source) => {
                uv_tables.entry(key(source.id())).or_insert_with(|| table::<2>(source, ids).unwrap_or_default())
            }
            None => &[],
        };
        let stride = children(faces, "input").try_fold(1, |most, input| offset(input).map(|at| most.max(at + 1)))?;
        let paint = faces.attribute("material").and_then(|symbol| bindings.get(symbol)).copied().unwrap_or_default();

        for list in children(faces, "p") {
            let indices = integers(list, ids)?;
            let corner = |row: &[u32]| {
                let vertex = range.clone().nth(row[vertex_offset] as usize);
                let uv = uvs.get(row[uv_offset] as usize).map(|uv| uv.map(|value| value as f32));
                Corner { vertex: vertex.unwrap_or(u32::MAX), uv }
            };
            let corners: Vec<Corner> = indices.chunks_exact(stride).map(corner).collect();
            if corners.iter().any(|corner| corner.vertex == u32::MAX) {
                return Err(fault(list, "an index names no vertex"));
            }
            mesh.triangles.reserve(corners.len() / 3);
            let mut push = |face: &[Corner]| polygon::push(&mut mesh, face, paint).map_err(|e| e.on_line(line(list)));
            let uneven = || fault(list, "the list of indices does not divide into its faces");
            match kind {
                _ if indices.len() % stride != 0 => return Err(uneven()),
                "triangles" if !corners.len().is_multiple_of(3) => return Err(uneven()),
                "triangles" => corners.chunks_exact(3).try_for_each(push)?,
                "polygons" => push(&corners)?,
                "trifans" => corners.windows(2).skip(1).try_for_each(|two| push(&[corners[0], two[0], two[1]]))?,
                "tristrips" => (corners.windows(3).enumerate())
                    .try_for_each(|(k, three)| push(&[three[k % 2], three[1 - k % 2], three[2]]))?,
                _ => {
                    let mut rest = &corners[..];
                    for count in child(faces, "vcount").map_or(Ok(Vec::new()), |counts| integers(counts, ids))? {
                        push(rest.split_off(..count as usize).ok_or_else(uneven)?)?;
                    }
                    if !rest.is_empty() {
                        return Err(uneven());
                    }
                }
            }
        }
    }
    Ok(mesh)
}

fn input<'a>(parent: Node<'a, 'a>, semantic: &str) -> Option<Node<'a, 'a>> {
    children(parent, "input").find(|input| input.attribute("semantic") == Some(semantic))
}

fn offset(input: Node) -> Result<usize> {
    let offset = integer::<u16>(input.attribute("offset").unwrap_or("0").trim().as_bytes());
    offset.map(usize::from).map_err(|error| error.on_line(line(input)))
}

fn integers<'a>(list: Node<'a, 'a>, ids: &Ids<'a>) -> Result<Vec<u32>> {
    let mut rest = ids.list(list).trim_ascii_start();
    let mut indices = Vec::with_capacity(rest.len() / 4);
    while !rest.is_empty() {
        let (index, length) = match leading_index(rest) {
            Some(plain) => plain,
            // Some exporters write -1 for a corner with no texture coordinate.
            None => {
                let word = keyword(rest).0;
                let index = integer::<i64>(word).map_err(|error| error.on_line(line(list)))?;
                (u32::try_from(index).unwrap_or(u32::MAX), word.len())
            }
        };
        indices.push(index);
        rest = rest[length..].trim_ascii_start();
    }
    Ok(indices)
}

/// A word of up to seven digits and its length, from eight bytes at once.
fn leading_index(text: &[u8]) -> Option<(u32, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let bytes: &[u8; 8] = text.first_chunk()?;
    let digits = u64::from_le_bytes(*bytes) ^ (0x30 * EACH);
    let length = ((digits | digits.wrapping_add(6 * EACH)) & (0xF0 * EACH)).trailing_zeros() as usize / 8;
    if length == 0 || !bytes.get(length)?.is_ascii_whitespace() {
        return None;
    }
    // Neighbours join into numbers of two digits, then four, then eight.
    let ones = digits << (64 - 8 * length);
    let twos = (ones.wrapping_mul(10) + (ones >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (twos.wrapping_mul(100) + (twos >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some(((fours.wrapping_mul(10_000) + (fours >> 32)) as u32, length))
}

/// The first `N` columns of a `<source>`.
fn table<'a, const N: usize>(source: Node<'a, 'a>, ids: &Ids<'a>) -> Result<Vec<[f64; N]>> {
    let array = child(source, "float_array").ok_or_else(|| fault(source, "this source has no <float_array>"))?;
    let values = numbers(ids.list(array)).map_err(|error| error.on_line(line(array)))?;
    let accessor = source.descendants().find(|node| node.has_tag_name("accessor"));
    let setting = |name: &str| accessor.and_then(|accessor| accessor.attribute(name)?.trim().parse::<usize>().ok());
    let stride = setting("stride").unwrap_or(N);
    if stride < N {
        return Err(fault(source, format!("this source has fewer than {N} values in a row")));
    }
    let rows = values.get(setting("offset").unwrap_or(0)..).unwrap_or_default().chunks(stride);
    Ok(rows.filter_map(|row| row.first_chunk().copied()).collect())
}

#[cfg(test)]
mod tests {
    use super::leading_index;

    #[test]
    fn an_index_is_read_only_where_it_is_a_whole_word_of_digits() {
        for index in (0..2_000).chain([99_999, 1_234_567, 9_999_999]) {
            assert_eq!(leading_index(format!("{index}\n12 345 6").as_bytes()), Some((index, index.to_string().len())));
        }
        for text in ["12345678 ", "-1 2 3 4 5", "12: 3 4 5", "1.5 2 3 4", "1é 2 3 4 5", "1 2"] {
            assert_eq!(leading_index(text.as_bytes()), None, "{text}");
        }
    }
}
