from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import gene_graph, noise

from isinglass import core
from isinglass.core.analysis import steps
from isinglass.core.base import memo
from isinglass.core.base.columns import columns_of
from isinglass.core.evidence.overlap import Modules, Runs, overlap
from isinglass.core.reporting.plots.compare import BOTH_COLOR, overlap_heatmap, score_scatter
from isinglass.core.reporting.plots.on_screen import place
from isinglass.core.reporting.plots.pair_scene import pair_picture

GRAPH = gene_graph()
NETWORK = core.read_network(GRAPH)


def scores(seed, strong=(), name=None, genes=GRAPH):
    p = noise(genes, seed)
    return replace(core.read_scores(p.mask(p.index.isin(strong), p * 1e-6)), name=name or f"s{seed}")


def comparison_of(studies, **parameters):
    return core.Comparison(
        studies, NETWORK, **{"keep_ids": True, "independent": True, "size": 30, "permutations": 39} | parameters
    )


@settings(max_examples=60)
@given(st.integers(0, 10**6), st.integers(0, 12), st.integers(0, 12))
def test_the_overlap_by_brute_force(seed, first_size, second_size):
    rng = np.random.default_rng(seed)
    place = {f"g{n}": np.nan if n < 3 else rng.integers(40) for n in range(24)}

    def runs():
        genes = np.sort(rng.choice([*place], 18, replace=False)).astype(object)
        orders = np.array([rng.permutation(18) for _ in range(10)])
        return Runs(genes, np.array([place[gene] for gene in genes], float), 2, orders[0], orders, np.arange(1, 19), 5)

    def loci(genes):
        graph = nx.Graph((a, b) for a in genes for b in genes if a == b or abs(place[a] - place[b]) <= 2)
        return nx.number_connected_components(graph)

    modules = Modules(runs(), first_size), Modules(runs(), second_size)
    ours, theirs = ([{*each.runs.genes[order[: each.size]]} for order in each.runs.orders] for each in modules)
    real = loci(ours[0] & theirs[0])
    p = [(1 + sum(loci(run & b[0]) >= real for run in a[1:])) / 10 for a, b in ((ours, theirs), (theirs, ours))]
    found = overlap(*modules)
    assert (found.shared, found.independent, found.p) == (len(ours[0] & theirs[0]), real, max(p))
    assert found == overlap(*modules[::-1])


def test_unrelated_studies_rarely_overlap_and_related_ones_cluster():
    genes = list(GRAPH)
    related = [scores(100 + n, genes[50:75] if n % 2 else genes[200:225]) for n in range(4)]
    comparison = comparison_of([*related, *map(scores, range(14))])
    pairs = comparison.pairs.set_index(["study_a", "study_b"])
    assert pairs.loc[[("s100", "s102"), ("s101", "s103")], "p"].tolist() == [1 / 40] * 2
    assert (pairs["p"].tail(91) < 0.05).mean() <= 0.1
    assert f"share the most, {pairs['shared'].max()} genes" in comparison.sentence
    matrix = comparison.matrix()
    assert abs(matrix.index.get_loc("s100") - matrix.index.get_loc("s102")) == 1

    held = {name: {*each.module.genes} for name, each in zip(comparison.names, comparison.analyses, strict=True)}
    assert all(matrix.loc[a, b] == len(held[a] & held[b]) for a in held for b in held if a != b)
    counts = pd.Series([gene for genes in held.values() for gene in genes]).value_counts()
    assert comparison.shared_genes.set_index("gene")["studies"].to_dict() == counts[counts > 1].to_dict()
    cells = overlap_heatmap(comparison)["data"][0]
    assert comparison.pair(*map(int, cells["customdata"][2][9].split("-"))).overlap.shared == cells["z"][2][9]


def test_each_study_is_solved_once_even_when_the_cache_is_too_small_for_their_curves(monkeypatch):
    solved, solve = [], steps.solve
    monkeypatch.setattr(steps, "solve", lambda *given: solved.append(given) or solve(*given))
    monkeypatch.setattr(memo, "LEAST_BYTES", 2**30)
    studies, cache = list(map(scores, range(8))), memo.Memo(18 * 2**30)
    small, large = (comparison_of(studies, size=size, cache=cache, permutations=5).pairs for size in (20, 90))
    assert len(solved) == 8 and small["shared"].sum() < large["shared"].sum()


def test_a_gene_that_one_study_lacks_is_neither_shared_nor_specific():
    genes = list(GRAPH)
    first, second = scores(1, [*genes[20:30], genes[40], genes[299]]), scores(2, genes[20:30], genes=genes[:250])
    comparison = comparison_of([first, second])
    pair = comparison.pair("s1", "s2")
    found = pair.genes.set_index("gene")
    assert found.loc[genes[299], ["found_in", "specific"]].tolist() == ["analyzed in one only", False]
    assert genes[40] in pair.specific(0) and {*genes[20:30]} <= {*pair.shared}
    assert comparison.pairs[["in_common", "shared"]].values.tolist() == [[250, len(pair.shared)]]
    assert pair.loci.empty and pair.pathways.empty
    assert all(each.meaning for table in comparison.tables.values() for each in columns_of(table).values())


@pytest.mark.parametrize("size", [0, 1, 30, 299, 5000])
def test_the_picture_has_both_modules_at_every_size(size):
    pair = comparison_of([scores(1), scores(2)], size=size, permutations=0).pair()
    ours, theirs = ({*each.module.genes} for each in pair.analyses)
    if (picture := pair_picture(pair)) is None:
        assert not ours | theirs
        return
    nodes = picture.scene.nodes[: picture.shown]
    assert {*nodes["id"]} == ours | theirs and {*nodes["id"][nodes["color"] == BOTH_COLOR]} == ours & theirs
    assert {*score_scatter(pair)["data"][-1]["customdata"]} == ours & theirs


def test_genes_keep_their_places_through_a_small_change_of_size():
    first = comparison_of([scores(1), scores(2)], permutations=0)
    small, large = (pair_picture(core.Comparison(first.analyses, size=size).pair()) for size in (95, 115))
    assert small.shown < large.shown
    assert (place(small.scene, (800, 600)).xy == place(large.scene, (800, 600)).xy).all()


def with_hits(hdl, name, **hits):
    p = pd.Series(np.maximum(hdl.study.p, 1e-3), hdl.study.genes)
    p.update(pd.Series(hits))
    return replace(core.read_scores(p), name=name)


def test_loci_are_shared_when_their_windows_overlap(hdl):
    studies = with_hits(hdl, "a", CETP=1e-12, LPL=1e-12), with_hits(hdl, "b", NLRC5=1e-12, APOE=1e-12)
    loci = core.Comparison(studies, size=2, permutations=0).pair().loci
    assert loci[["found_in", "chromosome"]].values.tolist() == [["both", "16"], ["only a", "8"], ["only b", "19"]]
    assert loci[["p_a", "p_b"]].to_numpy() == pytest.approx(np.array([[1e-12, 1e-12], [1e-12, 1e-3], [1e-3, 1e-12]]))


def test_what_the_other_study_supports_is_not_one_studys_alone(hdl):
    first = with_hits(hdl, "a", CETP=1e-30, LPL=1e-30, APOE=1e-30)
    second = with_hits(hdl, "b", NLRC5=1e-30, TOMM40=5e-5, NOD2=1e-30, IL23R=1e-30)
    pair = core.Comparison([first, second], size=3, permutations=0).pair()
    assert pair.loci.set_index("lead_a")["found_in"][["CETP", "LPL", "APOE"]].tolist() == ["both", "only a", "mainly a"]
    assert pair.specific(0) == ["LPL"]
    assert pair.genes.set_index("gene")["support"]["APOE"] == "supports its locus"
    assert dict(pair.findings)["Loci in a, with some support in b"] == "APOE."


def test_what_cannot_be_compared_is_refused():
    two = [scores(1), scores(2)]
    for studies, parameters, message in [
        (two[:1], {}, "2 to 50 studies to compare, not 1"),
        (two * 26, {}, "not 52"),
        (two, {"size": None, "field": 0.5}, "Give `size`"),
    ]:
        with pytest.raises(core.InputError, match=message):
            comparison_of(studies, **parameters)
    human, other = core.Analysis(permutations=0), core.Analysis(two[0], NETWORK, permutations=0)
    with pytest.raises(core.InputError, match="different organisms"):
        core.Comparison([human, other]).pairs  # noqa: B018


def test_studies_of_different_genes_are_refused():
    genes = list(GRAPH)
    with pytest.raises(core.InputError, match="genes in common"):
        comparison_of([scores(1, genes=genes[:100]), scores(2, genes=genes[90:])]).pairs  # noqa: B018


def test_a_studys_cautions_come_with_its_name():
    filtered = replace(core.read_scores(noise(GRAPH) * 1e-4), name="hits")
    assert "only significant genes" in dict(comparison_of([scores(1), filtered]).cautions)["Caution on hits"]


def test_names_stay_text_and_apart():
    name = "<script>alert(1)</script>{0}"
    comparison = comparison_of([scores(1, name=name), scores(2, name=name)])
    assert comparison.names == [name, f"{name} (2)"]
    assert "<script>alert(1)" not in core.comparison_report(comparison)


def test_replication_gives_the_comparisons_p():
    strong = list(GRAPH)[50:56]
    comparison = comparison_of([scores(1, strong), scores(2, strong)])
    both_reach = np.intersect1d(*(module.runs.sizes for module in comparison.modules))
    comparison = core.Comparison(comparison.analyses, size=int(both_reach[20]))
    first, second = comparison.analyses
    summary = first.change(second=second.scores, only="replication").evaluation.summary
    (row,) = comparison.pairs.itertuples()
    assert (summary["replication_p"], summary["replication_overlap"]) == (row.p, row.shared / row.size_a)


def test_crohn_and_colitis(shared):
    files = [shared / f"gwas/{name}.genes.out.gz" for name in ("crohn", "ulcerative_colitis")]
    pair = core.Comparison(files, permutations=99).pair()
    found = dict(pair.findings)
    assert "NOD2" in found["Specific to crohn"] and "IL23R" in found["Shared genes"]
    assert pair.overlap.p == 1 / 100
    assert not {"IRGM", "PTGER4"} & {*pair.specific(0)}
    support = pair.genes.set_index("gene")["support"]
    assert support[["IRGM", "PTGER4"]].tolist() == ["supports its locus", "near its module"]
    loci = pair.loci.set_index("lead_a")
    kinds = ["both", "mainly crohn", "mainly crohn", "only crohn"]
    assert loci["found_in"][["IRGM", "IL12B", "STAT3", "NOD2"]].tolist() == kinds
    alone = pair.loci[pair.loci["found_in"].str.startswith("only")]
    assert not {*alone["lead_a"], *alone["lead_b"]} & {*pair.shared}
    one_sided = pair.pathways.query("found_in != 'both'")
    counts = one_sided[["genes_a", "genes_b"]]
    assert one_sided["found_in"].str.startswith("mainly").any()
    assert (
        one_sided["found_in"].str.startswith("only").tolist() == (2 * counts.min(axis=1) < counts.max(axis=1)).tolist()
    )
    own = pair.analyses[0].loci.to_frame().set_index("lead")["p"]
    assert all(p == own[leads.split(",")].min() for leads, p in loci["p_a"].drop("").items())
    assert {"NOD2", "IL23R"} <= {label["text"] for label in score_scatter(pair)["layout"]["annotations"]}


def test_an_expression_table_supports_no_locus(hdl):
    gwas = with_hits(hdl, "gwas", CETP=1e-30, LPL=1e-30)
    # Its neighbors on the genome correlate, and it has small P-values at both loci.
    p = with_hits(hdl, "", NLRC5=1e-30, INTS10=1e-30).to_frame()
    table = pd.DataFrame({"gene": p["gene"], "baseMean": 9.0, "log2FoldChange": 1.0, "pvalue": p["p"], "padj": p["p"]})
    comparison = core.Comparison([gwas, replace(core.read_scores(table), name="brain")], size=2, permutations=0)
    pair = comparison.pair()
    assert len(pair.analyses[0].loci) == 2 and pair.loci.empty
    assert [topic for topic, _ in pair.findings if topic.startswith("Loci")] == ["Loci"]
    assert "brain has no loci" in dict(pair.findings)["Loci"]
    assert "supports its locus" not in {*pair.genes["support"]}
    assert "no genetic replication" in dict(comparison.cautions)["Caution on brain"]


def test_a_cell_of_the_matrix_says_what_its_pairs_sentence_says():
    comparison = comparison_of([scores(seed, list(GRAPH)[50:60]) for seed in range(3)])
    cells = overlap_heatmap(comparison)["data"][0]
    for row, column in [(0, 1), (2, 0), (1, 2)]:
        pair = comparison.pair(*map(int, cells["customdata"][row][column].split("-")))
        said = pair.sentence.removeprefix("The modules of ").removesuffix(".")
        assert "places expected" in said and cells["hovertext"][row][column].replace("<br>", " ").startswith(said)


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        (("Crohn's disease", "Колит"), ["p_crohn_s_disease", "p_колит"]),
        (("T2D", "t2d!"), ["p_t2d_1", "p_t2d_2"]),
        (("b", "a"), ["p_b", "p_a"]),
        (("=", "+"), ["p_1", "p_2"]),
    ],
)
def test_saved_columns_are_named_after_their_studies(names, columns):
    pair = comparison_of([scores(seed, name=name) for seed, name in enumerate(names)], permutations=0).pair()
    saved = pair.tables["pair_genes"]
    assert saved[columns].to_numpy().tolist() == pair.genes[["p_a", "p_b"]].to_numpy().tolist()
    assert [columns_of(saved)[column].label for column in columns] == [f"P, {name}" for name in names]


@pytest.mark.parametrize("size", [None, 1000, 1200])
def test_many_studies_are_rerun_less_deeply_with_the_same_result(size):
    graph = gene_graph(1500)
    studies = [scores(seed, list(graph)[:60], genes=graph) for seed in range(3)]
    shared = {"keep_ids": True, "independent": True, "size": size, "permutations": 19}
    many, two = (core.Comparison(each, core.read_network(graph), **shared) for each in (studies, studies[:2]))
    assert many.solved[0].runs.orders.shape == (20, 1500 if size == 1200 else 1000)
    assert two.solved[0].runs.orders.shape == (20, 1500)
    pd.testing.assert_frame_equal(many.pairs.head(1).drop(columns="q"), two.pairs.drop(columns="q"))
    last = two.analyses[0].study.genes[two.analyses[0].curve.order[-1]]
    assert many.solved[0].runs.rank_of(last) == 1499
