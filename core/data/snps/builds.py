"""Which build of the genome some positions are on, told from how many of them are those of known markers."""

from collections import Counter

import numpy as np

from ...base.arrays import Ints, kernel
from ...base.errors import ChoiceNeeded
from ...base.prepared import prepared
from .. import built_in_tables
from .variants import CHROMOSOME

BUILDS = (37, 38)
# The wrong build matches by chance, and where the builds agree: about 1% of what the right one does.
MARGIN = 10
FEWEST_MARKERS = 20


@prepared()
def marker_places(build: int) -> Ints:
    markers = built_in_tables.markers(build)
    return markers["chromosome"].to_numpy(np.int64) * CHROMOSOME + markers["position"].to_numpy()


class Evidence(Counter[int]):
    """The number of known markers among some positions, on each build. It takes the `fewest` to tell."""

    fewest = FEWEST_MARKERS

    @classmethod
    def of(cls, sorted_places: Ints, fewest: int = FEWEST_MARKERS) -> "Evidence":
        evidence = cls({build: _count_shared(sorted_places, marker_places(build)) for build in BUILDS})
        evidence.fewest = fewest
        return evidence

    @property
    def build(self) -> int | None:
        best, other = sorted(BUILDS, key=self.__getitem__, reverse=True)
        return best if self[best] >= max(self.fewest, MARGIN * self[other]) else None

    def __str__(self) -> str:
        return f"{self[37]:,} of its positions are those of known markers on GRCh37, and {self[38]:,} on GRCh38"

    def settle(self, file: str, given: int | None, stated: int | None = None) -> int:
        """The build that the positions show; else the one that the user gives, or that the file's format states."""
        if given and self.build not in (None, given):
            message = f"{file} is on GRCh{self.build}, not on GRCh{given}: {self}."
            raise ChoiceNeeded(message, "build", [str(self.build)])
        if build := self.build or given or stated:
            return build
        raise ChoiceNeeded(
            f"The genome build of {file} cannot be told: {self}. A file on another build, such as hg18, must be lifted "
            "over first. If the file is on one of these two, say which.",
            "build",
            [str(build) for build in BUILDS],
        )


@kernel
def _count_shared(places: Ints, markers: Ints) -> int:
    shared = at = 0
    for place in places:
        if markers[at] < place:
            stride = 1
            while at + stride < len(markers) and markers[at + stride] < place:
                stride *= 2
            at += np.searchsorted(markers[at : at + stride], place)
        if at < len(markers) and markers[at] == place:
            shared += 1
            at += 1
        if at == len(markers):
            break
    return shared
