//! A layer of USD as a tree of prims, before it is written as text or as binary.

use assetbuild_geometry::{Pose, Quat, Vec3};
use assetbuild_model::word_enum;

use crate::text::{snapped, wxyz};

/// One file. Its units are metres and kilograms, and z is up.
pub struct Layer {
    /// Its only prim at the top, which is also its default prim.
    pub top: Prim,
    /// Entries for its `customLayerData`, as lines of text. A binary layer has none.
    pub custom_data: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Prim {
    /// The prim's type. A prim without one only adds to a prim that is defined elsewhere.
    pub type_name: Option<&'static str>,
    /// It must be an identifier.
    pub name: String,
    pub display_name: Option<String>,
    /// Its place in USD's hierarchy of models.
    pub kind: Option<&'static str>,
    pub is_instanceable: bool,
    pub reference: Option<Reference>,
    pub schemas: Vec<String>,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Prim>,
    /// Layers that the user can switch on. A binary layer has none.
    pub options: Vec<OptionalLayer>,
    /// The user's own text, which only a layer of text can hold.
    pub passthrough: String,
}

#[derive(Clone)]
pub struct Reference {
    pub file: String,
    /// The path of a prim in that file, or `None` for its default prim.
    pub prim: Option<String>,
}

/// A variant set whose variant [`Self::ON`] loads a file, and which starts as [`Self::OFF`].
#[derive(Clone)]
pub struct OptionalLayer {
    pub name: &'static str,
    pub file: String,
}

impl OptionalLayer {
    pub const ON: &str = "Enabled";
    pub const OFF: &str = "Disabled";
}

word_enum! {
    /// The type of an attribute, or of each element of its array. A relationship counts as an attribute here.
    pub enum Type {
        Bool = "bool",
        Int = "int",
        Uint = "uint",
        Float = "float",
        Double = "double",
        Float2 = "float2",
        Float3 = "float3",
        Float4 = "float4",
        Double3 = "double3",
        Point = "point3f",
        Vector = "vector3f",
        Normal = "normal3f",
        Color = "color3f",
        TexCoord = "texCoord2f",
        Quatf = "quatf",
        Quatd = "quatd",
        Token = "token",
        String = "string",
        Asset = "asset",
        Relationship = "rel",
    }
}

impl Type {
    /// How many numbers one element has.
    pub fn width(self) -> usize {
        match self {
            Self::Float2 | Self::TexCoord => 2,
            Self::Float3 | Self::Double3 | Self::Point | Self::Vector | Self::Normal | Self::Color => 3,
            Self::Float4 | Self::Quatf | Self::Quatd => 4,
            _ => 1,
        }
    }

    pub fn is_double(self) -> bool {
        matches!(self, Self::Double | Self::Double3 | Self::Quatd)
    }
}

#[derive(Clone)]
pub struct Attribute {
    pub name: String,
    pub element: Type,
    pub value: Value,
    pub is_array: bool,
    pub is_uniform: bool,
    pub is_custom: bool,
    pub interpolation: Option<&'static str>,
}

/// The numbers of all elements follow each other. A quaternion has its real part first.
#[derive(Clone)]
pub enum Value {
    /// The attribute is only declared.
    None,
    Numbers(Vec<f64>),
    /// Each number is an integer over ten to the `decimals`. A mesh has millions, and these are quick to write.
    Fixed {
        integers: Vec<i32>,
        decimals: usize,
    },
    Words(Vec<String>),
    /// The targets of a relationship, or the source that an attribute is connected to.
    Paths(Vec<String>),
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Numbers(vec![number])
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        f64::from(flag).into()
    }
}

impl<const N: usize> From<[f64; N]> for Value {
    fn from(numbers: [f64; N]) -> Self {
        Self::Numbers(numbers.into())
    }
}

impl From<Vec3> for Value {
    fn from(point: Vec3) -> Self {
        snapped(point).into()
    }
}

impl From<Quat> for Value {
    fn from(rotation: Quat) -> Self {
        wxyz(rotation).into()
    }
}

impl From<&str> for Value {
    fn from(word: &str) -> Self {
        Self::Words(vec![word.to_owned()])
    }
}

impl Attribute {
    pub fn array(&mut self) -> &mut Self {
        self.is_array = true;
        self
    }

    pub fn uniform(&mut self) -> &mut Self {
        self.is_uniform = true;
        self
    }

    /// Marks it as belonging to no schema.
    pub fn custom(&mut self) -> &mut Self {
        self.is_custom = true;
        self
    }

    pub fn type_name(&self) -> String {
        [self.element.name(), if self.is_array { "[]" } else { "" }].concat()
    }
}

impl Layer {
    pub fn new(top: Prim) -> Self {
        Self { top, custom_data: Vec::new() }
    }

    /// The user's names for the prims that could not have them.
    pub fn renamed(&self) -> Vec<String> {
        self.top.with_descendants().into_iter().filter_map(|prim| prim.display_name.clone()).collect()
    }
}

impl Prim {
    pub fn new(type_name: &'static str, name: &str) -> Self {
        Self { type_name: Some(type_name), ..Self::over(name) }
    }

    /// A prim that only adds to the one of the same path.
    pub fn over(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn scope(name: &str, children: Vec<Self>) -> Self {
        Self { children, ..Self::new("Scope", name) }
    }

    /// Gives the prim the user's name for it, where that differs from its own.
    pub fn shown_as(self, name: &str) -> Self {
        let display_name = if name == self.name { None } else { Some(name.to_owned()) };
        Self { display_name, ..self }
    }

    pub fn apply(&mut self, schema: impl Into<String>) {
        self.schemas.push(schema.into());
    }

    pub fn set(&mut self, element: Type, name: impl Into<String>, value: impl Into<Value>) -> &mut Attribute {
        let index = self.attributes.len();
        self.attributes.push(Attribute {
            name: name.into(),
            element,
            value: value.into(),
            is_array: false,
            is_uniform: false,
            is_custom: false,
            interpolation: None,
        });
        &mut self.attributes[index]
    }

    pub fn relate(&mut self, name: impl Into<String>, targets: impl IntoIterator<Item = String>) {
        self.set(Type::Relationship, name, Value::Paths(Vec::from_iter(targets)));
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.attributes.iter().any(|each| each.name == attribute)
    }

    pub fn set_transform(&mut self, pose: &Pose, scale: Option<Vec3>) {
        let first = self.attributes.len();
        self.set(Type::Double3, "xformOp:translate", pose.translation);
        self.set(Type::Quatd, "xformOp:orient", pose.rotation);
        if let Some(scale) = scale {
            self.set(Type::Double3, "xformOp:scale", scale.to_array());
        }
        let order = self.attributes[first..].iter().map(|operation| operation.name.clone()).collect();
        self.set(Type::Token, "xformOpOrder", Value::Words(order)).array().uniform();
    }

    /// Sets the two corners of the box round a shape.
    pub fn set_extent(&mut self, corners: [Vec3; 2]) {
        self.set(Type::Float3, "extent", Value::Numbers(corners.map(snapped).concat())).array();
    }

    /// This prim and all within it, each before its children.
    pub fn with_descendants(&self) -> Vec<&Self> {
        let mut all = vec![self];
        for child in &self.children {
            all.extend(child.with_descendants());
        }
        all
    }
}
