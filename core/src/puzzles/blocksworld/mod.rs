//! Blocks World: the top block of a stack goes onto any other stack, until they are as wanted.

mod model;
mod registration;

pub(crate) use registration::BlocksWorldFamily;
