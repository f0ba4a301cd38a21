//! Input as blocks of whole lines, each ending in `\n`.

use crate::host::{Storage, cause};
use crate::{Error, Place, Result, Watch};
use memchr::{memchr, memchr_iter, memrchr};
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

/// Small enough to stay in a core's cache between reading and scanning.
const BLOCK_BYTES: usize = 128 << 10;

/// How long a silent pipe is waited for before the caller gets a turn.
const PATIENCE: Duration = Duration::from_millis(50);

/// Some consecutive lines of a file.
#[derive(Clone, Debug, Default)]
pub(in crate::files) struct Block {
    pub file: Arc<str>,
    /// The number of lines that come before it.
    pub lines_before: usize,
    pub bytes: Vec<u8>,
    /// Where each `\n` stands that was `\r\n` in the file.
    returns: Vec<usize>,
}

impl Block {
    pub fn text(&self) -> Result<&str> {
        self.text_of(0..self.bytes.len())
    }

    pub fn text_of(&self, range: Range<usize>) -> Result<&str> {
        let bytes = &self.bytes[range.clone()];
        let fault = match (simdutf8::compat::from_utf8(bytes), memchr(0, bytes)) {
            (Ok(text), None) => return Ok(text),
            (Ok(_), Some(zero)) => zero,
            (Err(error), _) => error.valid_up_to(),
        };
        let at = range.start + fault;
        Err(Error::new(format!("{} is not UTF-8 text: it has the byte 0x{:02X} here", self.file, bytes[fault]))
            .with_help(
                "save it again as UTF-8 (in a spreadsheet, as \"CSV UTF-8\"); \
             or, for a list or table, name its encoding, such as `encoding = \"windows-1252\"`",
            )
            .at(self.place(at..at + 1)))
    }

    /// Drops its first lines, which are `length` bytes.
    pub fn skip(&mut self, length: usize) {
        self.lines_before += line_count(&self.bytes[..length]);
        self.bytes.drain(..length);
        self.returns = self.take_returns(length);
    }

    /// Removes the returns from byte `at` on, and gives them as counted from there.
    fn take_returns(&mut self, at: usize) -> Vec<usize> {
        let first = self.returns.partition_point(|&end| end < at);
        self.returns.drain(first..).map(|end| end - at).collect()
    }

    /// Appends whole lines, each ending in `\r\n` if it did in the file.
    #[inline]
    pub fn copy_lines(&self, lines: Range<usize>, output: &mut Vec<u8>) {
        let (mut at, first) = (lines.start, self.returns.partition_point(|&end| end < lines.start));
        for &end in self.returns[first..].iter().take_while(|&&end| end < lines.end) {
            output.extend_from_slice(&self.bytes[at..end]);
            output.push(b'\r');
            at = end;
        }
        output.extend_from_slice(&self.bytes[at..lines.end]);
    }

    /// The place of these bytes, or of as many as are on the first one's line.
    pub fn place(&self, range: Range<usize>) -> Place {
        let at = range.start.min(self.bytes.len());
        let start = memrchr(b'\n', &self.bytes[..at]).map_or(0, |end| end + 1);
        let end = memchr(b'\n', &self.bytes[at..]).map_or(self.bytes.len(), |length| at + length);
        let stop = range.end.clamp(at, end);
        let [before, meant, after] =
            [start..at, at..stop, stop..end].map(|part| String::from_utf8_lossy(&self.bytes[part]));
        Place {
            file: self.file.clone(),
            line: self.lines_before + line_count(&self.bytes[..start]) + 1,
            bytes: before.len()..before.len() + meant.len(),
            text: [before, meant, after].concat(),
        }
    }
}

pub(in crate::files) fn line_count(bytes: &[u8]) -> usize {
    memchr_iter(b'\n', bytes).count()
}

/// The length of the part of `bytes` that is whole lines.
pub(in crate::files) fn whole_lines(bytes: &[u8]) -> usize {
    memrchr(b'\n', bytes).map_or(0, |end| end + 1)
}

enum Supply {
    File(Box<dyn Read + Send>),
    /// A thread of its own reads a pipe, so that waiting on it never holds up an error or Ctrl-C.
    /// The storage's clock times the waits.
    Pipe(Receiver<io::Result<Vec<u8>>>, Storage),
}

/// A source being read.
pub(in crate::files) struct Blocks {
    supply: Supply,
    /// What has been read and not yet handed out.
    ahead: Block,
    /// How many bytes the next read asks for. It starts small, as most files are.
    appetite: usize,
    after_return: bool,
    /// Whether the last `\r` had a `\n` after it, which is assumed of one that ends a read.
    paired_returns: bool,
    ended: bool,
}

impl Blocks {
    pub fn of_file(name: Arc<str>, bytes: impl Read + Send + 'static) -> Self {
        Self::new(name, Supply::File(Box::new(bytes)))
    }

    pub fn of_pipe<R: Read>(
        name: Arc<str>,
        storage: Storage,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) -> Self {
        let (sender, receiver) = sync_channel(4);
        std::thread::spawn(move || {
            let pump = || {
                let (mut pipe, mut buffer) = (open()?, vec![0; BLOCK_BYTES]);
                loop {
                    match pipe.read(&mut buffer) {
                        Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                        Ok(length) if length == 0 || sender.send(Ok(buffer[..length].to_vec())).is_err() => break,
                        outcome => drop(outcome?),
                    }
                }
                Ok(())
            };
            pump().or_else(|error| sender.send(Err(error)))
        });
        Self::new(name, Supply::Pipe(receiver, storage))
    }

    fn new(file: Arc<str>, supply: Supply) -> Self {
        Self {
            supply,
            ahead: Block { file, ..Block::default() },
            appetite: 2 << 10,
            after_return: false,
            paired_returns: true,
            ended: false,
        }
    }

    /// Reads some more, and says whether any came.
    fn read_more(&mut self) -> Result<bool> {
        let bytes = &mut self.ahead.bytes;
        let old = bytes.len();
        let outcome = match &mut self.supply {
            _ if self.ended => return Ok(false),
            Supply::File(file) => {
                bytes.resize(old + self.appetite, 0);
                file.read(&mut bytes[old..]).map(|length| bytes.truncate(old + length))
            }
            Supply::Pipe(pipe, _) => match pipe.recv_timeout(PATIENCE) {
                Ok(more) => more.map(|more| bytes.extend_from_slice(&more)),
                Err(RecvTimeoutError::Timeout) => return Ok(false),
                Err(RecvTimeoutError::Disconnected) => Ok(()),
            },
        };
        outcome.map_err(|error| Error::new(format!("cannot read {}: {}", self.ahead.file, cause(&error))))?;
        self.ended = bytes.len() == old;
        if bytes.len() - old == self.appetite {
            self.appetite = BLOCK_BYTES.min(8 * self.appetite);
        }
        if self.ended && bytes.last().is_some_and(|&last| last != b'\n') {
            bytes.push(b'\n');
        } else if self.after_return || memchr(b'\r', &bytes[old..]).is_some() {
            self.unify_line_ends(old);
        }
        Ok(!self.ended)
    }

    fn unify_line_ends(&mut self, from: usize) {
        let Block { bytes, returns, .. } = &mut self.ahead;
        let mut kept = from;
        for at in from..bytes.len() {
            let byte = bytes[at];
            if byte == b'\r' {
                self.paired_returns = bytes.get(at + 1).map_or(self.paired_returns, |&next| next == b'\n');
                returns.extend(self.paired_returns.then_some(kept));
            }
            bytes[kept] = if byte == b'\r' { b'\n' } else { byte };
            kept += usize::from(!(self.after_return && byte == b'\n'));
            self.after_return = byte == b'\r';
        }
        bytes.truncate(kept);
    }

    /// A copy of the first `lines` lines that are not empty, or of fewer if they are long. A slow pipe gives those that it has,
    /// if the reader is `hurried`.
    pub fn peek(&mut self, lines: usize, hurried: bool, watch: &Watch) -> Result<Block> {
        let (mut end, mut searched, mut found) = (0, 0, 0);
        let started = self.now();
        let is_enough = |found: usize, end: usize| found == lines || found > 2 && end > 8 * BLOCK_BYTES;
        loop {
            watch.check()?;
            let came = self.read_more()?;
            for at in memchr_iter(b'\n', &self.ahead.bytes[searched..]).map(|at| searched + at) {
                if !is_enough(found, end) {
                    found += usize::from(at > end);
                    end = at + 1;
                }
            }
            searched = self.ahead.bytes.len();
            let waited = !came || self.now() - started > 4 * PATIENCE;
            if self.ended || is_enough(found, end) || hurried && self.is_pipe() && waited && found > 0 {
                return Ok(Block {
                    bytes: self.ahead.bytes[..end].to_vec(),
                    file: self.ahead.file.clone(),
                    returns: Vec::new(),
                    ..self.ahead
                });
            }
        }
    }

    /// Passes over bytes that [`Blocks::peek`] has shown.
    pub fn skip(&mut self, length: usize) {
        self.ahead.skip(length);
    }

    /// Everything that is left.
    pub fn whole(mut self, watch: &Watch) -> Result<Block> {
        while !self.ended {
            watch.check()?;
            self.read_more()?;
        }
        Ok(self.ahead)
    }

    /// Fills `block` with the next whole records, whose length `whole` tells; false at the end.
    /// `go_on` can stop a wait.
    pub fn next(
        &mut self,
        block: &mut Block,
        whole: impl Fn(&[u8]) -> usize,
        go_on: impl Fn() -> Result<()>,
    ) -> Result<bool> {
        let mut end = whole(&self.ahead.bytes);
        let mut examined = self.ahead.bytes.len();
        while end == 0 && !self.ended {
            go_on()?;
            let came = self.read_more()?;
            // Looking again only after the length has doubled keeps a huge record linear.
            let length = self.ahead.bytes.len();
            if length > examined && (!came || length >= 2 * examined || length <= 2 * BLOCK_BYTES) {
                (end, examined) = (whole(&self.ahead.bytes), length);
            }
        }
        if self.ended {
            end = self.ahead.bytes.len();
        }
        block.bytes.clear();
        block.bytes.extend_from_slice(&self.ahead.bytes[end..]);
        std::mem::swap(&mut block.bytes, &mut self.ahead.bytes);
        block.bytes.truncate(end);
        block.returns = std::mem::take(&mut self.ahead.returns);
        self.ahead.returns = block.take_returns(end);
        (block.file, block.lines_before) = (self.ahead.file.clone(), self.ahead.lines_before);
        self.ahead.lines_before += line_count(&block.bytes);
        Ok(end > 0)
    }

    /// The time, which matters only for a pipe.
    fn now(&self) -> Duration {
        match &self.supply {
            Supply::File(_) => Duration::ZERO,
            Supply::Pipe(_, storage) => storage.host().now(),
        }
    }

    pub fn is_pipe(&self) -> bool {
        matches!(self.supply, Supply::Pipe(..))
    }

    /// Whether so little is left that more threads would only cost time.
    pub fn is_nearly_done(&self) -> bool {
        self.ended && self.ahead.bytes.len() <= BLOCK_BYTES
    }
}
