"""NumPy's arrays, to and from the rows of bytes that the library has."""

from __future__ import annotations

import itertools
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_HIGHEST_STATE = 255
# A tile stays in the cache while it is converted, checked and copied. One that lies in columns has sides that
# are no powers of two, at which they would evict each other.
_CELLS_IN_TILE = 125_000
_ROWS_IN_TILE_OF_COLUMNS = 500


def empty_states(width: int, height: int) -> NDArray[np.uint8]:
    if width < 0 or height < 0:
        raise ValueError(f"a size of {width}x{height} cells is negative")
    try:
        return np.empty((height, width), np.uint8)
    except (ValueError, MemoryError):
        raise MemoryError(f"an array of {width}x{height} cells does not fit the memory") from None


def _convert_tile(tile: NDArray[Any], top: int, left: int) -> NDArray[np.uint8]:
    with np.errstate(invalid="ignore"):
        states = tile.astype(np.uint8)
    if np.array_equal(tile, states):
        return states
    row, column = np.argwhere(tile != states)[0]
    raise ValueError(
        f"the array has {tile[row, column]} at row {top + row}, column {left + column}, "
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
    if array.size == 0:
        return states
    lies_in_columns = abs(array.strides[0]) < abs(array.strides[1])
    rows = min(height, _ROWS_IN_TILE_OF_COLUMNS if lies_in_columns else max(1, _CELLS_IN_TILE // width))
    columns = _CELLS_IN_TILE // rows
    for top, left in itertools.product(range(0, height, rows), range(0, width, columns)):
        tile = np.s_[top : top + rows, left : left + columns]
        states[tile] = _convert_tile(array[tile], top, left)
    return states
