"""Arrays as few bytes: differences, zigzag, byte planes, deflate. `runtime/codec.js` reverses it."""

import zlib
from base64 import b64encode
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

_MOST_DIFFERENCES = 3


def _planes(array: NDArray[Any], differences: Sequence[int]) -> list[bytes]:
    """The array's bytes, least significant first. Planes of nothing but zeros are left off the end."""
    if array.dtype.kind == "f":
        words, used = np.ascontiguousarray(array, dtype="<f8"), 8
    else:
        array = array.astype(np.int32)
        for axis in differences:
            array = np.diff(array, axis=axis, prepend=np.int32(0))
        words = np.ascontiguousarray((array << 1) ^ (array >> 31), dtype="<u4")
        used = (int(words.max(initial=0)).bit_length() + 7) // 8
    columns = words.reshape(-1).view(np.uint8).reshape(-1, words.itemsize)
    return [bytes([used]), *(columns[:, plane].tobytes() for plane in range(used))]


def pack(arrays: Iterable[tuple[NDArray[Any], Sequence[int]]]) -> str:
    """Arrays, each with the axes to take differences along, as one base64 deflate stream."""
    stream = zlib.compressobj(5)
    parts: list[bytes] = []
    for array, differences in arrays:
        for plane in _planes(array, differences):
            # A block for each plane gives it a Huffman code of its own.
            parts += [stream.compress(plane), stream.flush(zlib.Z_BLOCK)]
    return b64encode(b"".join([*parts, stream.flush()])).decode()


def choose_differences(samples: Sequence[NDArray[Any]]) -> tuple[list[int], float]:
    """The axes along which differences shrink these samples of an array, and their mean packed size."""

    def size(axes: list[int]) -> float:
        return sum(len(pack([(sample, axes)])) for sample in samples) * 0.75 / len(samples)

    chosen: list[int] = []
    smallest = size(chosen)
    if samples[0].dtype.kind != "f":
        long_axes = [axis for axis, length in enumerate(samples[0].shape) if length > 2]
        for axis in long_axes[::-1][:_MOST_DIFFERENCES]:
            if (trial := size([*chosen, axis])) < smallest:
                chosen, smallest = [*chosen, axis], trial
    return chosen, smallest
