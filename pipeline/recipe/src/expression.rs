//! Arithmetic on numbers with units, as in `$length / 2 + 3 mm`.
//!
//! A unit binds to what stands before it more tightly than `*` and `/` do, so `10 mm / 2 s` is a speed.

use crate::units::{ANGLE, Amount, Dimension, NUMBER, name_of, symbol};

/// In bytes, which also bounds the nesting.
const LONGEST: usize = 500;
const HIGHEST_POWER: f64 = 20.0;

pub type Lookup<'a> = dyn FnMut(&str) -> Result<Amount, String> + 'a;
type Outcome = Result<Amount, String>;

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn evaluate(text: &str, parameter: &mut Lookup) -> Outcome {
    if text.len() > LONGEST {
        return Err(format!("an expression has at most {LONGEST} bytes"));
    }
    let text = text.replace("**", "^").replace('²', "^2").replace('³', "^3").replace(['·', '⋅'], "*");
    let mut parser = Parser { rest: &text, parameter };
    let amount = parser.sum()?;
    match parser.rest.trim() {
        "" => Ok(amount),
        rest => Err(format!("an operator is missing before `{rest}`")),
    }
}

struct Parser<'a, 'b> {
    rest: &'a str,
    parameter: &'a mut Lookup<'b>,
}

impl<'a> Parser<'a, '_> {
    fn eat(&mut self, sign: char) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn run_of(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let run;
        (run, self.rest) = self.rest.split_at(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()));
        run
    }

    fn sum(&mut self) -> Outcome {
        let mut total = self.product()?;
        while let Some((_, sign)) = [('+', 1.0), ('-', -1.0)].into_iter().find(|&(operator, _)| self.eat(operator)) {
            let term = self.product()?;
            total = finite(total.value + sign * term.value, alike(total, term)?)?;
        }
        Ok(total)
    }

    fn product(&mut self) -> Outcome {
        let mut total = self.signed()?;
        while let Some(operator) = ['*', '/'].into_iter().find(|&operator| self.eat(operator)) {
            total = match self.signed()? {
                factor if operator == '*' => times(total, factor, 1)?,
                divisor if divisor.value == 0.0 => return Err("it divides by zero".into()),
                divisor => times(total, divisor, -1)?,
            };
        }
        Ok(total)
    }

    fn signed(&mut self) -> Outcome {
        if self.eat('-') {
            return self.signed().map(|amount| Amount { value: -amount.value, ..amount });
        }
        self.eat('+');
        let mut total = self.power()?;
        while self.rest.trim_start().starts_with(|c: char| c.is_alphabetic() || "%°".contains(c)) {
            total = times(total, self.power()?, 1)?;
        }
        Ok(total)
    }

    fn power(&mut self) -> Outcome {
        let base = self.atom()?;
        if !self.eat('^') {
            return Ok(base);
        }
        let sign = if self.eat('-') { -1.0 } else { 1.0 };
        raised(base, sign * plain(self.power()?, "a power", &[])?)
    }

    fn close(&mut self) -> Result<(), String> {
        self.eat(')')
            .then_some(())
            .ok_or("a `)` is missing; within [ ] or { }, an expression with a comma needs quotes".into())
    }

    fn atom(&mut self) -> Outcome {
        self.rest = self.rest.trim_start();
        if self.eat('(') {
            return self.sum().and_then(|amount| self.close().map(|()| amount));
        } else if self.eat('$') {
            let name = self.run_of(is_word_character);
            return (self.parameter)(name);
        } else if self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            let run = self.rest.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(self.rest.len());
            let number = (1..=run).rev().find_map(|end| Some((self.rest[..end].parse().ok()?, end)));
            let (value, end) = number.ok_or(format!("`{}` is not a number", self.rest))?;
            self.rest = &self.rest[end..];
            return finite(value, None);
        }
        let word = if self.rest.starts_with(['%', '°']) {
            self.run_of(|c| "%°".contains(c))
        } else {
            self.run_of(is_word_character)
        };
        if word.is_empty() {
            return Err(if self.rest.is_empty() {
                "it ends too soon".into()
            } else {
                format!("`{}` is not a number", self.rest)
            });
        } else if self.eat('(') {
            let mut arguments = vec![self.sum()?];
            while self.eat(',') {
                arguments.push(self.sum()?);
            }
            return self.close().and_then(|()| call(word, &arguments));
        } else if word == "pi" {
            return finite(std::f64::consts::PI, None);
        }
        let unknown = || format!("`{word}` is not a known unit; a parameter is written `${word}`");
        symbol(word).map(|(value, dimension)| Amount { value, dimension: Some(dimension) }).ok_or_else(unknown)
    }
}

fn finite(value: f64, dimension: Option<Dimension>) -> Outcome {
    let is_sane = value.is_finite() && dimension.iter().flatten().all(|&power| f64::from(power.abs()) <= HIGHEST_POWER);
    is_sane.then_some(Amount { value, dimension }).ok_or("it has no finite value".into())
}

fn describe(amount: Amount) -> &'static str {
    name_of(amount.dimension.unwrap_or_default()).unwrap_or("a quantity of another dimension")
}

/// The dimension of two amounts that are added or compared. Zero needs no unit.
fn alike(a: Amount, b: Amount) -> Result<Option<Dimension>, String> {
    let is_zero = |amount: Amount| amount.value == 0.0 && amount.dimension.is_none();
    let agree = is_zero(a) || is_zero(b) || a.dimension.unwrap_or_default() == b.dimension.unwrap_or_default();
    agree.then_some(a.dimension.or(b.dimension)).ok_or(format!("it joins {} and {}", describe(a), describe(b)))
}

/// a·b for a `power` of 1, and a/b for −1.
fn times(a: Amount, b: Amount, power: i32) -> Outcome {
    let [first, second] = [a, b].map(|amount| amount.dimension.unwrap_or_default());
    let dimension = a.dimension.or(b.dimension).map(|_| std::array::from_fn(|k| first[k] + power * second[k]));
    finite(if power > 0 { a.value * b.value } else { a.value / b.value }, dimension)
}

fn raised(base: Amount, power: f64) -> Outcome {
    let powers = base.dimension.map(|dimension| dimension.map(|own| f64::from(own) * power));
    if powers.iter().flatten().any(|power| power.fract() != 0.0 || power.abs() > HIGHEST_POWER) {
        return Err(format!("{} to the power of {power} has no unit", describe(base)));
    }
    finite(libm::pow(base.value, power), powers.map(|powers| powers.map(|power| power as i32)))
}

/// The value of a plain number, or of one of the other dimensions.
fn plain(amount: Amount, what: &str, others: &[Dimension]) -> Result<f64, String> {
    let fits = amount.dimension.is_none_or(|dimension| dimension == NUMBER.dimension || others.contains(&dimension));
    fits.then_some(amount.value).ok_or(format!("{what} cannot take {}", describe(amount)))
}

fn call(name: &str, arguments: &[Amount]) -> Outcome {
    let of_angle = |function: fn(f64) -> f64, angle| finite(function(plain(angle, name, &[ANGLE.dimension])?), None);
    let to_angle = |function: fn(f64) -> f64, ratio| finite(function(plain(ratio, name, &[])?), Some(ANGLE.dimension));
    match (name, arguments) {
        ("sin", &[angle]) => of_angle(libm::sin, angle),
        ("cos", &[angle]) => of_angle(libm::cos, angle),
        ("tan", &[angle]) => of_angle(libm::tan, angle),
        ("asin", &[ratio]) => to_angle(libm::asin, ratio),
        ("acos", &[ratio]) => to_angle(libm::acos, ratio),
        ("atan", &[ratio]) => to_angle(libm::atan, ratio),
        ("atan2", &[y, x]) => alike(y, x).and(finite(libm::atan2(y.value, x.value), Some(ANGLE.dimension))),
        ("sqrt", &[amount]) => raised(amount, 0.5),
        ("abs", &[amount]) => finite(amount.value.abs(), amount.dimension),
        ("min", &[a, b]) => finite(a.value.min(b.value), alike(a, b)?),
        ("max", &[a, b]) => finite(a.value.max(b.value), alike(a, b)?),
        _ => Err(format!(
            "`{name}(…)` is none of sin, cos, tan, asin, acos, atan, sqrt and abs of one value, or atan2, min and max of two"
        )),
    }
}
