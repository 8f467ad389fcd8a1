//! From the bytes of a file to its text.

use std::borrow::Cow;

use super::place::LineCol;
use crate::model::{Error, Result};

/// Decodes UTF-8, UTF-16 or UTF-32, drops byte-order marks, and ends every line with `\n` alone.
///
/// Bytes that are none of these are read as Latin-1, so that an accent in a title does no harm.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes)?.into(),
        [0, 0, 0xFE, 0xFF, rest @ ..] => utf32(rest, u32::from_be_bytes)?.into(),
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, _, 0, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, 0, _, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => match str::from_utf8(bytes) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) => bytes.iter().map(|&byte| char::from(byte)).collect(),
        },
    };
    if let Some(offset) = text.find('\0') {
        return Err(LineCol::of(&text, offset).error("a NUL byte, so this is not a text file"));
    }
    Ok(normalise(text))
}

pub(crate) fn normalise(mut text: Cow<'_, str>) -> Cow<'_, str> {
    const END_OF_FILE: char = '\u{1a}';
    if text.contains('\u{feff}') || text.ends_with(END_OF_FILE) {
        text = text.trim_end_matches(END_OF_FILE).replace('\u{feff}', "").into();
    }
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    text
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (units, rest) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(units.iter().copied().map(unit)).collect();
    let whole = text.ok().filter(|_| rest.is_empty());
    whole.ok_or_else(|| Error::input("the UTF-16 text is damaged or cut off"))
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String> {
    let (units, rest) = bytes.as_chunks();
    let text: Option<String> = units.iter().map(|&bytes| char::from_u32(unit(bytes))).collect();
    let whole = text.filter(|_| rest.is_empty());
    whole.ok_or_else(|| Error::input("the UTF-32 text is damaged or cut off"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_alike() {
        let saved = "\u{feff}█ S\r\nE █\r";
        let little: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let wide: Vec<u8> = saved.chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect();
        for bytes in [saved.as_bytes(), &little, &big, &wide] {
            assert_eq!(decode(bytes).unwrap(), "█ S\nE █\n");
        }
        assert_eq!(decode(b">\0_\0<\0").unwrap(), ">_<");
        assert!(decode(&little[..5]).unwrap_err().to_string().contains("cut off"));
    }
}
