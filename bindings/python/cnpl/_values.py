"""The language's values as Python sees them, and the way there and back.

Numbers, truth values and words are Python's own, and a collection is a list. Anything else is a `Value`.
"""

from __future__ import annotations

import json
import numbers
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any, overload

from . import _native

if TYPE_CHECKING:
    import pandas


class IllFormed(str):
    """A word that is marked ill-formed, as `*"ba"` is in a script."""

    def __repr__(self) -> str:
        return f"IllFormed({super().__repr__()})"


class IllFormedPair(tuple[str, str]):
    """An input with an output that it must not have."""

    def __repr__(self) -> str:
        return f"IllFormedPair({super().__repr__()})"


class Value:
    """A formula, function, weighted grammar, table or other value. `str` gives its source."""

    def __init__(self, native: _native.Value, session: _native.Session, name: str | None = None) -> None:
        self._native = native
        self._session = session
        self._name = name

    @property
    def kind(self) -> str:
        """What messages call it, such as "formula"."""
        return self._native.kind()

    @property
    def reason(self) -> str | None:
        """Why it is so; for what was learned, the learner's report."""
        return self._native.reason()

    @overload
    def accepts(self, words: str) -> bool: ...  # type: ignore[overload-overlap]
    @overload
    def accepts(self, words: Iterable[str]) -> list[bool]: ...
    def accepts(self, words: str | Iterable[str]) -> bool | list[bool]:
        """Whether a word satisfies this formula, or a verdict for each of many words, in order."""
        if isinstance(words, str):
            return self._native.accepts([words], self._session)[0]
        return self._native.accepts(_as_list(words), self._session)

    @overload
    def score(self, words: str) -> float: ...  # type: ignore[overload-overlap]
    @overload
    def score(self, words: Iterable[str]) -> list[float]: ...
    def score(self, words: str | Iterable[str]) -> float | list[float]:
        """A word's log probability under this weighted grammar, or that of each of many words, in order."""
        if isinstance(words, str):
            return self._native.score([words], self._session)[0]
        return self._native.score(_as_list(words), self._session)

    def __call__(self, argument: object) -> Any:
        """This function's output for a word, its pairs for many words, or its image of a formula."""
        return evaluate(self._session, "f(input)", {"f": self, "input": argument})

    def __eq__(self, other: object) -> bool:
        """The language's `==`: two formulas are equal if they have the same words."""
        if not isinstance(other, Value):
            return NotImplemented
        return bool(evaluate(self._session, "left == right", {"left": self, "right": other}))

    def to_json(self) -> Any:
        """The value as `cnpl --json` gives it."""
        return json.loads(self._native.json())

    def to_pandas(self) -> pandas.DataFrame:
        """The rows of a table."""
        return _data_frame(self._native)

    def __str__(self) -> str:
        return self._native.source()

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self._native.html(self._session)


class Collection(list[Any]):
    """Distinct words, pairs or structures. Its items keep their counts when it is sorted or changed in place."""

    def __init__(self, native: _native.Value, session: _native.Session) -> None:
        parts = native.items()
        super().__init__(_item_from(part, session) for part in parts)
        self._native = native
        self._session = session
        # A marked word equals the plain one, so items are known by their identity, which this copy keeps alive.
        self._as_made = list(self)
        self._counts = {id(item): count for item, (_, _, count, _) in zip(self, parts) if count is not None}

    @property
    def counts(self) -> list[int | float]:
        """How often each item was counted."""
        return [_number_from(self._counts.get(id(item), "1")) for item in self]

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each item, with its count and mark."""
        return _data_frame(self._as_native(self._session))

    def _as_native(self, session: _native.Session) -> _native.Value:
        if len(self) == len(self._as_made) and all(now is then for now, then in zip(self, self._as_made)):
            return self._native
        return _native.collection([_item_to(item, session, self._counts.get(id(item))) for item in self], session)

    def __reduce__(self) -> tuple[type[list[Any]], tuple[list[Any]]]:
        """A copy, or what another process gets, is a plain list."""
        return list, (list(self),)


def evaluate(session: _native.Session, script: str, names: Mapping[str, object]) -> Any:
    """The value of a script of one statement, which sees just these names."""
    [outcome] = session.run_with(script, [(name, to_native(value, session)) for name, value in names.items()])
    return from_outcome(outcome, session)


def from_outcome(outcome: _native.Outcome, session: _native.Session) -> Any:
    native = outcome.value()
    return None if native is None else from_native(native, session)


def from_native(native: _native.Value, session: _native.Session, name: str | None = None) -> Any:
    plain = native.plain()
    if not isinstance(plain, _native.Value):
        return plain
    if native.kind() == "number":
        return _number_from(native.source())
    if native.kind() == "collection":
        return Collection(native, session)
    return Value(native, session, name)


def to_native(value: object, session: _native.Session) -> _native.Value:
    if isinstance(value, Value):
        return value._native
    if isinstance(value, Collection):
        return value._as_native(session)
    if isinstance(value, str | bool):
        return _native.Value(value)
    if isinstance(value, os.PathLike):
        return _native.Value(os.fsdecode(value))
    if isinstance(value, numbers.Real | Decimal):
        return _native.Value.number(_digits(value))
    if isinstance(value, Mapping):
        return _native.collection([_entry_to(key, each, session) for key, each in value.items()], session)
    if hasattr(value, "itertuples"):
        return _native.collection(_frame_to(value, session), session)
    if hasattr(value, "to_frame") and _is_numeric(value):
        # A column of numbers, such as `value_counts` gives, counts the words of its index.
        return _native.collection(_frame_to(value.to_frame("count").reset_index(), session), session)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return _native.collection([_item_to(item, session) for item in _as_list(value)], session)
    raise TypeError(f"cnpl has no value for {type(value).__name__}")


def _as_list(items: Iterable[Any]) -> list[Any]:
    if isinstance(items, list):
        return items
    if isinstance(items, set | frozenset):
        # The order of a set changes from run to run, and results must not.
        return sorted(items, key=str)
    if hasattr(items, "itertuples"):
        # Iterating over a data frame would give its headers as the words.
        raise TypeError("give one column of the data frame, not all of it")
    return list(items)


def _digits(number: numbers.Real | Decimal) -> str:
    exact = Decimal(int(number)) if isinstance(number, numbers.Integral) else Decimal(str(number))
    if not exact.is_finite():
        raise ValueError(f"{number} is no word or number; if it is a missing value, drop it first")
    return format(exact, "f")


def _number_from(digits: str) -> int | float:
    # By way of Decimal, since `int` refuses a text of more than 4,300 digits.
    return float(digits) if "." in digits else int(Decimal(digits))


def _item_to(item: object, session: _native.Session, count: str | None = None) -> _native.ItemParts:
    if isinstance(item, str):
        return item, None, count, isinstance(item, IllFormed)
    if not isinstance(item, tuple | list):
        return to_native(item, session), None, count, False
    if len(item) != 2:
        raise ValueError(f"a pair has an input and an output, but this has {len(item)} parts: {item!r}")
    return to_native(item[0], session), to_native(item[1], session), count, isinstance(item, IllFormedPair)


def _entry_to(key: object, value: object, session: _native.Session) -> _native.ItemParts:
    """A mapping gives each item's count, or each input's output."""
    if isinstance(value, numbers.Real | Decimal) and not isinstance(value, bool):
        return _item_to(key, session, _digits(value))
    return _item_to((key, value), session)


def _is_numeric(column: Any) -> bool:
    return column.dtype.kind in "iuf"


def _frame_to(frame: Any, session: _native.Session) -> list[_native.ItemParts]:
    """Columns of text are words or pairs. One of numbers holds the counts, and `ill_formed` the marks."""
    marks = list(frame["ill_formed"]) if "ill_formed" in frame else [False] * len(frame)
    columns = [column for name, column in frame.items() if name != "ill_formed"]
    texts = [column for column in columns if not _is_numeric(column)]
    numeric = [column for column in columns if _is_numeric(column)]
    if len(texts) not in (1, 2) or len(numeric) > 1:
        raise ValueError("a data frame has one column of words or two of pairs, and at most one of counts")
    items = texts[0] if len(texts) == 1 else zip(*texts)
    counts = [_digits(count) for count in numeric[0]] if numeric else [None] * len(frame)
    parts = (_item_to(item, session, count) for item, count in zip(items, counts))
    return [(value, output, count, marked or bool(mark)) for (value, output, count, marked), mark in zip(parts, marks)]


def _item_from(parts: _native.ItemParts, session: _native.Session) -> Any:
    value, output, _, ill_formed = parts
    if isinstance(value, _native.Value):
        return from_native(value, session)
    if output is None:
        return IllFormed(value) if ill_formed else value
    return IllFormedPair((str(value), str(output))) if ill_formed else (value, output)


def _data_frame(native: _native.Value) -> pandas.DataFrame:
    import pandas

    rows = native.rows()
    if rows is None:
        raise TypeError(f"this {native.kind()} has no rows and columns")
    data = json.loads(rows)
    if isinstance(data, dict):
        return pandas.DataFrame(data["rows"], columns=data["columns"])
    return pandas.DataFrame(data)
