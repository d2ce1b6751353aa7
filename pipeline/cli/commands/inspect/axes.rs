//! The bores and shafts of a file, and the axes that they share.

use assetbuild_geometry::{Round, Vec3};
use assetbuild_model::{counted, in_millimetres, significant};
use assetbuild_recipe::survey::Leaf;
use assetbuild_recipe::write::draft::Axis;
use assetbuild_stages::drafting::axes::{Axes, Spindle};
use serde_json::{Value, json};

/// Unless all are asked for.
const MOST_SHOWN: usize = 10;

pub struct Listing<'a> {
    leaves: &'a [Leaf],
    axes: Axes,
}

fn triple(vector: Vec3, decimals: i32) -> String {
    let steps = f64::from(10i32.pow(decimals as u32));
    format!("[{}]", vector.to_array().map(|part| significant((part * steps).round() / steps + 0.0, 10)).join(", "))
}

fn sizes(spindle: &Spindle) -> String {
    let size = |round: &Round| format!("{} {}", round.kind(), in_millimetres(2.0 * round.radius));
    spindle.rounds.iter().map(size).collect::<Vec<_>>().join(", ")
}

impl<'a> Listing<'a> {
    pub fn new(leaves: &'a [Leaf], tolerance: f64) -> Self {
        Self { leaves, axes: Axes::find(leaves, tolerance) }
    }

    /// Its line, the text that names it, and each member with how far it is off that line.
    fn stack(&self, stack: usize) -> (Round, String, impl Iterator<Item = (&Spindle, f64)>) {
        let (chief, round) = self.axes.truest(stack, self.leaves);
        let line = Axis { leaf: chief.leaf, round }.placed(self.leaves);
        let members = self.axes.members(stack).map(move |member| (member, line.distance_from_axis(member.line.center)));
        (line, self.leaves[chief.leaf].name_of(&round), members)
    }

    pub fn rounds(&self) -> Value {
        let of = |leaf: &'a Leaf| {
            leaf.named_rounds().into_iter().map(move |(round, at)| {
                let Round { center, axis, radius, length, .. } = round;
                json!({
                    "part": leaf.address(), "kind": round.kind(), "diameter": 2.0 * radius, "length": length,
                    "point": center.to_array(), "axis": axis.to_array(), "at": at,
                })
            })
        };
        self.leaves.iter().flat_map(of).collect()
    }

    pub fn shared(&self) -> Value {
        let of = |stack: usize| {
            let (line, at, members) = self.stack(stack);
            let member =
                |(it, offset): (&Spindle, f64)| json!({"part": self.leaves[it.leaf].address(), "offset": offset});
            let members: Vec<Value> = members.map(member).collect();
            json!({"point": line.center.to_array(), "axis": line.axis.to_array(), "at": at, "members": members})
        };
        self.axes.shared().into_iter().map(of).collect()
    }

    /// The shared axes, or those of a part that is alone. With `is_full`, all.
    pub fn text(&self, is_full: bool) -> String {
        let (mut stacks, all) = (self.axes.shared(), || self.axes.spindles.iter().flat_map(|it| &it.rounds));
        let (shared, bores) = (stacks.len(), all().filter(|round| round.is_bore).count());
        if is_full || shared == 0 {
            stacks.extend((0..self.axes.stacks.len()).filter(|&stack| self.axes.stacks[stack].len() == 1));
        }
        let [bores, shafts] = [counted(bores, "bore"), counted(all().count() - bores, "shaft")];
        let mut text = format!("\n{bores} and {shafts}; axes that parts share: {shared}\n");
        stacks.truncate(if is_full { usize::MAX } else { MOST_SHOWN });
        for &stack in &stacks {
            let (line, at, members) = self.stack(stack);
            text += &format!("\n{at}\n  through {} mm, along {}\n", triple(line.center * 1e3, 3), triple(line.axis, 5));
            for (member, offset) in members {
                let off = Some((offset * 1e5).round() / 1e5).filter(|&offset| offset > 0.0);
                let off = off.map_or(String::new(), |offset| format!("; {} off", in_millimetres(offset)));
                text += &format!("  {}: {}{off}\n", self.leaves[member.leaf].address(), sizes(member));
            }
        }
        let rest = self.axes.stacks.len() - stacks.len();
        if self.axes.stacks.is_empty() {
            String::new()
        } else if rest > 0 {
            text + &format!("\n--axes lists {rest} more\n")
        } else {
            text
        }
    }
}
