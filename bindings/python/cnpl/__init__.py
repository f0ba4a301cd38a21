"""cnpl from Python: state, check and learn grammars and sound changes. Start with `Session`."""

from ._native import VERSION, Error
from ._notebook import load_ipython_extension
from ._results import Result
from ._session import Session
from ._values import Collection, IllFormed, IllFormedPair, Value

__version__ = VERSION
__all__ = ["Collection", "Error", "IllFormed", "IllFormedPair", "Result", "Session", "Value", "load_ipython_extension"]
