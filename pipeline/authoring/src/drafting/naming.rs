//! Names for links, made from those of their parts without what CAD programs add.

use assetbuild_geometry::math::least_by;
use assetbuild_model::Names;
use assetbuild_recipe::assembly::pattern::without_versions;
use assetbuild_recipe::survey::{repeated, stem};

use super::facts::Facts;
use super::limbs::Limbs;
use super::mechanism::Mechanism;
use super::stance::Stance;
use super::words;

/// Words that say nothing of a link.
const NOISE: [&str; 14] = [
    "mirror", "mirrored", "copy", "dummy", "new", "final", "default", "asm", "assy", "assembly", "step", "stp", "stl",
    "sldprt",
];
/// Like limbs get these from their places, so they lose those that they came with.
const PLACES: [&str; 8] = ["left", "right", "front", "rear", "back", "middle", "l", "r"];
/// A recipe cannot have these as the name of a link or a model.
const RESERVED: [&str; 3] = ["", "scene", "world"];
/// In characters.
const LONGEST_NAME: usize = 40;
/// An occurrence names a link if this share of its volume is in the link, and it makes up half of the link.
const LEAST_SHARE: f64 = 0.8;
/// A part with under this share of a link's volume does not stand for it.
const LEAST_PART: f64 = 0.125;

/// The words of a name, of any script, in lower case and joined by `_`.
pub fn tidy(name: &str, fallback: &str) -> String {
    let mut name = without_versions(name);
    // A copy of a copy has several numbers.
    while stem(&name).len() < name.len() {
        name.truncate(stem(&name).len());
    }
    let mut tidied = String::new();
    let mut follows_letter = false;
    for (index, piece) in name.split(['(', ')']).enumerate() {
        let is_copy_number = index % 2 == 1 && piece.parse::<u32>().is_ok();
        if is_copy_number {
            continue;
        }
        for token in piece.split(|letter: char| !letter.is_alphanumeric()) {
            for word in words::split(token).into_iter().filter(|word| !NOISE.contains(&&word[..])) {
                // Figures and letters that were written together, as in `xl330`, stay so.
                let is_figure = word.starts_with(char::is_numeric);
                let is_glued = !token.to_lowercase().starts_with(&word) && is_figure == follows_letter;
                if !tidied.is_empty() && !is_glued {
                    tidied.push('_');
                }
                tidied += &word;
                follows_letter = !is_figure;
            }
        }
    }
    let tidied: String = tidied.chars().take(LONGEST_NAME).collect();
    let tidied = tidied.trim_end_matches('_');
    if RESERVED.contains(&tidied) { fallback.into() } else { tidied.into() }
}

/// Names each link that has no `known` name. `names` has all that are taken.
pub fn links(
    facts: &Facts,
    mechanism: &Mechanism,
    (groups, stance): (&[Limbs], &Stance),
    known: &[Option<String>],
    names: &mut Names,
) -> Vec<String> {
    let mut wanted = own_names(facts, mechanism);
    // The fingers of a hand are named before the hands are.
    for group in groups.iter().rev() {
        let places = group.places(facts, mechanism, stance);
        let commonest = |step: usize| {
            let given: Vec<String> = group.firsts.iter().map(|first| without_place(&wanted[first + step])).collect();
            least_by(&given, |name| -(given.iter().filter(|other| other == name).count() as f64)).cloned()
        };
        let bare: Vec<String> = (0..group.length).filter_map(commonest).collect();
        for (limb, &first) in group.firsts.iter().enumerate() {
            for (name, bare) in wanted[first..].iter_mut().zip(&bare) {
                *name = match &places {
                    Some(places) => format!("{}_{bare}", places[limb]),
                    None => format!("{bare}_{}", limb + 1),
                };
            }
        }
    }
    wanted.iter().zip(known).map(|(wanted, known)| known.clone().unwrap_or_else(|| names.unique(wanted))).collect()
}

fn without_place(name: &str) -> String {
    let kept: Vec<&str> = name.split('_').filter(|word| !PLACES.contains(word)).collect();
    let bare = kept.join("_");
    let unnumbered =
        bare.strip_suffix(|last: char| last.is_ascii_digit()).filter(|rest| !rest.ends_with(char::is_numeric));
    let bare = unnumbered.unwrap_or(&bare).trim_end_matches('_');
    if bare.is_empty() { "link".into() } else { bare.into() }
}

/// Each link is named after the occurrence that it mostly is, or else after its largest part that was not bought.
fn own_names(facts: &Facts, mechanism: &Mechanism) -> Vec<String> {
    let is_repeated = repeated(facts.leaves);
    let is_made = |leaf: usize| facts.motor_of[leaf].is_none() && !facts.roles[leaf].is_hardware();
    let made_volume =
        |leaves: &[usize]| leaves.iter().filter(|&&leaf| is_made(leaf)).map(|&leaf| facts.volume(&[leaf])).sum::<f64>();
    let name = |(link, leaves): (usize, &Vec<usize>)| {
        let is_unique = |leaf: usize| {
            is_made(leaf) && !is_repeated[leaf] && facts.volume(&[leaf]) > LEAST_PART * made_volume(leaves)
        };
        let rank = |&leaf: &usize| (is_unique(leaf), is_made(leaf), facts.volume(&[leaf]).to_bits());
        let Some(largest) = leaves.iter().rev().copied().max_by_key(rank) else { return "link".to_owned() };
        let own_name = words::own_name(&facts.leaves[largest]);
        let is_on_motor = mechanism.carrier(link).is_some_and(|joint| joint.motor.is_some());
        if is_on_motor && words::is_itself(own_name, words::MOTOR) && facts.motors.iter().all(|it| it.case != largest) {
            return "horn".to_owned();
        }

        let mut node = &facts.tree.nodes[0];
        let mut occurrences = Vec::new();
        for name in &facts.leaves[largest].path {
            node = &facts.tree.nodes[node.children[name]];
            let shared: Vec<usize> =
                node.leaves.iter().copied().filter(|leaf| leaves.binary_search(leaf).is_ok()).collect();
            let is_the_link =
                made_volume(&shared) >= (LEAST_SHARE * made_volume(&node.leaves)).max(made_volume(leaves) / 2.0);
            if is_the_link && node.leaves.len() > 1 && made_volume(&shared) > facts.volume(&[largest]) {
                occurrences.push(name.as_str());
            }
        }
        let is_one_of_many = link == 0 && facts.volume(&[largest]) < LEAST_PART * made_volume(leaves);
        tidy(
            least_by(occurrences, |name| name.len() as f64).unwrap_or(if is_one_of_many { "base" } else { own_name }),
            "link",
        )
    };
    mechanism.links.iter().enumerate().map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_loses_what_cad_added() {
        for (name, tidied) in [
            ("upperLeg v12:3", "upper_leg"),
            ("Hip (1)(Mirror):1", "hip"),
            ("wheel (1) (1)", "wheel"),
            ("XL330_to_XL330_straight v5", "xl330_to_xl330_straight"),
            ("T-Motor-AK80-6_Dummy", "t_motor_ak80_6"),
            ("Laserteil 3:1", "laserteil_3"),
            ("车轮 $1", "车轮_1"),
            ("World", "link"),
        ] {
            assert_eq!(tidy(name, "link"), tidied);
        }
    }
}
