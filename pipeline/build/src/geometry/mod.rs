//! The cached steps that work on geometry: those of each part, of each link with one budget of hulls, of a whole robot's budget, of joints and
//! of assemblies.

mod budgets;
mod overlaps;
mod results;
mod schedule;
mod sharing;
mod surveys;
mod sweeps;
mod tasks;

pub(crate) use budgets::cover_links;
pub(crate) use overlaps::measure_overlaps;
pub(crate) use results::{Finished, Results};
pub(crate) use schedule::{Stages, run_parts};
pub(crate) use sharing::{Shared, replaceable, share_budgets, shares_budget};
pub(crate) use surveys::Surveyor;
pub(crate) use sweeps::sweep_joints;
pub(crate) use tasks::{Task, about_source, collider_uses, tasks_by_file, uses_own_colliders};
