//! Runs the real program in a temporary folder, with a module for each behaviour.

mod caching;
mod checks;
mod collision;
mod commands;
mod golden;
mod library;
mod mass_models;
mod mechanisms;
mod mesh_formats;
mod mesh_repair;
mod output_folder;
mod recipe_errors;
mod recipes;
mod reuse;
mod samples;
mod self_collision;
mod step_files;
mod step_shapes;
mod support;
mod visuals;
