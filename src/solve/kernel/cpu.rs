//! Which vector instructions the kernel uses.

use fearless_simd::Level;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
use fearless_simd::Simd;

/// The widest vector instructions that may be used. Results are the same at every level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cpu {
    /// The best that the processor has.
    #[default]
    Best,
    /// At most AVX2.
    Avx2,
    /// What every processor of this architecture has: SSE2, NEON, or plain words.
    Baseline,
}

impl Cpu {
    pub(crate) fn level(self) -> Level {
        let best = Level::new();
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Avx2 => best.as_avx2().map_or(best, Simd::level),
            Self::Baseline => Level::baseline(),
            _ => best,
        }
    }
}
