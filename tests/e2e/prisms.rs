//! Assemblies that the tests make: folders of OBJ files, each an outline with holes, drawn along an axis. All lengths
//! are in millimetres.

use std::f64::consts::{PI, TAU};

use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::support::Project;

/// The corners of a polygon, anticlockwise.
pub type Outline = Vec<[f64; 2]>;

const SIDES: u32 = 24;

/// The axis that a prism is drawn along. Its outline lies along the next two: y and z for x, and x and y for z.
#[derive(Clone, Copy)]
pub enum Along {
    X,
    Z,
}

#[derive(Clone)]
pub struct Prism {
    pub name: &'static str,
    along: Along,
    ends: [f64; 2],
    /// The outer one, and then the holes.
    outlines: Vec<Outline>,
}

fn polar([u, v]: [f64; 2], radius: f64, angle: f64) -> [f64; 2] {
    [u + radius * libm::cos(angle), v + radius * libm::sin(angle)]
}

pub fn circle(center: [f64; 2], diameter: f64) -> Outline {
    (0..SIDES).map(|side| polar(center, diameter / 2.0, TAU * f64::from(side) / f64::from(SIDES))).collect()
}

pub fn rectangle([left, bottom]: [f64; 2], [right, top]: [f64; 2]) -> Outline {
    vec![[left, bottom], [right, bottom], [right, top], [left, top]]
}

/// A bar whose ends are rounded about two points.
pub fn bar(from: [f64; 2], to: [f64; 2], width: f64) -> Outline {
    let heading = libm::atan2(to[1] - from[1], to[0] - from[0]);
    let mut outline = Vec::new();
    for (center, start) in [(to, heading - PI / 2.0), (from, heading + PI / 2.0)] {
        let corner = |side: u32| polar(center, width / 2.0, start + TAU * f64::from(side) / f64::from(SIDES));
        outline.extend((0..=SIDES / 2).map(corner));
    }
    outline
}

/// The corners of one tooth: each is a share of the pitch from the tooth's middle, and a height in modules.
const TOOTH: [[f64; 2]; 4] = [[-0.36, -1.25], [-0.11, 1.0], [0.11, 1.0], [0.36, -1.25]];

/// A gear whose first tooth is turned from the first axis by `phase` pitches.
pub fn gear(center: [f64; 2], teeth: u32, module: f64, phase: f64) -> Outline {
    let count = f64::from(teeth);
    let corner = |tooth: u32, [share, height]: [f64; 2]| {
        polar(center, module * (count / 2.0 + height), TAU * (f64::from(tooth) + phase + share) / count)
    };
    (0..teeth).flat_map(|tooth| TOOTH.map(|it| corner(tooth, it))).collect()
}

/// A rack on the first axis, with so many teeth on each side of the one at the origin. They point up, and its back
/// lies `depth` below.
pub fn rack(teeth: i32, module: f64, depth: f64) -> Outline {
    let corner = |tooth: i32, [share, height]: [f64; 2]| [PI * module * (f64::from(tooth) - share), module * height];
    let mut outline: Outline = (-teeth..=teeth).rev().flat_map(|tooth| TOOTH.map(|it| corner(tooth, it))).collect();
    let end = outline[0][0];
    outline.extend([[-end, -depth], [end, -depth]]);
    outline
}

pub fn prism(name: &'static str, along: Along, ends: [f64; 2], outline: Outline) -> Prism {
    Prism { name, along, ends, outlines: vec![outline] }
}

impl Prism {
    pub fn bored(mut self, diameter: f64, centers: &[[f64; 2]]) -> Self {
        self.outlines.extend(centers.iter().map(|&center| circle(center, diameter)));
        self
    }

    fn encloses(&self, [u, v]: [f64; 2]) -> bool {
        let mut is_inside = false;
        for outline in &self.outlines {
            for (a, b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                is_inside ^= (a[1] > v) != (b[1] > v) && u < a[0] + (v - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
            }
        }
        is_inside
    }

    pub fn obj(&self) -> String {
        let mut section = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
        let mut text = String::new();
        let mut faces = Vec::new();
        for (index, outline) in self.outlines.iter().enumerate() {
            let mut corners = Vec::new();
            for &[u, v] in outline {
                // Rounding puts corners that should be in a row exactly in one.
                let [u, v] = [u, v].map(|coordinate| (coordinate * 1e6).round() / 1e6);
                corners.push(section.insert(Point2::new(u, v)).unwrap());
                for w in self.ends {
                    let [x, y, z] = match self.along {
                        Along::X => [w, u, v],
                        Along::Z => [u, v, w],
                    };
                    text += &format!("v {x} {y} {z}\n");
                }
            }
            if index > 0 {
                corners.reverse();
            }
            for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                section.add_constraint(a, b);
                let [a, b] = [a, b].map(|corner| 2 * corner.index() + 1);
                faces.extend([[a, b, b + 1], [a, b + 1, a + 1]]);
            }
        }
        for triangle in section.inner_faces().filter(|triangle| self.encloses(triangle.center().into())) {
            let [a, b, c] = triangle.vertices().map(|corner| 2 * corner.fix().index() + 1);
            faces.extend([[c, b, a], [a + 1, b + 1, c + 1]]);
        }
        // These count back from the last vertex, so that a file can hold several prisms.
        for face in faces {
            let [a, b, c] = face.map(|corner| 2 * section.num_vertices() + 1 - corner);
            text += &format!("f -{a} -{b} -{c}\n");
        }
        text
    }
}

/// A project with a file in its folder `cad` for each name among the prisms.
pub fn assembled(prisms: &[Prism]) -> Project {
    let project = Project::new();
    for prism in prisms {
        let text: String = prisms.iter().filter(|other| other.name == prism.name).map(Prism::obj).collect();
        project.write(&format!("cad/{}.obj", prism.name), text);
    }
    project
}
