//! What two outputs have in common.

/// The length of the longest common prefix.
pub(crate) fn shared_length<T: PartialEq>(a: impl IntoIterator<Item = T>, b: impl IntoIterator<Item = T>) -> usize {
    a.into_iter().zip(b).take_while(|(a, b)| a == b).count()
}
