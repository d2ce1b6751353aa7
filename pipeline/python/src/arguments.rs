//! Reads a call's arguments. Each error names its argument.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use assetbuild_recipe::units::{self, Quantity};
use pyo3::conversion::FromPyObjectOwned;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString};

const MOST_JOBS: u64 = 1024;
/// Two units within this share of each other are the same.
const SAME_UNIT: f64 = 1e-9;

/// The arguments by their names. One that is `None` counts as not given.
#[derive(FromPyObject)]
pub struct Arguments<'py>(Bound<'py, PyDict>);

impl<'py> Arguments<'py> {
    pub fn py(&self) -> Python<'py> {
        self.0.py()
    }

    pub fn given(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(self.0.get_item(name)?.filter(|value| !value.is_none()))
    }

    /// The `ArgumentError` which says that an argument cannot have its value.
    pub fn refusal(&self, name: &str, remedy: &str) -> PyErr {
        let exception = || {
            let messages = self.py().import("assetbuild._messages")?;
            messages.call_method1("wrong_value", (name, self.given(name)?, remedy))
        };
        match exception() {
            Ok(exception) => PyErr::from_value(exception),
            Err(error) => error,
        }
    }

    /// `wanted` says in words what a `T` is.
    pub fn get<T: FromPyObjectOwned<'py>>(&self, name: &str, wanted: &str) -> PyResult<Option<T>> {
        let Some(value) = self.given(name)? else { return Ok(None) };
        value.extract().map(Some).map_err(|_| self.refusal(name, &format!("give {wanted}")))
    }

    pub fn path(&self, name: &str) -> PyResult<Option<PathBuf>> {
        self.get(name, "a path")
    }

    pub fn required_path(&self, name: &str) -> PyResult<PathBuf> {
        self.path(name)?.ok_or_else(|| self.refusal(name, "give a path"))
    }

    pub fn text(&self, name: &str) -> PyResult<Option<String>> {
        self.get(name, "a string")
    }

    pub fn flag(&self, name: &str) -> PyResult<bool> {
        Ok(self.get(name, "True or False")?.unwrap_or(false))
    }

    pub fn count(&self, name: &str) -> PyResult<Option<usize>> {
        self.get(name, "a positive whole number")
    }

    pub fn within(&self, name: &str, range: RangeInclusive<u64>) -> PyResult<Option<u64>> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        match self.get(name, &wanted)? {
            Some(number) if !range.contains(&number) => Err(self.refusal(name, &format!("give {wanted}"))),
            number => Ok(number),
        }
    }

    /// The number of threads, where 0 stands for one on every core.
    pub fn jobs(&self) -> PyResult<usize> {
        Ok(self.within("jobs", 1..=MOST_JOBS)?.unwrap_or(0) as usize)
    }

    /// A number in SI, or a string with a unit.
    pub fn quantity(&self, name: &str, quantity: &Quantity) -> PyResult<Option<f64>> {
        self.number_or_text(name, &quantity.remedy(), |text| units::parse(text, quantity))
    }

    /// The metres in one length, or the name of a unit. It must agree with `own_unit`, which a mesh object states.
    pub fn unit(&self) -> PyResult<Option<f64>> {
        let remedy = format!("{}, or give the metres in one length", units::LENGTH_UNITS);
        let given = self.number_or_text("unit", &remedy, units::length_unit)?;
        let Some(name) = self.text("own_unit")? else { return Ok(given) };
        let own = units::length_unit(&name).ok();
        match (given, own) {
            (None, Some(1.0)) => Ok(own),
            (Some(given), Some(own)) if (given / own - 1.0).abs() < SAME_UNIT => Ok(Some(given)),
            (Some(_), None) => Ok(given),
            // Results are in metres, so a caller must show that they know the mesh is not.
            _ => {
                let remedy = format!("the mesh's `units` are {name}, so give that unit; results are in metres");
                Err(self.refusal("unit", &remedy))
            }
        }
    }

    fn number_or_text(
        &self,
        name: &str,
        remedy: &str,
        parse: impl Fn(&str) -> Result<f64, String>,
    ) -> PyResult<Option<f64>> {
        let Some(value) = self.given(name)? else { return Ok(None) };
        let number = if value.is_instance_of::<PyString>() {
            parse(&value.extract::<String>()?).ok()
        } else if value.is_instance_of::<PyBool>() {
            None
        } else {
            value.extract().ok()
        };
        match number {
            Some(number) if number.is_finite() && number >= 0.0 => Ok(Some(number)),
            Some(_) => Err(self.refusal(name, "give a positive number")),
            None => Err(self.refusal(name, remedy)),
        }
    }

    /// What the argument's word stands for.
    pub fn word<T: Copy>(&self, name: &str, meanings: &[(&str, T)]) -> PyResult<Option<T>> {
        self.text(name)?.map(|word| self.meaning(name, &word, meanings)).transpose()
    }

    /// What `word`, which is in the argument called `name`, stands for.
    pub fn meaning<T: Copy>(&self, name: &str, word: &str, meanings: &[(&str, T)]) -> PyResult<T> {
        if let Some(&(_, meaning)) = meanings.iter().find(|(known, _)| *known == word) {
            return Ok(meaning);
        }
        let words: Vec<&str> = meanings.iter().map(|&(known, _)| known).collect();
        Err(self.refusal(name, &format!("use one of: {}", words.join(", "))))
    }
}

/// Sets one of the library's options, if its argument was given.
pub fn with<O, T>(options: O, value: Option<T>, set: impl FnOnce(O, T) -> O) -> O {
    match value {
        Some(value) => set(options, value),
        None => options,
    }
}
