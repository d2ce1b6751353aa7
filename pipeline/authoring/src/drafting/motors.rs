//! Motors and servos, and the axis that each one drives.

use assetbuild_geometry::math::least_by;
use assetbuild_model::Product;
use assetbuild_recipe::assembly::pattern::OccurrenceTree;
use assetbuild_recipe::survey::Leaf;

use super::axes::Axes;
use super::lines::{Line, are_parallel, span};
use super::roles::{Role, Roles};
use super::words;

/// A motor fills at least this share of the box round it. One with no such name must fill more.
const LEAST_FILL_IF_NAMED: f64 = 0.3;
const LEAST_FILL: f64 = 0.45;
/// A motor is at least this share as long along its axis as it is wide.
const FLATTEST: f64 = 0.25;
/// A product's name is sought in runs of up to so many words.
const LONGEST_PRODUCT_NAME: usize = 5;
/// A product's mass over its solids' volume lies between these, in kg/m³.
const DENSITIES: [f64; 2] = [300.0, 8000.0];
/// A hole that is longer than this share of the motor passes through it, and bolts it to what lies on both sides.
const THROUGH: f64 = 0.8;
/// An output shaft is at least this share as wide as the round body that it leaves.
const THINNEST_SHAFT: f64 = 0.1;

pub struct Motor {
    /// Its occurrence in the assembly's tree.
    pub node: usize,
    pub leaves: Vec<usize>,
    /// Its largest solid.
    pub case: usize,
    pub output: Line,
    /// How far it reaches from that line.
    pub reach: f64,
    /// Whether its name, and not only its shape, says that it is a motor.
    pub is_named: bool,
    pub product: Option<Product>,
    /// CAD often shows a motor and its output as one solid. This is the spindle of that solid's boss, and the spindles
    /// of the holes round it.
    pub boss: Option<usize>,
    pub flange_holes: Vec<usize>,
}

/// Finds the motors. None lies within another.
pub fn find(leaves: &[Leaf], tree: &OccurrenceTree, axes: &Axes, roles: &Roles, tolerance: f64) -> Vec<Motor> {
    let finder = Finder { leaves, tree, axes, roles, tolerance };
    let mut motors = Vec::new();
    let mut is_taken = vec![false; leaves.len()];
    for node in 1..tree.nodes.len() {
        if !is_taken[tree.nodes[node].leaves[0]]
            && let Some(motor) = finder.motor(node)
        {
            for &leaf in &motor.leaves {
                is_taken[leaf] = true;
            }
            motors.push(motor);
        }
    }
    motors
}

/// The catalogue's product that a name holds, if it holds just one.
fn product_in(name: &str) -> Option<Product> {
    let words = words::split(name);
    let mut found = Vec::new();
    for start in (0..words.len()).filter(|&start| !words[start].starts_with(char::is_numeric)) {
        let mut ends = (start + 1..=words.len().min(start + LONGEST_PRODUCT_NAME)).rev();
        // Every product but one has a figure in its name, which spares most names the search.
        let has_figure = words.get(start + 1).is_some_and(|next| next.starts_with(char::is_numeric));
        if has_figure || words[start].starts_with("cyber") {
            found.extend(ends.find_map(|end| Product::find(&words[start..end].concat())));
        }
    }
    found.dedup();
    match found[..] {
        [product] if !words::is_called(name, words::ACCESSORY) => Some(product),
        _ => None,
    }
}

struct Finder<'a> {
    leaves: &'a [Leaf],
    tree: &'a OccurrenceTree,
    axes: &'a Axes,
    roles: &'a Roles,
    tolerance: f64,
}

impl Finder<'_> {
    fn motor(&self, node: usize) -> Option<Motor> {
        let own = &self.tree.nodes[node].leaves;
        let name = self.tree.nodes[node].path.last()?;
        let volume: f64 = own.iter().map(|&leaf| self.leaves[leaf].solid().volume).sum();
        let is_plausible =
            |product: &Product| (DENSITIES[0]..DENSITIES[1]).contains(&(product.datasheet().mass / volume));
        let product = product_in(name).filter(is_plausible);
        let is_named = product.is_some() || words::is_itself(name, words::MOTOR);
        let case = least_by(own.iter().copied(), |&leaf| -self.leaves[leaf].solid().volume)?;
        if !is_named && (own.len() > 1 || self.roles.roles[case] != Role::Structure) {
            return None;
        }

        let boss = least_by(self.axes.of_leaf[case].iter().copied(), |&spindle| -self.axes.spindles[spindle].boss());
        let flange_holes = boss.map(|boss| self.holes_round(boss)).unwrap_or_default();
        if !is_named && flange_holes.is_empty() {
            return None;
        }
        let output = if is_named { self.output(own)? } else { boss? };
        let line = Line::from(&self.axes.spindles[output].line);

        let vertices = || own.iter().flat_map(|&leaf| self.leaves[leaf].vertices());
        let reaches = line.reaches(vertices());
        let [low, high] = span(vertices().map(|vertex| line.height(vertex)));
        let half = reaches.len() / 2;
        let width = |step: usize| reaches[step % half] + reaches[step % half + half];
        let section = (0..half).map(|step| width(step) * width(step + half / 2)).fold(f64::INFINITY, f64::min);
        let fill = volume / (section * (high - low));
        let is_block = fill >= LEAST_FILL && high - low >= FLATTEST * span((0..half).map(width))[1];
        let is_pierced =
            self.axes.spindles[output].rounds.iter().any(|it| it.is_bore && it.length > THROUGH * (high - low));
        if (is_named && fill < LEAST_FILL_IF_NAMED) || (!is_named && (!is_block || is_pierced)) {
            return None;
        }
        let flange_holes = if boss == Some(output) { flange_holes } else { Vec::new() };
        let reach = span(reaches)[1];
        Some(Motor { node, leaves: own.clone(), case, output: line, reach, is_named, product, boss, flange_holes })
    }

    /// The spindle that a motor drives. That is its most slender shaft that stands out beyond the others, or else its
    /// widest boss, or else its only bore.
    fn output(&self, own: &[usize]) -> Option<usize> {
        let parts = own.iter().filter(|&&leaf| self.roles.roles[leaf] != Role::Fastener);
        let spindles: Vec<usize> = parts.flat_map(|&leaf| &self.axes.of_leaf[leaf]).copied().collect();
        let spindle = |index: usize| &self.axes.spindles[index];
        let Some(widest) = least_by(spindles.iter().copied().filter(|&each| spindle(each).boss() > 0.0), |&each| {
            -spindle(each).boss()
        }) else {
            return if let [only] = spindles[..] { Some(only) } else { None };
        };
        // A gear motor's shaft is off the axis of its round body.
        let line = Line::from(&spindle(widest).line);
        let [low, high] = line.span_of(&spindle(widest).line);
        let overhang = |each: usize| {
            let [from, to] = line.span_of(&spindle(each).line);
            f64::max(low - from, to - high)
        };
        let stands_out = |&each: &usize| {
            let is_within = line.distance(spindle(each).line.center) < spindle(widest).boss();
            let is_shaft = spindle(each).boss() > 0.0 && are_parallel(line.axis, spindle(each).line.axis);
            let is_stout = spindle(each).boss() >= THINNEST_SHAFT * spindle(widest).boss();
            is_shaft
                && is_within
                && is_stout
                && spindle(each).line.length > spindle(each).boss()
                && overhang(each) > 2.0 * spindle(each).boss()
        };
        Some(least_by(spindles.iter().copied().filter(stands_out), |&each| -overhang(each)).unwrap_or(widest))
    }

    /// The blind holes that stand in circles round a boss, and within it.
    fn holes_round(&self, boss: usize) -> Vec<usize> {
        let spindle = &self.axes.spindles[boss];
        let line = Line::from(&spindle.line);
        let [low, high] = span(self.leaves[spindle.leaf].vertices().map(|vertex| line.height(vertex)));
        let mut holes: Vec<(f64, usize)> = Vec::new();
        for &index in &self.axes.of_leaf[spindle.leaf] {
            let hole = &self.axes.spindles[index];
            let radius = line.distance(hole.line.center);
            let is_blind = hole.boss() == 0.0 && hole.line.length < THROUGH * (high - low);
            if is_blind
                && are_parallel(line.axis, hole.line.axis)
                && (2.0 * self.tolerance..spindle.boss()).contains(&radius)
            {
                holes.push((radius, index));
            }
        }
        holes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let circles = holes.chunk_by(|a, b| b.0 - a.0 <= 2.0 * self.tolerance).filter(|circle| circle.len() > 1);
        circles.flatten().map(|&(_, hole)| hole).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_product_is_known_by_its_name_and_its_brackets_are_not() {
        for (name, product) in [
            ("XL-430_new v1:2", Some(Product::Xl430W250)),
            ("Feetech STS3215_03a", Some(Product::Sts3215)),
            ("XM430-W210", Some(Product::Xm430W210)),
            ("SG90 - Micro Servo 9g", Some(Product::Sg90)),
            ("XL430 to XL330", None),
            ("mg996r bracket", None),
            ("sg900", None),
        ] {
            assert_eq!(product_in(name), product, "{name}");
        }
    }
}
