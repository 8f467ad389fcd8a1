//! Sliding blocks of any shape, such as Klotski.

mod classic;
mod registration;

pub(crate) use registration::BlocksFamily;
