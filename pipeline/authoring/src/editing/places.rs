//! Puts frames on parts, and paints the shapes within which colliders must be tight or absent.

use std::collections::{BTreeMap, BTreeSet};

use assetbuild_geometry::{Mat3, Pose, Quat, Vec3};
use assetbuild_model::{Diagnostic, counted};
use assetbuild_recipe::assembly::layout::Layout;
use assetbuild_recipe::spelling::figures::Figures;
use assetbuild_recipe::spelling::text::{Entries, Item, plain, text};

use super::Planner;
use super::action::{Dab, Demand, Outward, Seat};
use super::properties::rule_path;
use super::subjects::{PlacedPart, checked_direction, checked_figure, checked_name, checked_point, snapped, with_key};
use crate::yaml::edit::Step::{self, Key};

/// One stroke adds at most so many lines to a recipe.
const MOST_DABS: usize = 64;
/// Of the robot's axes, a frame's second follows the first whose cosine with the frame's own is under this.
const MOST_ALIGNMENT: f64 = 0.9;
const PAINTED_KEYS: [&str; 2] = ["regions", "keep_clear"];

impl Planner<'_> {
    /// The entries of the `at` that names a seat on a leaf.
    pub(super) fn at(
        &mut self,
        layout: &Layout,
        part: PlacedPart,
        leaf: usize,
        seat: &Seat,
    ) -> Result<Entries, Diagnostic> {
        self.seats.insert(leaf);
        let leaf = &layout.survey.leaves[leaf];
        let address = layout.tree.lasting_address(&leaf.path);
        if let Some(round) = seat.round.and_then(|index| leaf.solid().rounds.get(index))
            && let Item::Map(entries) = leaf.naming(round, &address)
        {
            return Ok(Entries(entries));
        }
        let point = part.to_own().transform_point3(checked_point(seat.point)?);
        Ok(Entries::default().with("part", text(&address)).with("xyz", Figures::MEASURED.point(point)))
    }

    pub(super) fn add_frame(&mut self, name: &str, seat: &Seat, outward: Outward) -> Result<String, Diagnostic> {
        let path = [Key("frames"), Key(checked_name(name)?)];
        if self.document.has(&path) {
            return Err(Diagnostic::error(format!("there is a frame `{name}` already"), "choose another name"));
        }
        let part = self.parts(&[seat.part])?[0];
        let normal = part.to_own().transform_vector3(checked_direction(seat.axis)?);
        let normal = part.placement.affine().transform_vector3(snapped(normal));
        // The axes of a link of an assembly are the robot's as it was saved, unless its joint has an `rpy`.
        let rotation = axes_along(normal, outward);
        let mut entries = Entries::default().with("link", text(&self.recipe.links[part.link].name));
        match (self.layout_of(part.link), part.leaf) {
            (Some(layout), Some(leaf)) => {
                let at = self.at(layout, part, leaf, seat)?.with("axes", plain("part"));
                let turn = Pose::from_rotation(part.placement.pose.rotation.inverse() * rotation);
                entries = entries.with("at", at.map()).and(Figures::TIDY.pose(&turn));
            }
            (Some(layout), None) => {
                let saved = layout.link_frames[part.link] * Pose::from_parts(checked_point(seat.point)?, rotation);
                let turn = layout.root.rotation.inverse() * saved.rotation;
                entries = entries.with("xyz", Figures::MEASURED.point(saved.translation));
                entries = entries.and(Figures::TIDY.pose(&Pose::from_rotation(turn)));
            }
            (None, _) => {
                entries = entries.and(Figures::MEASURED.pose(&Pose::from_parts(checked_point(seat.point)?, rotation)));
            }
        }
        self.document.set(&path, &entries.map())?;
        Ok(format!("Put the frame `{name}` on `{}`", self.part_name(part)))
    }

    pub(super) fn paint(&mut self, demand: Demand, dabs: &[Dab]) -> Result<String, Diagnostic> {
        if dabs.len() > MOST_DABS {
            let message = format!("a stroke has at most {MOST_DABS} shapes");
            return Err(Diagnostic::error(message, "paint with a larger brush, or in shorter strokes"));
        }
        let parts = self.parts(&Vec::from_iter(dabs.iter().map(|dab| dab.part)))?;
        let mut shapes: BTreeMap<usize, (PlacedPart, Vec<Item>)> = BTreeMap::new();
        for (dab, part) in dabs.iter().zip(parts) {
            if self.recipe.parts[part.placement.part].collision.is_none() {
                let message = format!("`{}` has no colliders", self.part_name(part));
                return Err(Diagnostic::error(message, "paint on a part that collides"));
            }
            shapes.entry(dab.part).or_insert((part, Vec::new())).1.push(painted_shape(dab, part, demand)?);
        }
        let (key, purpose) = match demand {
            Demand::Tight { .. } => ("regions", "tight"),
            Demand::Clear => ("keep_clear", "clear"),
        };
        for (part, items) in shapes.into_values() {
            if let Some((layout, leaf)) = self.layout_of(part.link).zip(part.leaf) {
                let rule = self.rule_for_colliders(layout, leaf)?;
                self.add_to_collision(&rule_path(rule), key, &items)?;
            } else {
                self.add_to_collision(&self.definition(part)?.path(), key, &items)?;
            }
        }
        Ok(format!("Painted {} to keep {purpose}", counted(dabs.len(), "shape")))
    }

    /// The last rule that gives a leaf its `collision`.
    fn deciding_rule(&self, layout: &Layout, leaf: usize) -> Option<usize> {
        let decides = |&rule: &usize| {
            layout.rules[rule].contains(&leaf) && self.document.has(&with_key(&rule_path(rule), "collision"))
        };
        (0..layout.rules.len()).rfind(decides)
    }

    /// The index of a rule that decides the colliders of just this leaf. A new one starts from what the leaf had.
    fn rule_for_colliders(&mut self, layout: &Layout, leaf: usize) -> Result<usize, Diagnostic> {
        let deciding = self.deciding_rule(layout, leaf);
        if let Some(rule) = deciding.filter(|&rule| layout.rules[rule].len() == 1) {
            return Ok(rule);
        }
        let inherited = deciding.and_then(|rule| self.document.copy(&with_key(&rule_path(rule), "collision")));
        let select = self.rule_selecting(layout, &BTreeSet::from([leaf]));
        let rules = &rule_path(0)[..2];
        let rule = Entries::default().with("select", select).with("collision", inherited);
        self.document.append(rules, &[Item::Tall(Box::new(rule.map()))])?;
        Ok(self.document.length(rules) - 1)
    }

    fn add_to_collision(&mut self, owner: &[Step], key: &str, items: &[Item]) -> Result<(), Diagnostic> {
        let collision = with_key(owner, "collision");
        if let Some(method) = self.document.scalar(&collision) {
            self.document.set(&collision, &Entries::default().with("method", text(&method)).map())?;
        }
        self.document.append(&with_key(&collision, key), items)
    }

    pub(super) fn unpaint(&mut self, parts: &[usize]) -> Result<String, Diagnostic> {
        let mut rules = BTreeSet::new();
        for part in self.parts(parts)? {
            match self.layout_of(part.link).zip(part.leaf) {
                Some((layout, leaf)) => rules.extend(self.deciding_rule(layout, leaf)),
                None => self.remove_paint(&self.definition(part)?.path())?,
            }
        }
        for path in rules.into_iter().rev().map(rule_path) {
            self.remove_paint(&path)?;
            if self.document.keys(&path) == ["select"] {
                self.document.remove(&path)?;
                self.remove_if_empty(&path[..2])?;
            }
        }
        Ok("Removed the painted shapes".to_owned())
    }

    fn remove_paint(&mut self, owner: &[Step]) -> Result<(), Diagnostic> {
        let collision = with_key(owner, "collision");
        for key in PAINTED_KEYS {
            self.document.remove(&with_key(&collision, key))?;
        }
        self.remove_if_empty(&collision)
    }
}

/// The rotation that turns a frame's `outward` axis along a normal, and its others as little as that allows.
fn axes_along(normal: Vec3, outward: Outward) -> Quat {
    let across = |candidates: [Vec3; 2]| {
        let chosen = if candidates[0].dot(normal).abs() < MOST_ALIGNMENT { candidates[0] } else { candidates[1] };
        chosen.reject_from(normal).normalize()
    };
    let [x, z] = match outward {
        Outward::X => [normal, across([Vec3::Z, Vec3::X])],
        Outward::Z => [across([Vec3::X, Vec3::Z]), normal],
    };
    Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)).normalize()
}

/// A dab as an item of `regions` or `keep_clear`, in its part's frame.
fn painted_shape(dab: &Dab, part: PlacedPart, demand: Demand) -> Result<Item, Diagnostic> {
    let length = |metres: f64| checked_figure(metres).map(|metres| Figures::MEASURED.length(metres));
    let mut pose = Pose::from_translation(part.to_own().transform_point3(checked_point(dab.center)?));
    let shape = match dab.length.zip(dab.axis) {
        Some((along, axis)) => {
            pose.rotation = axes_along(snapped(part.to_own().transform_vector3(checked_direction(axis)?)), Outward::Z);
            let sizes = Entries::default().with("radius", length(dab.radius)?).with("length", length(along)?);
            Entries::default().with("cylinder", sizes.map())
        }
        None => Entries::default().with("sphere", length(dab.radius)?),
    };
    let tolerance = if let Demand::Tight { tolerance } = demand { Some(length(tolerance)?) } else { None };
    Ok(shape.and(Figures::MEASURED.pose(&pose)).with("tolerance", tolerance).map())
}
