"""What `Renderer.verify` finds."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ._image import Image

Outcome = Literal["unbiased", "biased", "undecided"]


class Difference(NamedTuple):
    """How much brighter the method is than the path tracer over a region, as a share of the latter."""

    estimate: float
    margin: float
    """Half the width of the 99% confidence interval."""
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether a method converges to the path tracer's image."""

    outcome: Outcome
    runs: int
    frame: int | None
    """Of several, the one that did worst, which the rest describes."""
    image: Difference
    tiles: list[Difference] = field(repr=False)
    """The image's sixteenths, row by row."""
    picture: Image = field(repr=False)
    """Red where the method is brighter, and blue where it is darker."""
