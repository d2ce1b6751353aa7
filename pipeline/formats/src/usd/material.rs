//! Materials to draw with, and materials to touch.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::Color;
use assetbuild_model::{Assets, Contact, Robot, Visual, significant};

use super::layer::{Layer, Prim, float, tuple};
use crate::mesh_files::{image_of, image_path};

type Look = (Color, Option<usize>);

pub struct Materials {
    /// The name of their scope, and its path.
    scope: String,
    path: String,
    looks: BTreeSet<Look>,
    /// By name.
    surfaces: BTreeMap<String, Contact>,
}

fn look(visual: &Visual, assets: &Assets) -> Look {
    (visual.color, image_of(visual.geometry, assets))
}

fn look_name((color, image): Look, assets: &Assets) -> String {
    format!("{}_{}", image.map_or("color", |image| &assets.images[image].0), color.hex())
}

fn surface_name(contact: &Contact) -> String {
    let [friction, restitution] = [contact.friction(), contact.restitution()].map(float);
    let soft = contact.compliance.map_or(String::new(), |depth| format!("_compliance_{}", float(depth)));
    format!("friction_{friction}_restitution_{restitution}{soft}").replace(['.', '-'], "_")
}

impl Materials {
    pub fn new(robot: &Robot, assets: &Assets, top: &str, scope: String) -> Self {
        Self {
            path: format!("/{top}/{scope}"),
            scope,
            looks: robot.links.iter().flat_map(|link| &link.visuals).map(|visual| look(visual, assets)).collect(),
            surfaces: robot
                .links
                .iter()
                .flat_map(|link| &link.colliders)
                .map(|each| (surface_name(&each.contact), each.contact))
                .collect(),
        }
    }

    pub fn look_path(&self, visual: &Visual, assets: &Assets) -> String {
        format!("<{}/{}>", self.path, look_name(look(visual, assets), assets))
    }

    pub fn surface_path(&self, contact: &Contact) -> String {
        format!("<{}/{}>", self.path, surface_name(contact))
    }

    pub fn write(&self, layer: &mut Layer, assets: &Assets, folder: &str) {
        layer.scope(&self.scope, |layer| {
            self.looks.iter().for_each(|&look| self.write_look(layer, look, assets, folder));
            for (name, contact) in &self.surfaces {
                let [friction, restitution] = [contact.friction(), contact.restitution()].map(float);
                let schemas = &["PhysicsMaterialAPI", "PhysxMaterialAPI"];
                layer.prim(Prim { kind: "Material", name, schemas, ..Prim::default() }, |layer| {
                    layer.line(format!("float physics:staticFriction = {friction}"));
                    layer.line(format!("float physics:dynamicFriction = {friction}"));
                    layer.line(format!("float physics:restitution = {restitution}"));
                    layer.line("uniform token physxMaterial:frictionCombineMode = \"min\"");
                    layer.line("uniform token physxMaterial:restitutionCombineMode = \"max\"");
                    if let Some(stiffness) = contact.stiffness() {
                        let [stiffness, damping] = [stiffness, 2.0 * stiffness.sqrt()].map(float);
                        layer.line("bool physxMaterial:compliantContactAccelerationSpring = 1");
                        layer.line(format!("float physxMaterial:compliantContactStiffness = {stiffness}"));
                        layer.line(format!("float physxMaterial:compliantContactDamping = {damping}"));
                    }
                });
            }
        });
    }

    fn write_look(&self, layer: &mut Layer, look: Look, assets: &Assets, folder: &str) {
        let name = look_name(look, assets);
        let output = |shader: &str, output: &str| format!("<{}/{name}/{shader}.outputs:{output}>", self.path);
        let shader = |layer: &mut Layer, name: &str, id: &str, lines: &[String]| {
            layer.prim(Prim { kind: "Shader", name, ..Prim::default() }, |layer| {
                layer.line(format!("uniform token info:id = \"{id}\""));
                lines.iter().for_each(|line| layer.line(line));
            });
        };
        let [red, green, blue, opacity] = look.0.linear().map(|channel| significant(channel, 4));
        layer.prim(Prim { kind: "Material", name: &name, ..Prim::default() }, |layer| {
            layer.line(format!("token outputs:surface.connect = {}", output("surface", "surface")));
            let diffuse = match look.1 {
                Some(_) => format!("color3f inputs:diffuseColor.connect = {}", output("texture", "rgb")),
                None => format!("color3f inputs:diffuseColor = ({red}, {green}, {blue})"),
            };
            let lines = [diffuse, format!("float inputs:opacity = {opacity}"), "token outputs:surface".into()];
            shader(layer, "surface", "UsdPreviewSurface", &lines);
            if let Some(image) = look.1 {
                let lines = [
                    format!("asset inputs:file = @{folder}{}@", image_path(&assets.images[image])),
                    format!("float4 inputs:scale = {}", tuple([red, green, blue, "1".into()])),
                    format!("float2 inputs:st.connect = {}", output("coordinates", "result")),
                    "token inputs:wrapS = \"repeat\"".into(),
                    "token inputs:wrapT = \"repeat\"".into(),
                    "float3 outputs:rgb".into(),
                ];
                shader(layer, "texture", "UsdUVTexture", &lines);
                let lines = ["string inputs:varname = \"st\"".into(), "float2 outputs:result".into()];
                shader(layer, "coordinates", "UsdPrimvarReader_float2", &lines);
            }
        });
    }
}
