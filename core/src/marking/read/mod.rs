//! From the lines of an answer to its steps.

mod counts;
mod emphasis;
mod line;
mod list;
mod numbering;
mod prose;
mod remark;
mod script;
mod step;
mod words;

pub(super) use counts::{begins_with_count, begins_with_unit, is_count, names_a_count};
pub(super) use line::{Content, Form, LineReader};
pub(super) use list::{List, leading_list};
pub(super) use numbering::{
    ListMarker, ListMarkers, heads_step_column, strip_doubtful_number, strip_marker,
};
pub(super) use script::{Script, StepId, StepTable};
pub(super) use step::{LONG_LINE_BYTES, Step, StepReader, are_valid};
pub(super) use words::{has_word, words};
