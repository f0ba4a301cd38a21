//! The notation of patterns: its meaning against a naive reading, its errors, and its printing.

mod meaning;
mod naive;
mod notation;
