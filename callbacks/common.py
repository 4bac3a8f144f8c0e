"""What several screens' panels share: the gene card, the search for a gene, and results as they become ready."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ..components.controls import Hit, hits
from ..components.gene_card import PARTNERS_LISTED, absent_card, absent_edge_card, edge_card, gene_card
from ..components.module_cards import pathway_card
from ..components.network import edge_ends
from ..components.widgets import Anchor, Changes, Children, Component, Content, note
from ..core import Analysis
from ..core.analysis.checks import inputs_of
from ..core.analysis.checks.check import Check
from ..core.analysis.layer import Layer, join_layers
from ..core.analysis.layers import LAYERS
from ..core.analysis.parameters import Several
from ..core.analysis.results import EVERYTHING, Result, result
from ..core.base.arrays import Ints
from ..core.data.edges import find_edges
from ..core.reporting.edge_cards import edge_cards
from ..core.reporting.gene_cards import GeneCards
from ..core.reporting.plots.module_scene import drawn_genes
from ..server.fields import Field
from ..server.screens import Conditions, Panel, panel
from ..server.view import View

SIZE = ("size", "field")
"""The fields that set the module's size, for a panel's `ignores` or `live`."""
MOST_HITS = 12
# Each click shows the layers again, so their values are kept for the whole of an analysis's parameters.
_VALUES = {layer.name: result("curve", EVERYTHING)(layer.values) for layer in LAYERS}


def fields_for(checks: Sequence[Check]) -> list[Field]:
    """A field for each dataset that these checks need."""
    return [
        Field(
            declared.field or declared.name,
            () if isinstance(declared, Several) else declared.built_in,
            kinds=(declared.dataset_type.kind,),
            label=declared.label,
            argument=declared.name,
        )
        for declared in inputs_of(checks)
    ]


def rerun_stages(analysis: Analysis) -> list[Analysis]:
    """The analysis without its reruns while those take time, and then with them."""
    return [analysis] if analysis.ready("reruns") else [analysis.change(permutations=0), analysis]


def layer_stages(analysis: Analysis, genes: Ints | None = None, *, card: bool = False) -> Iterator[pd.DataFrame]:
    """The gene table with the layers that need no wait, and then, if there are others, with all."""
    wanted = [layer for layer in LAYERS if card or not layer.card_only]
    layers = [replace(layer, values=_VALUES[layer.name]) for layer in wanted]
    quick = [kept for kept, layer in zip(layers, wanted, strict=True) if _needs_no_wait(layer, analysis)]
    if len(quick) < len(layers):
        yield join_layers(analysis, quick, genes)
    yield join_layers(analysis, layers, genes)


def _needs_no_wait(layer: Layer, analysis: Analysis) -> bool:
    """What makes a layer slow is the same at every size, so it is enough that the default size has it."""
    if not (layer.slow or layer.card_only):
        return True
    if isinstance(layer.values, Result):
        return analysis.ready(layer.values)
    return analysis.ready(_VALUES[layer.name]) or analysis.change(size=None, field=None).ready(_VALUES[layer.name])


def gene_cards(
    analysis: Analysis,
    name: str,
    *,
    in_network_view: bool = False,
    opens_pathways: bool = False,
    also: Changes | None = None,
    opening: Changes | None = None,
) -> Iterator[list[Component]]:
    """The card of any name, more complete each time. The keywords are those of `gene_card`."""
    gene = int(analysis.study.locate([name])[0])
    if gene < 0:
        yield absent_card(analysis, name)
        return
    cards, size = GeneCards(analysis, PARTNERS_LISTED), analysis.module.size
    for genes in layer_stages(analysis, np.array([gene]), card=True):
        card = cards.of(gene, genes)
        yield gene_card(
            card, size, in_network_view=in_network_view, opens_pathways=opens_pathways, also=also, opening=opening
        )


def card_of_edge(analysis: Analysis, ends: tuple[str, str], also: Changes | None = None) -> list[Component]:
    study = analysis.study
    edge = find_edges(study.gene_a, study.gene_b, study.locate(ends[:1]), study.locate(ends[1:]), len(study.genes))
    if edge[0] < 0:
        return absent_edge_card(analysis, *ends)
    return edge_card(edge_cards(GeneCards(analysis), edge)[0], also)


def gene_panel(id: str, when: Conditions | None = None) -> Panel:
    """The card of the view's pathway, edge or gene, as the children of a component."""

    @panel(id, uses=["gene", "edge", "pathway"], when=when)
    def card(view: View, analysis: Analysis) -> Iterator[Children]:
        if view.pathway:
            for stage in rerun_stages(analysis):
                yield [Anchor(view.pathway).build(), *pathway_card(stage, view.pathway)]
            return
        if ends := edge_ends(view.edge):
            yield [Anchor(view.edge).build(), *card_of_edge(analysis, ends)]
            return
        if not view.gene:
            yield note("Click a gene to see its card.")
            return
        for each in gene_cards(analysis, view.gene, opens_pathways=True):
            yield [Anchor(view.gene).build(), *each]

    return card


def size_panel(id: str, when: Conditions | None = None) -> Panel:
    """The range and the value of the `size_slider` of this id."""

    @panel(id, live=SIZE, when=when)
    def size_range(view: View, analysis: Analysis) -> Content:
        return {"min": 0, "max": drawn_genes(analysis.curve, analysis.module.size), "value": analysis.module.size}

    return size_range


def search_panel(id: str, also: Changes | None = None) -> Panel:
    """The hits of the `gene_search` of this id."""

    @panel(id, uses=["typed"], ignores=SIZE, live=["typed"], when={f"typed.{id}": True})
    def gene_hits(view: View, analysis: Analysis) -> Content:
        found = find_genes(analysis, text := view.typed[id], also)
        return hits(text, found, "" if found else "Nothing matches.")

    return gene_hits


def names_holding(text: str, names: pd.Series) -> list[str]:
    """Those that start with the text come first."""
    places = names.astype("str").str.upper().str.find(text.upper())
    return names[places[places >= 0].clip(upper=1).sort_values(kind="stable").index[:MOST_HITS]].tolist()


def find_genes(analysis: Analysis, text: str, also: Changes | None = None) -> list[Hit]:
    """The genes with this name, alias or id, and then the analyzed ones whose name starts with it or holds it."""
    study = analysis.study
    named = study.genes[study.find([text])].tolist() or study.naming.index.genes_called(text)
    found = [
        Hit(name, {**(also or {}), "gene": name}, study.description(name), name in named)
        for name in dict.fromkeys([*named, *names_holding(text, pd.Series(study.genes))])
    ]
    if len(named) > 1:
        found.insert(0, Hit(text, {**(also or {}), "gene": text}, f"{len(named)} genes go by this name", True))
    return found[:MOST_HITS]
