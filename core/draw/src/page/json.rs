//! Writes JSON of any size, and notices a timeout or Ctrl-C on the way.

use std::io::{self, BufWriter, IntoInnerError, Write};

use serde::Serialize;

use crate::budget::DrawingBudget;

/// The budget is checked at least once for so many bytes.
const BYTES_PER_CHECK: usize = 16 << 10;

/// Passes bytes on to another writer, and fails once the budget is spent.
///
/// It must stand before a compressor, which may take in megabytes without giving out a byte.
pub(super) struct CheckedWriter<'a, W> {
    pub sink: W,
    pub budget: &'a DrawingBudget,
}

impl<W: Write> CheckedWriter<'_, W> {
    pub fn write_json(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut buffered = BufWriter::with_capacity(BYTES_PER_CHECK, self);
        serde_json::to_writer(&mut buffered, value)?;
        // A flush would reach the sink too, and make a compressor end its block.
        buffered.into_inner().map_err(IntoInnerError::into_error)?;
        Ok(())
    }
}

impl<W: Write> Write for CheckedWriter<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.budget.check().map_err(io::Error::other)?;
        self.sink.write(&bytes[..bytes.len().min(BYTES_PER_CHECK)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

#[cfg(test)]
mod tests {
    use mice_search::model::Options;
    use mice_search::runtime::Cancel;

    use super::*;

    /// Counts bytes, and cancels at the first of them.
    struct CancellingSink {
        cancel: Cancel,
        bytes: usize,
    }

    impl Write for CancellingSink {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.cancel.cancel();
            self.bytes += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_cancel_stops_a_long_list_or_string_within_one_chunk() {
        let list = serde_json::json!(vec![0; 4 * BYTES_PER_CHECK]);
        let string = serde_json::json!("x".repeat(4 * BYTES_PER_CHECK));
        for value in [list, string] {
            let cancel = Cancel::new();
            let budget = DrawingBudget::new(&Options::new().cancel_with(&cancel));
            let sink = CancellingSink { cancel, bytes: 0 };
            let mut writer = CheckedWriter { sink, budget: &budget };
            assert!(writer.write_json(&value).is_err());
            assert!((1..=BYTES_PER_CHECK).contains(&writer.sink.bytes));
        }
    }
}
