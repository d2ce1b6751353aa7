//! Writes the numbers of a mesh, eight digits at a time.

/// The bytes that one number may touch.
pub const ROOM: usize = 40;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// Writes `value` over ten to the `decimals`, with no zeros that say nothing, and a comma. Returns the length.
/// `decimals` is at most 20.
#[inline(always)]
pub fn write_decimal(out: &mut [u8], value: i64, decimals: usize) -> usize {
    let (out, size) = (&mut out[..ROOM], value.unsigned_abs());
    if size >= 100_000_000 || decimals > 15 || size == 0 {
        return write_any(out, value, decimals);
    }
    let digits = eight_digits(size);
    let (leading, trailing) = (digits.trailing_zeros() as usize / 8, digits.leading_zeros() as usize / 8);
    let (digits, mut end) = (digits | ZEROS, usize::from(value < 0));
    let mut put = |at: usize, word: u64| out[at..at + 8].copy_from_slice(&word.to_le_bytes());
    put(0, b'-'.into());
    if decimals >= 8 {
        put(end, u64::from_le_bytes(*b"0.000000"));
        put(end + 8, ZEROS);
        put(end + decimals - 6, digits);
        end += 2 + decimals - trailing;
    } else {
        let (whole, shown) = (8 - decimals, decimals.saturating_sub(trailing));
        let skipped = leading.min(whole - 1);
        put(end, digits >> (8 * skipped));
        end += whole - skipped;
        put(end, (digits >> (8 * whole - 8) & !0xFF) | u64::from(b'.'));
        end += shown + usize::from(shown > 0);
    }
    out[end] = b',';
    end + 1
}

/// One digit's value in each byte, with the first in the lowest. Each step divides all of its fields at once.
fn eight_digits(size: u64) -> u64 {
    let fours = (size / 10_000) | (size % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    tens | (twos - 10 * tens) << 8
}

fn write_any(out: &mut [u8], value: i64, mut decimals: usize) -> usize {
    let mut rest = value.unsigned_abs();
    while decimals > 0 && rest.is_multiple_of(10) {
        (rest, decimals) = (rest / 10, decimals - 1);
    }
    let digits = (rest.checked_ilog10().unwrap_or(0) as usize).max(decimals) + 1;
    let length = usize::from(value < 0) + digits + usize::from(decimals > 0);
    (out[0], out[length]) = (b'-', b',');
    for (place, byte) in out[usize::from(value < 0)..length].iter_mut().rev().enumerate() {
        (*byte, rest) =
            if place == decimals && decimals > 0 { (b'.', rest) } else { (b'0' + (rest % 10) as u8, rest / 10) };
    }
    length + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_way_writes_what_the_plain_one_does() {
        let sizes = (0..1200).chain((0..100_000_100).step_by(99_991)).chain([10_000_000, 99_999_999, 1_000_100]);
        for (value, decimals) in sizes.flat_map(|size| (0..36).map(move |k| (size * (k % 2 * 2 - 1), k as usize / 2))) {
            let (mut quick, mut plain) = ([0; ROOM], [0; ROOM]);
            let lengths = (write_decimal(&mut quick, value, decimals), write_any(&mut plain, value, decimals));
            assert_eq!(quick[..lengths.0], plain[..lengths.1], "{value} with {decimals} decimals");
        }
    }
}
