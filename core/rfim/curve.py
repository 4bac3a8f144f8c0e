"""The M(H) curve of a study, and the module at any point of it."""

import math
import time
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints, Mask
from ..data.study import Study
from ..errors import InputError
from .models import Model, Wiring
from .parametric_cut import entry_fields
from .submodules import divide, grow_islands

DEFAULT_SHARE = 0.05
# Communities are found once, at the default size, but among no fewer and no more genes than this.
ANCHOR_SIZES = (150, 1000)


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """Every ground state of one model of one study: gene i is in the module exactly when H ≥ entry[i].

    `order` lists the genes as they enter. `support` is the part of each field that the neighbors' scores give.
    """

    study: Study
    wiring: Wiring
    fields: Floats
    support: Floats
    couplings: Floats
    entry: Floats
    order: Ints
    solve_seconds: float

    def __repr__(self) -> str:
        return f"<Curve of {self.study.scores.name!r}, {self.label}: {len(self.sizes):,} steps>"

    @property
    def model(self) -> Model:
        return self.wiring.model

    @property
    def label(self) -> str:
        return "ready-made" if self.study.scores.ready_made else self.model.name

    @cached_property
    def rank(self) -> Ints:
        """Each gene's place in `order`."""
        return ranks(self.order)

    @cached_property
    def sizes(self) -> Ints:
        """The size of the module after each avalanche."""
        return np.flatnonzero(np.diff(self.entry[self.order], append=np.inf) > 0) + 1

    @property
    def default_size(self) -> int:
        return math.ceil(round(DEFAULT_SHARE * len(self.entry), 9)) - 1

    def reachable(self, size: int) -> int:
        """The size of the largest ground state with at most that many genes."""
        step = np.searchsorted(self.sizes, min(size, len(self.entry)), side="right")
        return int(self.sizes[step - 1]) if step else 0

    @cached_property
    def anchor_size(self) -> int:
        wanted = int(np.clip(self.default_size, *ANCHOR_SIZES))
        return self.reachable(wanted) or min(wanted, len(self.entry))

    @cached_property
    def islands(self) -> Ints:
        """Each gene's community, the same at every H; −1 for a gene that never joins one."""
        return grow_islands(self.study.adjacency, self.order, self.anchor_size)

    def module(self, *, size: int | None = None, field: float | None = None) -> "Module":
        """The module at a field H, or the largest with at most `size` genes; by default, with under 5% of them."""
        if size is not None and field is not None:
            raise InputError("Give a size or a field, not both.")
        if field is not None:
            if math.isnan(field):
                raise InputError("The field must be a number.")
            count = int((self.entry <= field).sum())
            return Module(self, count, field, count)
        if size is not None and size < 0:
            raise InputError(f"The size must be 0 or more, not {size}.")
        wanted = self.default_size if size is None else size
        count = self.reachable(wanted)
        return Module(self, count, float(self.entry[self.order[count - 1]] if count else self.entry.min() - 1), wanted)

    def to_frame(self) -> pd.DataFrame:
        field = self.entry[self.order[self.sizes - 1]]
        return pd.DataFrame({"field": field, "size": self.sizes, "magnetization": 2 * self.sizes / len(self.entry) - 1})


@dataclass(frozen=True, eq=False, repr=False)
class Module:
    """One ground state. `wanted` is the size that was asked for, which an avalanche may have put out of reach."""

    curve: Curve
    size: int
    field: float
    wanted: int

    def __repr__(self) -> str:
        return f"<Module of {self.study.scores.name!r}: {self.size:,} genes at H = {self.field:.3f}>"

    @property
    def study(self) -> Study:
        return self.curve.study

    @property
    def members(self) -> Ints:
        """Rows of the study's genes, in the order in which they enter."""
        return self.curve.order[: self.size]

    @property
    def genes(self) -> list[str]:
        return self.study.genes[self.members].tolist()

    @cached_property
    def mask(self) -> Mask:
        return self.curve.rank < self.size

    @cached_property
    def edges(self) -> Ints:
        """Rows of the study's edges that lie inside the module."""
        return np.flatnonzero(self.mask[self.study.gene_a] & self.mask[self.study.gene_b])

    @cached_property
    def _division(self) -> tuple[Ints, Ints]:
        return divide(self.study.adjacency, self.members, self.curve.islands)

    @property
    def submodule(self) -> Ints:
        """Each gene's connected component, numbered from 1 by size; 0 outside the module."""
        return self._division[0]

    @property
    def community(self) -> Ints:
        """Each gene's community, numbered from 1 by size; 0 outside. A small submodule is one community."""
        return self._division[1]

    @property
    def shortfall(self) -> str:
        """Why the module is smaller than was asked, or ""."""
        sizes = self.curve.sizes
        if self.size == self.wanted:
            return ""
        if self.size == sizes[-1]:
            return f"The analyzed network has only {self.size:,} genes."
        following = int(sizes[np.searchsorted(sizes, self.size, side="right")])
        return (
            f"A size of {self.wanted:,} cannot be reached: one avalanche takes the module "
            f"from {self.size:,} to {following:,}."
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for every analyzed gene, in the order in which they enter."""
        outside = ~self.mask
        frame = self.study.to_frame().assign(
            local_field=self.curve.fields,
            entry_field=self.curve.entry,
            in_module=self.mask,
            submodule=pd.arrays.IntegerArray(self.submodule.astype(np.int64), outside),
            community=pd.arrays.IntegerArray(self.community.astype(np.int64), outside),
        )
        return frame.iloc[self.curve.order].reset_index(drop=True)

    def edge_frame(self) -> pd.DataFrame:
        study, edges = self.study, self.edges
        ends = {"gene_a": study.genes[study.gene_a[edges]], "gene_b": study.genes[study.gene_b[edges]]}
        return pd.DataFrame({**ends, "coupling": self.curve.couplings[edges]})


def solve(study: Study, model: Model | None = None) -> Curve:
    """The exact M(H) curve. A ready-made model brings its own fields and couplings, and ignores `model`."""
    wiring = Wiring.of(model or Model(), study.gene_a, study.gene_b, study.positions, study.z)
    if study.given_couplings is None:
        fields, support, kept_couplings = wiring.build(study.z)
        couplings = np.zeros(len(study.gene_a))
        couplings[wiring.kept] = kept_couplings
    else:
        fields, support, couplings = study.z, np.zeros_like(study.z), study.given_couplings
    entry_fields(np.zeros(2), np.array([0]), np.array([1]), np.ones(1))  # keeps loading the kernels out of the timing
    started = time.perf_counter()
    entry = entry_fields(fields, study.gene_a, study.gene_b, couplings)
    seconds = time.perf_counter() - started
    return Curve(study, wiring, fields, support, couplings, entry, entry_order(entry, study.z), seconds)


def ranks(order: Ints) -> Ints:
    rank = np.empty(len(order), dtype=np.int32)
    rank[order] = np.arange(len(order))
    return rank


def entry_order(entry: Floats, z: Floats) -> Ints:
    """Genes by entry field; within an avalanche, by their own signal."""
    order = np.argsort(entry)
    repeated = np.diff(entry[order]) == 0
    places = np.flatnonzero(np.append(repeated, False) | np.append(False, repeated))
    tied = order[places]
    order[places] = tied[np.lexsort((tied, -z[tied], entry[tied]))]
    return order


def solve_order(wiring: Wiring, z: Floats) -> Ints:
    """The order of entry alone, as compactly as it fits: all that a rerun keeps."""
    fields, _, couplings = wiring.build(z)
    order = entry_order(entry_fields(fields, wiring.gene_a, wiring.gene_b, couplings), z)
    return order.astype(np.min_scalar_type(len(order)))
