use crate::Scene;

/// For a file with no unit: the likelier of `mm` and `m`, and a clause that says what size each would give.
pub fn unit_hint(scene: &Scene) -> (&'static str, String) {
    let size = scene.meshes.iter().map(|(_, mesh)| mesh.bounds().size().max_element()).fold(0.0, f64::max);
    let rounded = |size: f64| format!("{size:.2e}").parse().unwrap_or(size);
    // Few parts of a robot are smaller than 3 mm or larger than 3 m.
    let likely = if size > 3.0 { "mm" } else { "m" };
    let [millimetres, metres, inches] = [size, size * 1e3, size * 25.4].map(rounded);
    (
        likely,
        format!("its longest side would be {millimetres} mm with `mm`, {metres} mm with `m` and {inches} mm with `in`"),
    )
}
