"""From a view to its results. All of them are cached by the view's values, and rebuilt on a miss."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import pandas as pd

from .. import core
from ..core.cipher.ranking import References, weigh_references
from ..core.data import starter
from ..core.data.datasets import (
    Associations,
    Dataset,
    GeneList,
    GeneSets,
    GeneTable,
    Hpo,
    Network,
    PhenotypeNames,
    Scores,
    Similarity,
)
from ..core.data.store import Store
from ..core.evidence.known import KnownGenes, known_from_list, known_from_phenotype, known_from_sets
from ..core.figures.scenes import module_scene
from ..core.memo import Memo
from ..core.progress import SILENT, Progress
from .jobs import Jobs
from .uploads import Uploads
from .view import NONE, View

D = TypeVar("D", bound=Dataset)
OF_PHENOTYPE = "phenotype"


class Workspace:
    """`given` has the datasets from the command line, by the field of the view that they fill."""

    def __init__(
        self,
        given: Mapping[str, Dataset] | None = None,
        settings: Mapping[str, Any] | None = None,
        simulations: core.Simulations | None = None,
    ) -> None:
        ids = {field: f"file-{dataset.kind}-{dataset.reading.sha256[:12]}" for field, dataset in (given or {}).items()}
        self._given = {ids[field]: dataset for field, dataset in (given or {}).items()}
        self.defaults = View().updated({**(settings or {}), **ids})
        self.simulations = simulations or core.Simulations()
        self.store, self.jobs, self.uploads = Store(), Jobs(), Uploads()
        # Separate caches, so that many cheap results cannot push out a costly one.
        self._datasets, self._solved, self._derived = Memo(16), Memo(32), Memo(96)

    def close(self) -> None:
        self.jobs.close()
        self.uploads.close()

    def view(self, values: Mapping[str, Any] | None) -> View:
        return self.defaults.updated(values or {})

    def open_at(self, field: float) -> None:
        self.defaults = replace(self.defaults, field=field, size=self.curve(self.defaults).module(field=field).size)

    def warm_up(self) -> None:
        """Solve the first view while the browser starts."""

        def prepare() -> None:
            with suppress(core.InputError):  # the page will say it
                module_scene(self.curve(self.defaults))
                self.enrichment(self.defaults)

        threading.Thread(target=prepare, daemon=True).start()

    def choices(self, owner: str, in_use: list[str]) -> list[tuple[str, str, str]]:
        """The id, kind and name of each dataset that a visitor can pick: one from a link shows while it is in use."""
        entries = {entry.id: entry for entry in self.store.entries(owner)}
        for dataset_id in in_use:
            with suppress(core.InputError):
                entries[dataset_id] = self.store.entry(dataset_id)
        return [
            *((key, kind, name) for key, (kind, name, _) in starter.BUILT_IN.items()),
            *((key, dataset.kind, dataset.name) for key, dataset in self._given.items()),
            *((entry.id, entry.kind, entry.name) for entry in entries.values()),
        ]

    def dataset(self, dataset_id: str, dataset_type: type[D], progress: Progress = SILENT) -> D:
        if dataset_id in starter.BUILT_IN:
            load = starter.BUILT_IN[dataset_id][2]
            found = starter.hpo(progress) if load is starter.hpo else self._datasets.get(dataset_id, load)
        elif dataset_id in self._given:
            found = self._given[dataset_id]
        else:
            try:
                entry = self.store.entry(dataset_id)  # also notices a rename or a deletion
            except core.InputError as problem:
                raise core.InputError(f"This view needs {dataset_type.noun}, marked (not found). {problem}") from None
            found = self._datasets.get((entry, dataset_type.kind), lambda: self.store.open(dataset_id, dataset_type))
        if not isinstance(found, dataset_type):
            raise core.InputError(f"{found.name} is not {dataset_type.noun}. Choose another.")
        return found

    def gene_sets(self, view: View) -> GeneSets:
        return self.dataset(view.sets, GeneSets)

    def join(self, view: View, scores: Scores, network: Network) -> core.Study:
        genes = self.dataset(view.gene_table, GeneTable)
        return self._solved.get(
            (scores, network, genes, view.keep_ids, view.exclude_mhc),
            lambda: core.load_study(
                scores, network, gene_table=genes, keep_ids=view.keep_ids, exclude_mhc=view.exclude_mhc
            ),
        )

    def study(self, view: View) -> core.Study:
        return self.join(view, self.dataset(view.study, Scores), self.dataset(view.network, Network))

    def curve(self, view: View) -> core.Curve:
        study, model = self.study(view), core.Model(view.model, view.coupling, view.support, view.locus_window)
        return self._solved.get((study, model), lambda: core.solve(study, model))

    def module(self, view: View) -> core.Module:
        curve = self.curve(view)

        def cut() -> core.Module:
            at_field = None if view.field is None else curve.module(field=view.field)
            return at_field if at_field and view.size in (None, at_field.size) else curve.module(size=view.size)

        return self._derived.get((curve, view.size, view.field), cut)

    def enrichment(self, view: View) -> core.Enrichment:
        """Calibrated if the reruns are ready."""
        module, gene_sets = self.module(view), self.gene_sets(view)
        reruns = self.simulations.ready_reruns(module.curve)
        return self._derived.get(
            (module, gene_sets, reruns is None), lambda: core.enrich(module, gene_sets, reruns=reruns)
        )

    def phenotype_network(self, view: View, progress: Progress = SILENT) -> core.PhenotypeNetwork:
        types = {"similarity": Similarity, "associations": Associations, "names": PhenotypeNames}
        tables: dict[str, Any] = {
            name: self.dataset(key, kind) for name, kind in types.items() if (key := getattr(view, name)) != NONE
        }
        if NONE in (view.similarity, view.associations):
            tables["hpo"] = self.dataset(view.hpo, Hpo, progress)
        network, genes = self.dataset(view.network, Network), self.dataset(view.gene_table, GeneTable)
        return self._solved.get(
            (network, genes, view.keep_ids, *tables.values()),
            lambda: core.load_phenotype_network(network, gene_table=genes, keep_ids=view.keep_ids, **tables),
        )

    def ranking(self, view: View, progress: Progress = SILENT) -> core.Ranking:
        network = self.phenotype_network(view, progress)
        return self._solved.get((network, view.phenotype), lambda: core.rank_genes(network, view.phenotype))

    def references(self, view: View, progress: Progress = SILENT) -> References:
        ranking = self.ranking(view, progress)
        return self._solved.get((ranking, "references"), lambda: weigh_references(ranking, progress=progress), progress)

    def subtypes(self, view: View, progress: Progress = SILENT) -> core.Subtypes:
        references = self.references(view, progress)
        thresholds = view.rank_threshold, view.modularity_threshold

        def cluster() -> core.Subtypes:
            chosen = core.prioritize(references, rank_threshold=thresholds[0], modularity_threshold=thresholds[1])
            return core.find_subtypes(chosen, count=view.subtypes or None)

        return self._solved.get((references, *thresholds, view.subtypes), cluster)

    def separation(self, view: View, progress: Progress = SILENT) -> pd.DataFrame:
        subtypes = self.subtypes(view, progress)
        key = (subtypes.prioritization.ranking, view.rank_threshold, view.subtypes)
        return self._derived.get(key, lambda: core.separation(subtypes, progress=progress), progress)

    def known_sets(self, view: View) -> GeneSets | None:
        """The chosen source of known genes, if it is a collection of sets."""
        kinds = {key: kind for key, kind, _ in self.choices("", [view.known])}
        return self.dataset(view.known, GeneSets) if kinds.get(view.known) == GeneSets.kind else None

    def known_genes(self, view: View, progress: Progress = SILENT) -> KnownGenes | None:
        if view.known == NONE:
            return None
        if view.known == OF_PHENOTYPE:
            ranking = self.ranking(view, progress)
            return known_from_phenotype(ranking.network, ranking.node)
        if sets := self.known_sets(view):
            return known_from_sets(sets, view.known_set) if view.known_set or len(sets.sets) == 1 else None
        return known_from_list(self.dataset(view.known, GeneList))

    def evaluation(self, view: View, progress: Progress = SILENT, **options: Any) -> core.Evaluation:
        module, gene_sets, known = self.module(view), self.gene_sets(view), self.known_genes(view, progress)
        second = None if view.second == NONE else self.study(replace(view, study=view.second))
        lists = [self.dataset(key, GeneList) for key in view.lists.split(",") if key]
        return self._derived.get(
            (module, gene_sets, known, second, *lists),
            lambda: core.evaluate(
                module,
                known=known,
                gene_sets=gene_sets,
                second_study=second,
                gene_lists=lists,
                simulations=self.simulations,
                progress=progress,
                **options,
            ),
            progress,
        )
