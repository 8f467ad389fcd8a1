"""Pictures, as files and in notebooks."""

from __future__ import annotations

import base64
import html
import os
import warnings
from collections.abc import Callable
from typing import NamedTuple

from . import _native
from ._built_in import BuiltIn
from ._options import Budget, File, Request, request
from ._own import Puzzle

Draw = Callable[[File, Request], _native.Picture]
"""Makes a picture, in the format that a file's name asks for."""

_FRAME_STYLE = "display: block; width: 100%; max-width: 46rem; height: 44rem; border: 0"
_STILL_STYLE = "max-width: 100%; max-height: 14rem"
_MEDIA_TYPES = {"png": "image/png", "svg": "image/svg+xml"}


class Drawing(NamedTuple):
    """What every picture is made from, as the native module takes it."""

    puzzle: _native.Puzzle
    # Its extension chooses the format.
    name: File
    request: Request


def save(draw: Draw, puzzle: BuiltIn | Puzzle, path: File, budget: Budget) -> None:
    """Writes a picture to any file but the one that its puzzle was loaded from."""
    if isinstance(puzzle, BuiltIn) and _is_same_file(path, puzzle._file):
        raise ValueError(
            f"drawing to {os.fspath(path)} would overwrite the file that the puzzle was loaded "
            "from; choose another name"
        )
    picture = draw(path, request(budget))
    picture.save(path)
    if warning := picture.warning():
        warnings.warn(warning, stacklevel=3)


def _is_same_file(path: File, other: str | None) -> bool:
    try:
        return other is not None and os.path.samefile(path, other)
    except OSError:
        return False


def start_of(puzzle: BuiltIn | Puzzle) -> Draw:
    handle = puzzle._handle
    return lambda name, options: _native.draw_start(Drawing(handle, name, options))


def _drawn(draw: Draw, extension: str) -> bytes | None:
    """None if it cannot be drawn, so that a notebook falls back on something simpler."""
    try:
        return draw(f"picture.{extension}", request({})).data()
    except Exception:
        # Drawing calls a user's functions on states that the search never met, so they may raise
        # anything.
        return None


def notebook_svg(draw: Draw) -> str | None:
    svg = _drawn(draw, "svg")
    return None if svg is None else svg.decode()


def notebook_image(draw: Draw, extension: str, description: str) -> str:
    """An ``img`` element, or nothing. An untrusted notebook keeps that, and strips an ``svg``."""
    image = _drawn(draw, extension)
    if image is None:
        return ""
    source = f"data:{_MEDIA_TYPES[extension]};base64,{base64.b64encode(image).decode()}"
    return f'<img alt="{html.escape(description)}" style="{_STILL_STYLE}" src="{source}">'


def notebook_page(draw: Draw, verdict: str, image: str) -> str | None:
    """A page, in a frame that keeps its script, keys and styles apart from the notebook's.

    A notebook that is untrusted or shared strips the frame, so the verdict and a still image stand
    outside it.
    """
    page = _drawn(draw, "html")
    if page is None:
        return None
    frame = (
        f'<iframe title="Play the puzzle" sandbox="allow-scripts" style="{_FRAME_STYLE}" '
        f'srcdoc="{html.escape(page.decode())}"></iframe>'
    )
    return f"<p>{html.escape(verdict)}</p>{image}{frame}"
