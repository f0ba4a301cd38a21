//! The outputs of a machine's arcs, end to end in one buffer.

/// Where an output lies in its [`Pool`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    start: u32,
    length: u32,
}

impl Span {
    /// The output that is just the item at this place.
    pub fn single(place: u32) -> Self {
        Self { start: place, length: 1 }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pool<T>(Vec<T>);

impl<T> Pool<T> {
    pub fn holding(items: Vec<T>) -> Self {
        Self(items)
    }

    pub fn store(&mut self, output: impl IntoIterator<Item = T>) -> Span {
        let start = self.0.len();
        self.0.extend(output);
        Span { start: start as u32, length: (self.0.len() - start) as u32 }
    }

    #[inline]
    pub fn get(&self, span: Span) -> &[T] {
        &self.0[span.start as usize..][..span.length as usize]
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}
