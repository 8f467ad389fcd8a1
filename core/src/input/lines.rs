//! The lines of a file or a pipe, decoded one at a time.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;

use mice_search::model::{Error, Result};
use mice_search::text::{decode, grouped};

use super::file::{FILE_LIMIT, read_all};

const BUFFER_BYTES: usize = 1 << 16;

pub(super) struct Lines {
    stream: BufReader<Box<dyn Read>>,
    /// That of the last line, from 1.
    pub number: usize,
}

impl Lines {
    /// `len` is the stream's length, where that is known.
    pub fn new(stream: Box<dyn Read>, len: u64, path: &Path) -> Result<Self> {
        let mut stream = BufReader::with_capacity(BUFFER_BYTES, stream);
        let head = stream.fill_buf().map_err(|error| Error::io(path, &error))?;
        // Only UTF-8 with line feeds can be split before it is decoded.
        let has_wide_characters = head.contains(&0);
        let has_other_line_ends = head.contains(&b'\r') && !head.contains(&b'\n');
        if has_wide_characters || has_other_line_ends {
            let bytes = read_all(stream, len, path, FILE_LIMIT)?;
            let text = decode(&bytes).map_err(|error| Error::from(error).within(path.display()))?;
            stream =
                BufReader::with_capacity(BUFFER_BYTES, Box::new(Cursor::new(text.into_owned())));
            stream.fill_buf().map_err(|error| Error::io(path, &error))?;
        }
        Ok(Self { stream, number: 0 })
    }

    /// The bytes that have arrived and are still to be read.
    pub fn buffered(&self) -> &[u8] {
        self.stream.buffer()
    }

    /// Whether a whole line has arrived, so that reading it takes no waiting.
    pub fn has_line_ready(&self) -> bool {
        self.buffered().contains(&b'\n')
    }

    /// Up to `most_bytes` of what is still to be read, which it waits for.
    pub fn look_ahead(&mut self, most_bytes: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream.by_ref().take(most_bytes).read_to_end(&mut bytes)?;
        if (bytes.len() as u64) < most_bytes {
            self.close();
        }
        // The bytes go back in front of the rest.
        let rest = std::mem::replace(&mut self.stream, empty_stream());
        let again = Cursor::new(bytes.clone()).chain(rest);
        self.stream = BufReader::with_capacity(BUFFER_BYTES, Box::new(again));
        Ok(bytes)
    }

    /// The next line without the blanks at its end, or what is wrong with it. `None` at the end.
    pub fn next(&mut self, most_bytes: u64) -> io::Result<Option<Result<String>>> {
        let mut bytes = Vec::new();
        let len = self.stream.by_ref().take(most_bytes).read_until(b'\n', &mut bytes)?;
        if len == 0 {
            self.close();
            return Ok(None);
        }
        self.number += 1;
        let line = if len as u64 == most_bytes && !bytes.ends_with(b"\n") {
            self.stream.skip_until(b'\n')?;
            let limit = format!(
                "{} bytes, which is 64 MB or an eighth of the memory budget",
                grouped(most_bytes)
            );
            Err(Error::limit("the line is too long", limit))
        } else {
            decode(&bytes).map(|text| text.trim_end().to_owned()).map_err(Error::from)
        };
        Ok(Some(line.map_err(|error| error.within(format_args!("line {}", self.number)))))
    }

    /// Drops a stream that has ended, for a terminal that was read again would wait for more.
    fn close(&mut self) {
        self.stream = empty_stream();
    }
}

fn empty_stream() -> BufReader<Box<dyn Read>> {
    BufReader::new(Box::new(io::empty()))
}
