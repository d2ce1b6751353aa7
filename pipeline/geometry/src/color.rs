use serde::{Deserialize, Serialize};

/// Red, green and blue in sRGB, then opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// From sRGB channels and opacity between 0 and 1.
    pub fn from_fractions(channels: [f64; 4]) -> Self {
        Self(channels.map(|channel| (channel * 255.0).round() as u8))
    }

    /// From channels in linear light and opacity.
    pub fn from_linear([red, green, blue, opacity]: [f64; 4]) -> Self {
        let encode = |c: f64| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * libm::pow(c, 1.0 / 2.4) - 0.055 };
        Self::from_fractions([encode(red), encode(green), encode(blue), opacity])
    }

    /// The channels between 0 and 1, to the three decimals that tell all 256 levels apart.
    pub fn fractions(self) -> [f64; 4] {
        self.0.map(|channel| (f64::from(channel) / 0.255).round() / 1000.0)
    }

    /// The channels in linear light, as USD and glTF hold them.
    pub fn linear(self) -> [f64; 4] {
        let decode = |c: f64| if c <= 0.04045 { c / 12.92 } else { libm::pow((c + 0.055) / 1.055, 2.4) };
        let [red, green, blue, opacity] = self.0.map(|channel| f64::from(channel) / 255.0);
        [decode(red), decode(green), decode(blue), opacity]
    }

    /// `rrggbb`, or `rrggbbaa` where it is not opaque.
    pub fn hex(self) -> String {
        let channels = if self.0[3] == u8::MAX { &self.0[..3] } else { &self.0[..] };
        channels.iter().map(|channel| format!("{channel:02x}")).collect()
    }

    /// From `#rgb`, `#rrggbb` or `#rrggbbaa`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits: Vec<u8> =
            text.strip_prefix('#')?.chars().map(|c| c.to_digit(16).map(|d| d as u8)).collect::<Option<_>>()?;
        let pair = |channel: usize| digits[2 * channel] * 16 + digits[2 * channel + 1];
        match digits.len() {
            3 => Some(Self([digits[0] * 17, digits[1] * 17, digits[2] * 17, u8::MAX])),
            6 => Some(Self([pair(0), pair(1), pair(2), u8::MAX])),
            8 => Some(Self([pair(0), pair(1), pair(2), pair(3)])),
            _ => None,
        }
    }
}
