//! Runs the real program in a temporary folder, with a module for each behaviour.

mod caching;
mod collision;
mod commands;
mod golden;
mod library;
mod mass_models;
mod mesh_formats;
mod mesh_repair;
mod output_folder;
mod recipe_errors;
mod recipes;
mod samples;
mod self_collision;
mod step_files;
mod step_shapes;
mod support;
mod visuals;
