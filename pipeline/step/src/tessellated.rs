//! The triangles of AP242, which stand in for a solid's exact faces.

use std::collections::hash_map::Entry;

use assetbuild_geometry::repair::{Repairs, repair};
use assetbuild_geometry::{Form, MOST_TRIANGLES, Mesh};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::brep::Meshed;
use crate::error::Result;
use crate::product::{Item, Palette};
use crate::syntax::{Record, Value};

pub fn read(item: &Item, palette: &Palette) -> Result<Meshed> {
    let record = item.record;
    let faces = if record.kind.starts_with(b"TESSELLATED") { record.arg(1)?.records()? } else { vec![record] };
    let (mut mesh, mut lists, mut seen) = (Mesh::default(), FxHashMap::default(), FxHashSet::default());
    for face in faces.into_iter().filter(|face| seen.insert(face.start)) {
        // A face has a link to exact geometry before its indices, and a surface set has none.
        let indices_at = match face.kind {
            b"TRIANGULATED_FACE" | b"COMPLEX_TRIANGULATED_FACE" => 5,
            b"TRIANGULATED_SURFACE_SET" | b"COMPLEX_TRIANGULATED_SURFACE_SET" => 4,
            b"TESSELLATED_EDGE" | b"TESSELLATED_CONNECTING_EDGE" | b"TESSELLATED_VERTEX" => continue,
            _ => return Err(face.unexpected("triangles")),
        };
        let coordinates = face.arg(1)?.record()?;
        if let Entry::Vacant(entry) = lists.entry(coordinates.start) {
            let first = mesh.vertices.len();
            for point in coordinates.arg(2)?.list()? {
                mesh.vertices.push(point.triple()? * item.units.length);
            }
            entry.insert(first..mesh.vertices.len());
        }
        let color = palette.of(face).or(palette.of(record));
        for triangle in triangles(face, indices_at, lists[&coordinates.start].len())? {
            mesh.push(triangle.map(|corner| (lists[&coordinates.start].start + corner) as u32), color);
        }
        if mesh.triangles.len() > MOST_TRIANGLES {
            return Err(record.fault(format!("has more than the limit of {MOST_TRIANGLES} triangles")));
        }
    }
    if mesh.vertices.iter().any(|vertex| vertex.abs().max_element() > 1e12) {
        return Err(record.fault("has points too far from the origin"));
    }
    let mut forms = repair(mesh, &mut Repairs::default());
    if record.kind != b"TESSELLATED_SOLID" {
        forms = forms
            .into_iter()
            .map(|form| if let Form::Open { mesh, .. } = form { Form::Sheet(mesh) } else { form })
            .collect();
    }
    Ok(Meshed { forms, ..Meshed::default() })
}

/// As indices from zero into the face's list of `points` coordinates.
fn triangles(face: Record, indices_at: usize, points: usize) -> Result<Vec<[usize; 3]>> {
    let [indices, main] = face.args_from(indices_at)?;
    let indices: Vec<usize> = indices.list()?.map(Value::count).collect::<Result<_>>()?;
    let corner = |value: Value| {
        let number = value.count()?;
        let number = if indices.is_empty() { Some(number) } else { indices.get(number.wrapping_sub(1)).copied() };
        number
            .filter(|number| (1..=points).contains(number))
            .map(|number| number - 1)
            .ok_or_else(|| face.fault("has an index beyond its points"))
    };
    let runs =
        |lists: Value| lists.list()?.map(|run| run.list()?.map(corner).collect()).collect::<Result<Vec<Vec<usize>>>>();
    let mut triangles = Vec::new();
    // A plain triangle is a strip of one.
    for strip in runs(main)? {
        triangles.extend(
            strip.windows(3).enumerate().map(|(step, corners)| [corners[step % 2], corners[1 - step % 2], corners[2]]),
        );
    }
    if face.kind.starts_with(b"COMPLEX") {
        for fan in runs(face.arg(indices_at + 2)?)? {
            triangles.extend(fan.windows(2).skip(1).map(|side| [fan[0], side[0], side[1]]));
        }
    }
    Ok(triangles)
}
