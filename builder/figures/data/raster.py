"""Columns whose cells are pictures: maps with too many cells to draw as separate marks."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from builder.color import PALETTE
from builder.figures.data.cells import as_array
from builder.figures.data.columns import Column
from builder.figures.data.controls import Control
from builder.figures.origin import caller


class Raster(Column):
    """Values from 0 to 1 as pictures, for the `url` channel of `mark_image`.

    The array's last two axes are not named: they are y (upwards) and x. One colour fades in from 0 to 1.
    Two colours stand for 0 and 1 and fade out towards 0.5. NaN is clear.
    """

    def __init__(
        self,
        values: ArrayLike,
        *axes: Control | str,
        colors: Sequence[str],
        levels: int = 33,
        opacity: float = 0.55,
    ) -> None:
        if not (1 <= len(colors) <= 2 and 2 <= levels <= 255):
            raise caller().error("Give a Raster one or two colours and from 2 to 255 levels.")
        shades = np.array(as_array(values), dtype=np.float32)
        np.clip(shades, 0, 1, out=shades)
        shades *= levels - 1
        codes = np.nan_to_num(np.rint(shades, out=shades), nan=levels, copy=False).astype(np.uint8)
        super().__init__(codes, *axes, "pixel row", "pixel column")
        self.codes = self.codes[..., ::-1, :]
        self._name_axes(codes.shape[:-2], axes)
        self.palette = _palette(colors, levels, opacity)

    def _quantise(self, array: NDArray[Any], precision: float | None) -> NDArray[Any]:
        return array

    def _decode(self, codes: NDArray[Any]) -> list[Any]:
        return [_png_url(picture, self.palette) for picture in codes]


def _palette(colors: Sequence[str], levels: int, opacity: float) -> NDArray[np.uint8]:
    level = np.linspace(0, 1, levels)
    strength = level if len(colors) == 1 else np.abs(2 * level - 1)
    hues = np.where(level[:, None] < 0.5, _hue(colors[0]), _hue(colors[-1]))
    shades = np.column_stack([hues, 255 * opacity * strength])
    return np.vstack([shades, np.zeros(4)]).round().astype(np.uint8)


def _hue(color: str) -> NDArray[np.float64]:
    """A picture cannot follow the theme, so it takes the colour halfway between light and dark."""
    name = color.removeprefix("var(--").removesuffix(")")
    if name not in PALETTE:
        raise caller().error(f"A Raster cannot use {color!r}. Take its colours from `builder.color`.")
    return np.array([list(bytes.fromhex(code[1:])) for code in PALETTE[name]]).sum(axis=0) / 2.0  # type: ignore[no-any-return]


def _png_url(picture: NDArray[Any], palette: NDArray[np.uint8]) -> str:
    height, width = picture.shape
    scanlines = np.pad(picture.astype(np.uint8), ((0, 0), (1, 0)))
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + palette[:, :3].tobytes(),
        b"tRNS" + palette[:, 3].tobytes(),
        b"IDAT" + zlib.compress(scanlines.tobytes()),
        b"IEND",
    ]
    body = b"".join(struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return "data:image/png;base64," + b64encode(b"\x89PNG\r\n\x1a\n" + body).decode()
