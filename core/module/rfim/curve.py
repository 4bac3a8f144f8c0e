"""The M(H) curve of a study, and the module at any point of it."""

import math
import time
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ...base.arrays import Floats, Ints, Mask, Names
from ...base.errors import InputError
from ...data.edge_evidence import evidence_table
from ...data.study import Study
from ..linkage import Linkage, linkage
from .balanced import SUPPORT_FLOOR
from .claims import Standing
from .division import assign_panels, divide
from .locus import LOCUS
from .models import MODELS, Model
from .near_snps import near_snps
from .paper import READY_MADE
from .parametric_cut import entry_fields
from .seeded import SEEDED, usual_size
from .steering import Steering
from .wiring import ModelDefinition, Terms, Wirer, Wiring

DEFAULT_SHARE = 0.05
# Submodules are found once, at the default size, but among no fewer and no more genes than this.
ANCHOR_SIZES = (150, 1000)


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """Every ground state of one model of one study: gene i is in the module exactly when H ≥ entry[i].

    Genes are rows of `study`, which under some models has more genes than the study that was passed.
    `order` lists them as they enter. `model` is the one that was `asked` for, with its name and settings filled in.
    `choice` says why it was used. Whatever H is, the genes that `steering` pins are in, and those it excludes are out.

    Examples
    --------
    >>> list(solve(load_study()).to_frame())
    ['field', 'size', 'magnetization']
    """

    study: Study
    model: Model
    asked: Model
    definition: ModelDefinition
    choice: str
    linkage: Linkage
    wirer: Wirer
    wiring: Wiring
    terms: Terms
    entry: Floats
    order: Ints
    solve_seconds: float
    steering: Steering

    def __repr__(self) -> str:
        return f"<Curve of {self.study.scores.name!r}, {self.label}: {len(self.sizes):,} steps>"

    @property
    def label(self) -> str:
        return self.definition.name

    @property
    def linked(self) -> bool:
        """Whether genes that lie together share their signal, by the scores or by the user's choice of model."""
        competing = self.terms.claims is not None and bool(np.isfinite(self.study.positions.start).any())
        return self.linkage.linked or competing

    @property
    def settings(self) -> dict[str, float]:
        """The settings that acted."""
        return {setting: getattr(self.model, setting) for setting in self.definition.defaults}

    @property
    def note(self) -> str:
        return f"{self.definition.help} {self.wiring.remark}".strip()

    @property
    def methods(self) -> str:
        """The model in words, for a paper's methods."""
        terms = self.definition.methods.format(**self.settings)
        scores = "Gene P-values were turned into one-sided z-scores. " if self.study.scores.has_p else ""
        return (
            f"{scores}The module is the exact ground state of a random-field "
            f"Ising model (Wang et al. 2022) with {terms}. {self.wiring.remark}"
        ).strip()

    @property
    def fields(self) -> Floats:
        return self.terms.fields

    @cached_property
    def couplings(self) -> Floats:
        """The coupling of each edge of the study."""
        couplings = np.zeros(len(self.study.gene_a))
        couplings[self.wiring.kept] = self.terms.couplings
        return couplings

    @cached_property
    def is_wired(self) -> Mask:
        """The edges of the study that the model uses."""
        return np.isin(np.arange(len(self.study.gene_a)), self.wiring.kept)

    @cached_property
    def rank(self) -> Ints:
        """Each gene's place in `order`."""
        return ranks(self.order)

    @cached_property
    def standing(self) -> Standing | None:
        """Each gene's standing in the competition for its signal; None under a model that has none."""
        return None if self.terms.claims is None else self.terms.claims.standing(self.order)

    @cached_property
    def taken_by(self) -> Names:
        """For a gene that had a signal and lost part of it, the name of its group's lead; else ""."""
        names = np.full(len(self.entry), "", object)
        if self.standing is not None and self.terms.claims is not None:
            lead = self.standing.lead
            lost = (self.study.z > SUPPORT_FLOOR) & (self.terms.claims.relative < 1) & (lead != np.arange(len(lead)))
            lost &= ~self.steering.held
            names[lost] = self.study.genes[lead[lost]]
        return names

    @cached_property
    def sizes(self) -> Ints:
        """The size of the module after each avalanche."""
        return np.flatnonzero(np.diff(self.entry[self.order], append=np.inf) > 0) + 1

    @property
    def default_size(self) -> int:
        if self.study.scores.is_list:
            return min(usual_size(int(self.study.seeds.sum())), len(self.entry))
        share = math.ceil(round(DEFAULT_SHARE * len(self.entry), 9)) - 1
        return min(share, self.definition.usual_size or share)

    def reachable(self, size: int) -> int:
        """The size of the largest ground state with at most that many genes."""
        step = np.searchsorted(self.sizes, min(size, len(self.entry)), side="right")
        return self._allowed(int(self.sizes[step - 1]) if step else 0)

    def _allowed(self, count: int) -> int:
        """Pinned genes come first in the order and excluded ones last."""
        return int(np.clip(count, self.steering.pinned.sum(), len(self.entry) - self.steering.excluded.sum()))

    @cached_property
    def anchor_size(self) -> int:
        wanted = int(np.clip(self.default_size, *ANCHOR_SIZES))
        return self.reachable(wanted) or min(wanted, len(self.entry))

    @cached_property
    def panel_of(self) -> Ints:
        """Each gene's panel in the picture, the same at every H; −1 for a gene that never joins one."""
        return assign_panels(self.study.adjacency, self.order, self.anchor_size)

    def module(self, *, size: int | None = None, field: float | None = None) -> "Module":
        """The module at a field H, or the largest with at most `size` genes.

        By default it has under 5% of the genes, and under the locus model at most 200. A list gets 25 to 100 more.

        Returns
        -------
        Module
            Its `genes` are in the order in which they enter.

        Examples
        --------
        >>> solve(load_study()).module(size=100).size
        100
        """
        if size is not None and field is not None:
            raise InputError("Give a size or a field, not both.")
        if field is not None:
            if math.isnan(field):
                raise InputError("The field must be a number.")
            count = self._allowed(int((self.entry <= field).sum()))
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
    """One ground state. `wanted` is the size that was asked for, which an avalanche may have put out of reach.

    Examples
    --------
    >>> "CETP" in solve(load_study()).module(size=20).genes
    True
    """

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
        return divide(self.study.adjacency, self.members, self.curve.panel_of)

    @property
    def connected_part(self) -> Ints:
        """Each gene's connected part of the module, numbered from 1 by size; 0 outside the module."""
        return self._division[0]

    @property
    def submodule(self) -> Ints:
        """Each gene's submodule, numbered from 1 by size; 0 outside. A large connected part is divided into several."""
        return self._division[1]

    @property
    def shortfall(self) -> str:
        """Why the module is smaller than was asked, or ""."""
        sizes = self.curve.sizes
        if self.size == self.wanted == self.curve.default_size == 0:
            return f"The module opens with under 5% of the genes, and of {sizes[-1]:,} that is none. Choose a size."
        if self.size == self.wanted:
            return ""
        if self.size > self.wanted:
            return f"The module cannot be smaller than its pinned genes, which are {self.size:,}."
        if self.size == self.curve.reachable(sizes[-1]) < sizes[-1]:
            return f"Only {self.size:,} genes are not excluded."
        if self.size == sizes[-1]:
            return f"The analyzed network has only {self.size:,} genes."
        following = int(sizes[np.searchsorted(sizes, self.size, side="right")])
        return (
            f"A size of {self.wanted:,} cannot be reached: the next genes all enter together, which takes the module "
            f"from {self.size:,} to {following:,}."
        )

    def to_frame(self) -> pd.DataFrame:
        """A row for every analyzed gene, in the order in which they enter.

        As in the files, the column `community` numbers the submodules, and `submodule` the connected parts.
        """
        outside = ~self.mask
        frame = self.study.to_frame().assign(
            local_field=self.curve.fields,
            entry_field=self.curve.entry,
            in_module=self.mask,
            submodule=pd.arrays.IntegerArray(self.connected_part.astype(np.int64), outside),
            community=pd.arrays.IntegerArray(self.submodule.astype(np.int64), outside),
        )
        return frame.iloc[self.curve.order].reset_index(drop=True)

    def edge_frame(self) -> pd.DataFrame:
        """A row for each edge inside the module: its ends, its coupling, and what it rests on."""
        study, edges = self.study, self.edges
        ends = {"gene_a": study.genes[study.gene_a[edges]], "gene_b": study.genes[study.gene_b[edges]]}
        evidence = evidence_table(study, edges)
        frame = evidence.assign(**ends, coupling=self.curve.couplings[edges])
        return frame[[*ends, "coupling", *evidence]]


def solve(study: Study, model: Model | str | None = None) -> Curve:
    """The exact M(H) curve.

    Parameters
    ----------
    study
        From `load_study`.
    model
        A `Model`, or its name. By default it is "locus" for scores that are linked along the genome, and "balanced"
        for others; the curve's `choice` says why. A ready-made model brings its own fields and couplings.

    Returns
    -------
    Curve
        The module of every size. `curve.module()` takes one.

    Examples
    --------
    >>> solve(load_study()).model.name
    'locus'
    """
    asked, link = model if isinstance(model, Model) else Model(model), linkage(study)
    model = asked.for_scores(linked=link.linked)
    definition = MODELS[str(model.name)]
    if study.scores.is_list:
        definition, choice = SEEDED, f"A list has its own model. {SEEDED.help}"
    elif study.scores.is_lead_snps:
        model, definition = replace(asked, name=LOCUS.name), near_snps(study)
        choice = f"Lead SNPs have their own form of the locus model. {definition.help}"
    elif study.scores.ready_made:
        definition = READY_MADE
        choice = "The file is a ready-made model, so its own fields and couplings are used."
    elif asked.name:
        choice = f"You chose {definition.title}."
    else:
        choice = f"{definition.title.capitalize()} was chosen because {link.reason}."
    solved = study.with_lone_genes if definition.lone_genes else study.without_lone_genes
    wirer = definition.prepare(solved, **{setting: getattr(model, setting) for setting in definition.defaults})
    wiring = wirer(solved.gene_a, solved.gene_b)
    terms = wiring.build(solved.z)
    entry_fields(np.zeros(2), np.array([0]), np.array([1]), np.ones(1))  # keeps loading the kernels out of the timing
    started = time.perf_counter()
    entry = entry_fields(terms.fields, wiring.gene_a, wiring.gene_b, terms.couplings)
    seconds = time.perf_counter() - started
    order = entry_order(entry, solved.z)
    unsteered = Steering.of(solved)
    return Curve(solved, model, asked, definition, choice, link, wirer, wiring, terms, entry, order, seconds, unsteered)


def steer(curve: Curve, steering: Steering) -> Curve:
    """The exact curve with pinned spins held up, and excluded genes held down and cut from their partners."""
    if not steering.acts:
        return curve
    if steering.evidence is not None and not (curve.linked and curve.terms.claims and curve.model.locus_window):
        raise InputError(
            "Your own evidence is combined with the probabilities at each locus, and this analysis has none. They need "
            "the locus model, a locus window above 0, and genes with positions."
        )
    z, pinned, excluded = curve.study.z, steering.pinned, steering.excluded
    wiring = curve.wiring.without(excluded)
    terms = wiring.build_steered(z, steering)
    a, b, couplings = wiring.gene_a, wiring.gene_b, terms.couplings
    # A spin that is always up acts on its partners as a constant field.
    pull = np.bincount(a, couplings * pinned[b], len(z)) + np.bincount(b, couplings * pinned[a], len(z))
    free = ~(pinned[a] | pinned[b])
    entry = entry_fields(terms.fields + pull, a[free], b[free], couplings[free])
    # Held genes have no entry field of their own. Plots and tables need one, so they get one beyond all others.
    others = entry[~steering.held]
    entry[pinned], entry[excluded] = others.min(initial=0) - 1, others.max(initial=0) + 1
    order = entry_order(entry, np.where(pinned, terms.own, z))
    return replace(curve, wiring=wiring, terms=terms, entry=entry, order=order, steering=steering)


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


def ground_states(wiring: Wiring, z: Floats, source: Ints | None = None) -> tuple[Floats, Ints]:
    """For these scores, each gene's entry field and the order of entry."""
    terms = wiring.build(z, source)
    entry = entry_fields(terms.fields, wiring.gene_a, wiring.gene_b, terms.couplings)
    return entry, entry_order(entry, z)


def compact(order: Ints) -> Ints:
    return order.astype(np.min_scalar_type(len(order)))
