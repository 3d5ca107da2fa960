//! Sets that are held as the bits of an integer.

/// The places of an integer's set bits, lowest first. A macro, so that it serves every width.
macro_rules! set_bits {
    ($set:expr) => {{
        let mut set = $set;
        std::iter::from_fn(move || {
            let bit = (set != 0).then(|| set.trailing_zeros() as usize)?;
            set &= set - 1;
            Some(bit)
        })
    }};
}

pub(crate) use set_bits;
