//! Draws from the distributions of a scene. A draw depends on the seed, the split and its key, and on nothing else.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use assetbuild_digest::Digest;
use assetbuild_model::significant;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::distribution::Distribution;
use crate::units::{self, Amount};
use crate::value::{Fields, Value};
use crate::yaml::{Content, Node};

/// Raise this version whenever the same recipe, seed and split would give other values.
pub const GENERATOR_VERSION: u32 = 1;
/// A drawn number is rounded to so many digits, so that the manifest has exactly what was used.
const DIGITS: usize = 9;
/// Both ends of a range, and a place within it that is no round number.
const PROBED_SHARES: [f64; 3] = [0.0, 1.0, 0.381_966];
const MOST_OPTIONS: usize = 100;
/// A draw takes so many hexadecimal digits of a digest. Their 52 bits fit a float exactly.
const RANDOM_DIGITS: usize = 13;
const RANDOM_VALUES: u64 = 1 << (4 * RANDOM_DIGITS);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    pub seed: u64,
    pub split: Option<String>,
}

impl Sampling {
    /// Every reader of JSON holds a seed up to this exactly.
    pub const LARGEST_SEED: u64 = 1 << 52;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Drawn {
    /// The distribution's figures, in SI.
    pub distribution: serde_json::Value,
    pub value: serde_json::Value,
}

#[derive(Default)]
pub struct Sampler {
    pub sampling: Sampling,
    /// In place of chance, the number of a probe. All probes together take each option with each end of each range.
    pub probe: Option<usize>,
    /// The names of the scene's splits.
    pub splits: RefCell<Vec<String>>,
    /// The most options that any choice so far could take.
    pub most_options: Cell<usize>,
    pub draws: RefCell<BTreeMap<String, Drawn>>,
    /// By the name of each copy that a `count` made, that of its entry.
    pub copies: RefCell<BTreeMap<String, String>>,
}

/// A node as JSON, for the manifest.
pub fn plain(node: &Node) -> serde_json::Value {
    match &node.value {
        Content::Null => json!(null),
        Content::Bool => json!(node.written().is_some_and(|word| word.eq_ignore_ascii_case("true"))),
        Content::Number(number) | Content::Formula(_, Ok(Amount { value: number, .. })) => json!(number),
        Content::Text(text) | Content::Formula(text, _) => json!(text),
        Content::List(items) => items.iter().map(plain).collect(),
        Content::Map(pairs) => {
            pairs.iter().map(|(key, value)| (key.written().unwrap_or_default(), plain(value))).collect()
        }
    }
}

impl Sampler {
    /// The 52 random bits that belong to a key.
    pub fn bits(&self, key: &str) -> u64 {
        let Sampling { seed, split } = &self.sampling;
        let digest = Digest::of(json!([GENERATOR_VERSION, seed, split, key]).to_string().as_bytes()).to_string();
        u64::from_str_radix(&digest[..RANDOM_DIGITS], 16).expect("a digest is hexadecimal")
    }

    /// The number of probes that it takes to try the extremes of what was drawn so far.
    pub fn probes(&self) -> usize {
        if self.draws.borrow().is_empty() { 0 } else { PROBED_SHARES.len() * self.most_options.get().max(1) }
    }

    /// Where a key's draw lies within its distribution, from 0 to 1.
    fn share(&self, key: &str) -> f64 {
        match self.probe {
            Some(probe) => PROBED_SHARES[probe % PROBED_SHARES.len()],
            None => self.bits(key) as f64 / RANDOM_VALUES as f64,
        }
    }

    /// Draws from a `choice`. Returns the index and the node of the chosen option, which is not yet filled in.
    pub fn choose(&self, key: &str, whole: Value) -> Option<(usize, Node)> {
        let fields = whole.fields("a choice", &["choice", "weights"])?;
        let list = fields.get("choice")?;
        let options = list.list()?;
        if !(1..=MOST_OPTIONS).contains(&options.len()) {
            return list.expected(&format!("a list of 1 to {MOST_OPTIONS}"), "[steel, rubber]");
        }
        let weights = weights(&fields, options.len())?;
        let possible: Vec<usize> = (0..options.len()).filter(|&index| weights[index] > 0.0).collect();
        if possible.is_empty() {
            return fields.get("weights")?.fail("every weight is zero", "raise one");
        }
        self.most_options.set(self.most_options.get().max(possible.len()));
        let index = match self.probe {
            Some(probe) => possible[probe / PROBED_SHARES.len() % possible.len()],
            None => option_at(self.share(key), &weights, &possible),
        };
        self.record(key, json!({"choice": plain(list.node), "weights": weights}), plain(options[index].node));
        Some((index, options[index].node.clone()))
    }

    /// Draws from a distribution of numbers.
    pub fn number(&self, key: &str, distribution: Distribution, whole: Value) -> Option<Content> {
        let name = distribution.key();
        let spread = distribution.read(whole.fields("a distribution", &[name])?.get(name)?)?;
        let share = self.share(key);
        let exact = if self.probe.is_some() { spread.probed_at(share) } else { spread.value_at(share) };
        let rounded = significant(exact, DIGITS).parse().unwrap_or(exact);
        // Adding zero turns -0 into 0.
        let value = rounded.clamp(spread.lower, spread.upper) + 0.0;
        self.record(key, json!({name: spread.figures()}), json!(value));
        if spread.dimension.is_none() {
            return Some(Content::Number(value));
        }
        Some(Content::Formula(significant(value, DIGITS), Ok(Amount { value, dimension: spread.dimension })))
    }

    fn record(&self, key: &str, distribution: serde_json::Value, value: serde_json::Value) {
        self.draws.borrow_mut().insert(key.to_owned(), Drawn { distribution, value });
    }
}

/// The weight of each of a choice's options. They are equal unless given.
fn weights(choice: &Fields, option_count: usize) -> Option<Vec<f64>> {
    let Some(list) = choice.get("weights") else { return Some(vec![1.0; option_count]) };
    let items = list.list()?;
    if items.len() != option_count {
        return list.expected("one for each option", "[3, 1]");
    }
    items.into_iter().map(|item| item.non_negative(&units::NUMBER)).collect()
}

/// The option whose weight covers a share of the total. `possible` lists those with a weight, and is not empty.
fn option_at(share: f64, weights: &[f64], possible: &[usize]) -> usize {
    let mut left = share * weights.iter().sum::<f64>();
    for &index in possible {
        left -= weights[index];
        if left < 0.0 {
            return index;
        }
    }
    possible[possible.len() - 1]
}
