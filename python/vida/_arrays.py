"""NumPy's arrays, to and from the rows of bytes that the library has."""

from __future__ import annotations

from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

_HIGHEST_STATE = 255
# A band that is being converted stays in the cache until it has been checked.
_CELLS_IN_BAND = 1 << 17


def empty_states(width: int, height: int) -> NDArray[np.uint8]:
    if width < 0 or height < 0:
        raise ValueError(f"a size of {width}x{height} cells is negative")
    try:
        return np.empty((height, width), np.uint8)
    except (ValueError, MemoryError):
        raise MemoryError(f"an array of {width}x{height} cells does not fit the memory") from None


def _refuse_band(band: NDArray[Any], converted: NDArray[np.uint8], top: int) -> NoReturn:
    row, column = np.argwhere(band != converted)[0]
    raise ValueError(
        f"the array has {band[row, column]} at row {top + row}, column {column}, "
        f"but a state is a whole number from 0 to {_HIGHEST_STATE}"
    )


def to_states(cells: ArrayLike) -> NDArray[np.uint8]:
    """The same numbers as contiguous bytes. They are not copied if they are that already."""
    if np.ma.is_masked(cells):  # type: ignore[no-untyped-call]
        raise ValueError("the array has masked cells; fill them first")
    array = np.asarray(cells)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"cells must be an array of integers, booleans or floats, not of {array.dtype}")
    if array.ndim != 2:
        raise ValueError(f"cells must be an array of rows and columns, not one of shape {array.shape}")
    if array.dtype in (np.uint8, np.bool_) and array.flags.c_contiguous:
        return array.view(np.uint8)

    height, width = array.shape
    states = empty_states(width, height)
    rows = max(1, _CELLS_IN_BAND // max(width, 1))
    for top in range(0, height, rows):
        band = array[top : top + rows]
        converted = states[top : top + rows]
        with np.errstate(invalid="ignore"):
            np.copyto(converted, band, casting="unsafe")
        if not np.array_equal(band, converted):
            _refuse_band(band, converted, top)
    return states
