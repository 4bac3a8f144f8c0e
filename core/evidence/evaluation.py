"""All the evidence on one module."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..communities import describe
from ..data import starter
from ..data.datasets import Dataset, GeneList, GeneSets
from ..data.study import Study
from ..enrichment import ALPHA, enrich, pathways_for
from ..errors import InputError
from ..memo import Memo
from ..progress import SILENT, Progress
from ..rfim.curve import Curve, Module, solve
from ..rfim.reruns import DEFAULT_PERMUTATIONS, Reruns, rerun
from ..workers import LOCAL, Workers
from .comparison import agreement, measure_methods, method_modules, pairwise_overlaps
from .known import KnownGenes
from .measures import connectivity, recovery
from .permutation import STATISTIC, PermutationTest, permutation_test, size_grid
from .random_networks import randomize
from .replication import replication
from .robustness import EdgeLoss, lose_edges
from .verdict import Verdict, judge, untested

ANALYSES = ("permutation", "loci", "connectivity", "known", "robustness", "comparison", "replication", "meaningfulness")
NEED_SCORES = ("permutation", "comparison", "replication", "meaningfulness")
T = TypeVar("T")


@dataclass(frozen=True)
class Simulations:
    """The many solves behind the evidence. Each set serves every module size, so it is kept for each curve."""

    permutations: int = DEFAULT_PERMUTATIONS
    seed: int = 0
    workers: Workers = LOCAL
    memo: Memo = field(default_factory=Memo)

    def run(self, function: Callable[..., T], curve: Curve, progress: Progress, **options: int) -> T:
        return self.memo.get(
            (function, curve, self.seed, *options.values()),
            lambda: function(curve, seed=self.seed, workers=self.workers, progress=progress, **options),
            progress,
        )

    def can_permute(self, curve: Curve) -> bool:
        return bool(self.permutations) and not curve.study.scores.ready_made

    def reruns(self, curve: Curve, progress: Progress = SILENT) -> Reruns:
        return self.run(rerun, curve, progress, permutations=self.permutations)

    def ready_reruns(self, curve: Curve) -> Reruns | None:
        return self.memo.peek((rerun, curve, self.seed, self.permutations))

    def edge_loss(self, curve: Curve, progress: Progress = SILENT) -> EdgeLoss:
        return self.run(lose_edges, curve, progress)

    def ready_edge_loss(self, curve: Curve) -> EdgeLoss | None:
        return self.memo.peek((lose_edges, curve, self.seed))

    def test(self, curve: Curve, progress: Progress = SILENT) -> PermutationTest:
        reruns = self.reruns(curve, progress)
        return self.memo.get((permutation_test, reruns), lambda: permutation_test(reruns))


@dataclass(frozen=True, eq=False)
class Evaluation:
    """`tables` has one or more tables for each analysis that ran; `skipped` says why each of the others could not."""

    module: Module
    verdict: Verdict
    summary: dict[str, Any]
    tables: dict[str, pd.DataFrame]
    skipped: dict[str, str]
    inputs: list[Dataset]

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame([self.summary])


def check_analyses(names: Collection[str]) -> None:
    if unknown := set(names) - set(ANALYSES):
        raise InputError(f"There is no analysis called {min(unknown)!r}. Choose from: {', '.join(ANALYSES)}.")


def evaluate(
    module: Module,
    *,
    known: Iterable[str] | None = None,
    gene_sets: GeneSets | None = None,
    second_study: Study | None = None,
    gene_lists: Sequence[GeneList] = (),
    only: Collection[str] = ANALYSES,
    simulations: Simulations | None = None,
    progress: Progress = SILENT,
    on_update: Callable[[Evaluation], None] = lambda partial: None,
) -> Evaluation:
    """Run the analyses named in `only`. `on_update` gets what is known so far after each one."""
    check_analyses(only)
    known = known if known is None or isinstance(known, KnownGenes) else KnownGenes(tuple(known))
    known_rows = None if known is None else module.study.find(known)
    run = _Analyses(
        module,
        known_rows,
        gene_sets or starter.reactome(),
        second_study,
        gene_lists,
        simulations or Simulations(),
        progress,
    )
    if known is not None:
        run.summary |= {"known_genes": known.label, "known_given": len(set(known))}
    run.inputs = [*(known.sources if known else ()), *([second_study.scores] if second_study else []), *gene_lists]
    for name in ANALYSES:
        if name in only:
            progress.begin(f"Analyzing {name}", 0)
            if reason := run.obstacle(name):
                run.skipped[name] = reason
            else:
                getattr(run, name)()
            on_update(run.result())
    return run.result()


@dataclass
class _Analyses:
    """One method for each analysis; each adds to the summary and the tables."""

    module: Module
    known_rows: Ints | None
    gene_sets: GeneSets
    second_study: Study | None
    gene_lists: Sequence[GeneList]
    simulations: Simulations
    progress: Progress
    verdict: Verdict | None = None
    summary: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    inputs: list[Dataset] = field(default_factory=list)

    def result(self) -> Evaluation:
        module = self.module
        verdict = self.verdict or untested(self.skipped.get("permutation", "The permutation analysis was not run."))
        head = {
            "study": module.study.scores.name,
            "model": module.curve.label,
            "size": module.size,
            "field": module.field,
        }
        summary = head | {"verdict": verdict.headline, "permutation_p": None} | self.summary
        return Evaluation(module, verdict, summary, dict(self.tables), dict(self.skipped), self.inputs)

    def obstacle(self, analysis: str) -> str:
        if analysis in NEED_SCORES and self.module.study.scores.ready_made:
            return "A ready-made model has no gene scores to use in another way."
        if analysis == "permutation" and not self.simulations.permutations:
            return "No permutations were asked for."
        if analysis == "known" and self.known_rows is None:
            return "No known genes were given."
        if analysis == "known" and self.known_rows is not None and not len(self.known_rows):
            return "None of the known genes is in the analyzed network."
        if analysis == "replication" and self.second_study is None:
            return "No second study was given."
        if analysis == "replication" and self.second_study and self.second_study.scores.ready_made:
            return "The second study is a ready-made model, which has no gene scores."
        return ""

    def permutation(self) -> None:
        module, curve = self.module, self.module.curve
        test = self.simulations.test(curve, self.progress)
        table = test.to_frame(size_grid(curve, module.size))
        p_without_mhc = None
        if module.study.positions.in_mhc.any() and (outside := self._curve_without_mhc()):
            outside_test = self.simulations.test(outside, self.progress)
            table["p_without_mhc"] = [outside_test.p(min(size, len(outside.order))) for size in table["size"]]
            p_without_mhc = outside_test.p(min(module.size, len(outside.order)))
        self.verdict = judge(module, test, p_without_mhc)
        self.tables["permutation"] = table
        self.summary |= {
            "permutation_p": test.p(module.size),
            "permutation_p_without_mhc": p_without_mhc,
            "permutation_statistic": STATISTIC,
            "edges_between_loci": int(test.edges[0, module.size]),
            "permutations": test.permutations,
        }

    def _curve_without_mhc(self) -> Curve | None:
        curve = self.module.curve
        try:
            return self.simulations.memo.get(("no MHC", curve), lambda: solve(curve.study.without_mhc(), curve.model))
        except InputError:  # no edge lies outside it
            return None

    def loci(self) -> None:
        module, positions = self.module, self.module.study.positions
        communities = describe(module, pathways_for(module.study, self.gene_sets))
        in_mhc = np.bincount(module.community, positions.in_mhc).astype(int)[communities["community"].to_numpy(int)]
        window, by_submodule = module.curve.model.loci_window, module.submodule[module.members]
        loci = {
            n: positions.count_loci(module.members[by_submodule == n], window) for n in set(communities["submodule"])
        }
        table = communities.drop(columns=["island", "lead"])
        self.tables["loci"] = table.assign(in_mhc=in_mhc, submodule_loci=table["submodule"].map(loci))
        self.summary["loci"] = positions.count_loci(module.members, window)

    def connectivity(self) -> None:
        measures = connectivity(self.module.study, self.module.members, seed=self.simulations.seed)
        self.tables["connectivity"] = pd.DataFrame([measures])
        self.summary |= measures

    def known(self) -> None:
        module, known = self.module, self.known_rows
        assert known is not None
        measures = recovery(module.study, module.members, known)
        names = ["known", "accuracy", "sensitivity", "specificity"]
        self.tables["known"] = pd.DataFrame(
            [(name, measures[name], measures[f"{name}_expected"]) for name in names],
            columns=["measure", "module", "same_degrees"],
        )
        can_rerun = self.simulations.can_permute(module.curve)
        reruns = self.simulations.reruns(module.curve, self.progress) if can_rerun else None
        enrichment = enrich(module, self.gene_sets, reruns=reruns)
        held = enrichment.pathways.overlaps(known)
        rules = {f"q < {ALPHA}, as in the paper": enrichment.q < ALPHA}
        if can_rerun:
            rules[f"calibrated P ≤ {ALPHA}"] = enrichment.significant
        self.tables["known_pathways"] = pd.DataFrame(
            [(rule, sets.sum(), (held[sets] >= 2).sum(), (held[sets] >= 4).sum()) for rule, sets in rules.items()],
            columns=["enriched_by", "pathways", "with_2_known", "with_4_known"],
        )
        self.summary |= {"known_in_network": len(known), **measures}

    def robustness(self) -> None:
        module = self.module
        loss = self.simulations.edge_loss(module.curve, self.progress)
        table = self.tables["robustness"] = loss.to_frame(module)
        self.tables["stability"] = pd.DataFrame(
            {"gene": module.genes, "stability": loss.stability(module.size)[module.members]}
        )
        self.summary["jaccard_after_30_percent_loss"] = float(table.set_index("edges_removed_percent")["jaccard"][30])

    def comparison(self) -> None:
        study, modules = self.module.study, method_modules(self.module, self.gene_lists)
        table = measure_methods(study, modules, self.known_rows, seed=self.simulations.seed, progress=self.progress)
        listed = [0] * (len(modules) - len(self.gene_lists)) + [len(genes.table) for genes in self.gene_lists]
        table.insert(2, "not_analyzed", np.maximum(listed - table["size"], 0))
        self.tables |= {
            "comparison": table,
            "overlaps": pairwise_overlaps(modules),
            "agreement": agreement(study, modules),
        }

    def replication(self) -> None:
        curve, second = self.module.curve, self.second_study
        assert second is not None
        table = replication(curve, solve(second, curve.model), size_grid(curve, self.module.size))
        self.tables["replication"] = table
        overlap = table.set_index("size")["overlap"].get(self.module.size)
        self.summary |= {"second_study": second.scores.name, "replication_overlap": overlap}

    def meaningfulness(self) -> None:
        networks = self.simulations.run(randomize, self.module.curve, self.progress)
        pathways = pathways_for(self.module.study, self.gene_sets)
        self.tables["meaningfulness"] = networks.to_frame(self.module, pathways, self.known_rows)
