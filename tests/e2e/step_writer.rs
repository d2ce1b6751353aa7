//! Writes small STEP assemblies of cubes, in metres.

use crate::samples::{QUADS, corners, indices};

pub struct StepFile {
    records: Vec<String>,
}

pub struct Product {
    pub definition: String,
    pub property: String,
    pub shape: String,
    pub origin: String,
}

impl StepFile {
    /// `#2` is the context of every representation.
    pub fn new() -> Self {
        let unit = "(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT($,.METRE.))";
        let context =
            "(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((#1))REPRESENTATION_CONTEXT('',''))";
        Self { records: vec![unit.into(), context.into()] }
    }

    /// Returns the record's id.
    pub fn add(&mut self, record: impl Into<String>) -> String {
        self.records.push(record.into());
        format!("#{}", self.records.len())
    }

    pub fn text(&self) -> String {
        let data: String = (1..).zip(&self.records).map(|(id, record)| format!("#{id}={record};\n")).collect();
        format!("ISO-10303-21;\nHEADER;\nENDSEC;\nDATA;\n{data}ENDSEC;\nEND-ISO-10303-21;\n")
    }

    fn point(&mut self, [x, y, z]: [f64; 3]) -> String {
        self.add(format!("CARTESIAN_POINT('',({x:?},{y:?},{z:?}))"))
    }

    pub fn frame(&mut self, x: f64) -> String {
        let point = self.point([x, 0.0, 0.0]);
        self.add(format!("AXIS2_PLACEMENT_3D('',{point},$,$)"))
    }

    /// An exact cube whose lowest corner is at `x` on the x axis.
    pub fn cube(&mut self, name: &str, x: f64, side: f64) -> String {
        let points = corners([x, 0.0, 0.0], [x + side, side, side]).map(|point| self.point(point));
        let faces = QUADS.map(|quad| {
            let ring = self.add(format!("POLY_LOOP('',({}))", quad.map(|corner| points[corner].clone()).join(",")));
            let bound = self.add(format!("FACE_OUTER_BOUND('',{ring},.T.)"));
            self.add(format!("FACE('',({bound}))"))
        });
        let shell = self.add(format!("CLOSED_SHELL('',({}))", faces.join(",")));
        self.add(format!("FACETED_BREP('{name}',{shell})"))
    }

    pub fn tessellated_cube(&mut self, x: f64, side: f64) -> String {
        let points = corners([x, 0.0, 0.0], [x + side, side, side]).map(|[x, y, z]| format!("({x:?},{y:?},{z:?})"));
        let list = self.add(format!("COORDINATES_LIST('',8,({}))", points.join(",")));
        let triangles: Vec<_> = indices().iter().map(|[a, b, c]| format!("({},{},{})", a + 1, b + 1, c + 1)).collect();
        let face = self.add(format!("TRIANGULATED_FACE('',{list},8,(),$,(),({}))", triangles.join(",")));
        self.add(format!("TESSELLATED_SOLID('triangles',({face}),$)"))
    }

    pub fn product(&mut self, name: &str, items: &[&str]) -> Product {
        let product = self.add(format!("PRODUCT('{name}','{name}','',())"));
        let formation = self.add(format!("PRODUCT_DEFINITION_FORMATION('','',{product})"));
        let definition = self.add(format!("PRODUCT_DEFINITION('design','',{formation},$)"));
        let property = self.add(format!("PRODUCT_DEFINITION_SHAPE('','',{definition})"));
        let origin = self.frame(0.0);
        let shape = self.shape(&property, "", &[&[&origin[..]], items].concat());
        Product { definition, property, shape, origin }
    }

    /// Gives a product's shape property one more representation.
    pub fn shape(&mut self, property: &str, name: &str, items: &[&str]) -> String {
        let shape = self.add(format!("SHAPE_REPRESENTATION('{name}',({}),#2)", items.join(",")));
        self.add(format!("SHAPE_DEFINITION_REPRESENTATION({property},{shape})"));
        shape
    }

    /// Places a product so that the first frame lands on the second. Returns the relationship.
    pub fn place(&mut self, child: &Product, parent: &Product, [from, to]: [&str; 2]) -> String {
        let occurrence =
            self.add(format!("NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',{},{},$)", parent.definition, child.definition));
        let transformation = self.add(format!("ITEM_DEFINED_TRANSFORMATION('','',{from},{to})"));
        let relationship = self.add(format!(
            "(REPRESENTATION_RELATIONSHIP('','',{},{})REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION({transformation})SHAPE_REPRESENTATION_RELATIONSHIP())",
            child.shape, parent.shape
        ));
        let property = self.add(format!("PRODUCT_DEFINITION_SHAPE('','',{occurrence})"));
        self.add(format!("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION({relationship},{property})"));
        relationship
    }

    /// Returns the assignment of a style.
    pub fn color(&mut self, name: &str) -> String {
        let color = self.add(format!("DRAUGHTING_PRE_DEFINED_COLOUR('{name}')"));
        let rendering = self.add(format!("SURFACE_STYLE_RENDERING(.NORMAL_SHADING.,{color})"));
        let side = self.add(format!("SURFACE_SIDE_STYLE('',({rendering}))"));
        let usage = self.add(format!("SURFACE_STYLE_USAGE(.BOTH.,{side})"));
        self.add(format!("PRESENTATION_STYLE_ASSIGNMENT(({usage}))"))
    }
}
