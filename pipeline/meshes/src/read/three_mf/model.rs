//! One model part of a 3MF package, read as a stream since it has an element for every vertex.

use std::borrow::Cow;
use std::collections::BTreeMap;

use assetbuild_geometry::{Affine, Color, Mesh, Vec3};
use assetbuild_text::decode_xml;
use quick_xml::events::{BytesStart, Event};

use crate::read::text::{integer, lines, number, numbers};
use crate::{Error, Result, Scene};

/// The extensions that are read, or that leave every triangle where it is, by how their namespaces end.
const UNDERSTOOD: [&str; 3] = ["/production/2015/06", "/material/2015/02", "/trianglesets/2021/07"];

#[derive(Default)]
pub struct Model {
    /// Metres in one length.
    pub unit: f64,
    pub objects: BTreeMap<u32, Object>,
    pub items: Vec<Reference>,
}

#[derive(Default)]
pub struct Object {
    pub name: String,
    /// An index into the scene's meshes.
    pub mesh: Option<u32>,
    pub components: Vec<Reference>,
}

pub struct Reference {
    pub object: u32,
    pub path: Option<String>,
    pub transform: Affine,
}

/// The model part that a package's relationships name.
pub fn start_part(relations: &[u8]) -> Option<String> {
    let text = decode_xml(relations).text;
    let mut events = quick_xml::Reader::from_str(&text);
    loop {
        match events.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag)
                if attribute(&tag, "Type").is_some_and(|kind| kind.ends_with("/3dmodel")) =>
            {
                return attribute(&tag, "Target").map(Cow::into_owned);
            }
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn attribute<'a>(tag: &'a BytesStart, name: &str) -> Option<Cow<'a, str>> {
    let mut attributes = tag.attributes();
    let found = attributes
        .with_checks(false)
        .map_while(|found| found.ok())
        .find(|found| found.key.local_name().as_ref() == name)?;
    found.normalized_value(quick_xml::XmlVersion::Implicit1_0).ok()
}

fn required<T>(tag: &BytesStart, name: &str, parse: fn(&[u8]) -> Result<T>) -> Result<T> {
    parse(attribute(tag, name).ok_or_else(|| Error::new(format!("an element lacks `{name}`")))?.trim().as_bytes())
}

fn optional(tag: &BytesStart, name: &str) -> Option<u32> {
    attribute(tag, name)?.trim().parse().ok()
}

#[derive(Default)]
struct ModelPartReader {
    model: Model,
    palettes: BTreeMap<u32, Vec<Option<Color>>>,
    palette: u32,
    /// The object being read: its id, what is known of it, its default palette and entry, and what it is for.
    id: u32,
    object: Object,
    mesh: Mesh,
    default_paint: (Option<u32>, Option<u32>),
    purpose: Purpose,
}

#[derive(Clone, Copy, Default)]
enum Purpose {
    #[default]
    Model,
    Support,
    /// Slicers keep their modifiers and other aids in such objects.
    Other,
}

pub fn read(text: &str, scene: &mut Scene) -> Result<Model> {
    let mut events = quick_xml::Reader::from_str(text);
    let mut reader = ModelPartReader::default();
    loop {
        let step = match events.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => reader.start(&tag),
            Ok(Event::End(tag)) if tag.local_name().as_ref() == "object" => reader.finish_object(scene),
            Ok(Event::End(tag)) if tag.local_name().as_ref() == "model" => return Ok(reader.model),
            Ok(Event::Eof) => Err(Error::truncated("it ends before </model>")),
            Ok(_) => Ok(()),
            Err(error) => Err(Error::new(format!("this is not well-formed XML: {error}"))),
        };
        let read_so_far = || text.as_bytes().get(..events.buffer_position() as usize).unwrap_or_default();
        step.map_err(|error| error.on_line(lines(read_so_far()).count()))?;
    }
}

impl ModelPartReader {
    fn start(&mut self, tag: &BytesStart) -> Result<()> {
        match tag.local_name().as_ref() {
            "vertex" => {
                let [x, y, z] = ["x", "y", "z"].map(|axis| required(tag, axis, number));
                self.mesh.vertices.push(Vec3::new(x?, y?, z?));
            }
            "triangle" => {
                let [a, b, c] = ["v1", "v2", "v3"].map(|corner| required(tag, corner, integer::<u32>));
                let color = || {
                    let palette = self.palettes.get(&optional(tag, "pid").or(self.default_paint.0)?)?;
                    *palette.get(optional(tag, "p1").or(self.default_paint.1)? as usize)?
                };
                self.mesh.push([a?, b?, c?], if self.palettes.is_empty() { None } else { color() });
            }
            "model" => {
                check_extensions(tag)?;
                self.model.unit = unit(attribute(tag, "unit").as_deref())?;
            }
            "basematerials" | "colorgroup" => self.palette = optional(tag, "id").unwrap_or_default(),
            "base" | "color" => {
                let hex = attribute(tag, "displaycolor").or(attribute(tag, "color"));
                self.palettes.entry(self.palette).or_default().push(hex.and_then(|hex| Color::from_hex(&hex)));
            }
            "object" => {
                self.id = required(tag, "id", integer)?;
                self.object.name =
                    attribute(tag, "name").map_or_else(|| format!("object {}", self.id), Cow::into_owned);
                self.default_paint = (optional(tag, "pid"), optional(tag, "pindex"));
                self.purpose = match attribute(tag, "type").as_deref() {
                    Some("support" | "solidsupport") => Purpose::Support,
                    Some("other") => Purpose::Other,
                    _ => Purpose::Model,
                };
            }
            "component" => self.object.components.push(reference(tag)?),
            "item" => self.model.items.push(reference(tag)?),
            name @ ("beamlattice" | "booleanshape" | "displacementmesh" | "levelset") => {
                return Err(Error::new(format!("<{name}> is not supported")).remedy("export the part as a plain mesh"));
            }
            _ => {}
        }
        Ok(())
    }

    fn finish_object(&mut self, scene: &mut Scene) -> Result<()> {
        let (mut object, mesh) = (std::mem::take(&mut self.object), std::mem::take(&mut self.mesh));
        let why_left_out = match self.purpose {
            Purpose::Model => None,
            Purpose::Support => Some("is a printing support"),
            Purpose::Other => Some("is marked as not for building"),
        };
        if let Some(why) = why_left_out {
            scene.warn(format!("\"{}\" {why}, so it is left out", object.name));
            object.components.clear();
        } else if !mesh.triangles.is_empty() {
            object.mesh = Some(scene.add_mesh(object.name.clone(), mesh)?);
        }
        self.model.objects.insert(self.id, object);
        Ok(())
    }
}

/// Refuses an extension without which the geometry may differ from what the author saw.
fn check_extensions(model: &BytesStart) -> Result<()> {
    for prefix in attribute(model, "requiredextensions").unwrap_or_default().split_whitespace() {
        // The local name of the attribute `xmlns:p` is `p`.
        let namespace = attribute(model, prefix).unwrap_or(prefix.into());
        if !UNDERSTOOD.iter().any(|end| namespace.ends_with(end)) {
            return Err(Error::new(format!("the extension {namespace} is not supported"))
                .remedy("export the part as a plain mesh"));
        }
    }
    Ok(())
}

fn unit(name: Option<&str>) -> Result<f64> {
    Ok(match name.unwrap_or("millimeter") {
        "micron" => 1e-6,
        "millimeter" => 1e-3,
        "centimeter" => 1e-2,
        "inch" => 0.0254,
        "foot" => 0.3048,
        "meter" => 1.0,
        other => return Err(Error::new(format!("\"{other}\" is not a unit of 3MF"))),
    })
}

fn reference(tag: &BytesStart) -> Result<Reference> {
    let transform = match attribute(tag, "transform").map(|text| numbers(text.as_bytes())).transpose()? {
        Some(values) if values.len() == 12 => Affine::from_cols_slice(&values),
        Some(_) => return Err(Error::new("a transform does not have 12 values")),
        None => Affine::IDENTITY,
    };
    Ok(Reference {
        object: required(tag, "objectid", integer)?,
        path: attribute(tag, "path").map(Cow::into_owned),
        transform,
    })
}
