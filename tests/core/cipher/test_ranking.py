import numpy as np
import pytest
from samples import phenotype_network
from scipy.spatial.distance import cdist
from scipy.stats import fisher_exact

from isinglass import core
from isinglass.core import InputError, find_subtypes, prioritize, rank_genes, separation
from isinglass.core.cipher.subtypes import silhouette


@pytest.fixture(scope="module")
def corners():
    similar = [("geneless", "single", 0.7), ("adrift", "astray", 0.8)]
    return phenotype_network(["ab", "bc", "cd", "xy"], similar, [("single", "a"), ("only", "d")])


def test_a_phenotype_without_genes_works_from_its_neighbor_and_unreachable_genes_have_no_path(corners):
    ranking = rank_genes(corners, "geneless")
    table = find_subtypes(prioritize(ranking)).to_frame().set_index("gene")
    assert "no known gene" in ranking.notes[0]
    assert table.index[:2].tolist() == ["a", "b"]
    assert table.loc["x", "closest_reference"] == "no path"
    assert table.loc["x", ["rank", "mht"]].isna().all()
    assert not table.loc["x", "prioritized"]


def test_one_neighbor_gives_a_ranking_and_a_reason_for_no_subtypes(corners):
    result = prioritize(rank_genes(corners, "only"))
    assert result.to_frame()["gene"][0] == "d"
    assert "No modularity level" in result.reference_summary
    assert "two neighbors" in find_subtypes(result).reason


def test_no_path_to_any_gene_is_said(corners):
    subtypes = find_subtypes(prioritize(rank_genes(corners, "adrift")))
    assert "No path" in subtypes.prioritization.ranking.notes[0]
    assert (subtypes.to_frame()["closest_reference"] == "no path").all()
    assert separation(subtypes).empty


def test_no_neighbor_is_said(hpo_network):
    ranking = rank_genes(hpo_network, "HP:0000001")  # the root says nothing, so it resembles no disease
    assert "no known gene and no similar phenotype" in " ".join(ranking.notes)
    assert "no gene can be ranked" in core.report(subtypes=find_subtypes(prioritize(ranking)))


def test_search_by_name_or_id(hpo_network):
    assert {hpo_network.node_of(text) for text in ("OMIM:114480", "114480", "mim:114480", "breast CANCER")} == {
        hpo_network.search("breast cancer")[0]
    }
    with pytest.raises(InputError, match=r"Several .*OMIM:"):
        hpo_network.node_of("fanconi")
    with pytest.raises(InputError, match="Did you mean: marfan syndrome"):
        hpo_network.node_of("Marfen syndrom")


def test_search_takes_names_as_people_write_them(hpo_network):
    def first(text):
        return hpo_network.labels[hpo_network.search(text, loosely=True)[0]].lower()

    assert first("Alzheimer's disease").startswith("alzheimer disease")
    assert first("Parkinson’s").startswith("parkinson")
    assert "type ii" in first("osteogenesis imperfecta type 2")
    assert rank_genes(hpo_network, "terms: seizure, Ataxia").name == "Your 2 HPO terms"


def test_hpo_terms_make_a_new_phenotype(hpo_network):
    ranking = rank_genes(hpo_network, "HP:0001083, hp:0001166 HP:0002616; Tall stature, HP:0000057, HP:9999999")
    notes = " ".join(ranking.notes)
    assert "HP:0000057 is obsolete and was replaced by HP:0008665" in notes
    assert "left out: HP:9999999" in notes
    assert len(ranking.neighbors) == 10
    assert "FBN1" in ranking.to_frame()["gene"][:10].tolist()
    assert "Ectopia lentis" in " ".join(prioritize(ranking).neighbor_frame()["shared_terms"])
    with pytest.raises(InputError, match="HP:9999999"):
        rank_genes(hpo_network, "HP:9999999")


def test_the_silhouette_follows_its_definition():
    points, clusters = np.array([[0.0], [1], [5], [7], [20]]), np.array([0, 0, 1, 1, 2])
    widths = [1 - 1 / 6, 1 - 1 / 5, 1 - 2 / 4.5, 1 - 2 / 6.5, 0]
    assert silhouette(cdist(points, points), clusters) == pytest.approx(np.mean(widths))


def test_breast_cancer_as_in_the_paper(paper_network):
    ranking = rank_genes(paper_network, "OMIM:114480")
    assert 150 <= (ranking.mht < 0.96).sum() <= 160
    assert ranking.knee == pytest.approx(0.96, abs=0.005)
    assert (ranking.known.sum(), len(ranking.neighbors)) == (6, 18)
    subtypes = find_subtypes(prioritize(ranking))
    subtype = subtypes.to_frame().set_index("gene")["subtype"]
    fanconi = set(subtype[["FANCA", "FANCB", "FANCC", "FANCD2", "FANCE", "FANCF", "FANCG", "CYP19A1"]])
    assert len(fanconi) == 1
    assert subtype["RAD50"] == subtype["MRE11A"] not in fanconi
    assert subtypes.names[subtype["RAD50"] - 1] == "NBN"


def test_separation_counts_pairs_and_applies_fishers_test(paper_network):
    subtypes = find_subtypes(prioritize(rank_genes(paper_network, "OMIM:114480"), rank_threshold=0.93), count=3)
    times = paper_network.laplacian.hitting_times(subtypes.genes)
    mht = (times / np.nanmax(times, axis=0))[subtypes.genes]
    for row in separation(subtypes).itertuples():
        inside = np.flatnonzero(subtypes.subtype == row.subtype)
        assert row.within_close == sum(mht[a, b] + mht[b, a] < 2 * 0.93 for a in inside for b in inside if a < b)
        assert row.between_close + row.between_far == len(inside) * (len(mht) - len(inside))
        counts = [[row.within_close, row.within_far], [row.between_close, row.between_far]]
        assert row.p == pytest.approx(fisher_exact(counts, alternative="greater").pvalue)


def test_the_overlap_with_a_module(hdl, hpo_network):
    module, ranking = hdl.module(), rank_genes(hpo_network, "OMIM:143890")
    both = core.converge(module, ranking, ranking.knee, core.rerun(hdl, permutations=39))
    prioritized = set(hpo_network.universe.genes[ranking.mht <= ranking.knee]) & set(hdl.study.genes)
    hits = prioritized & set(module.genes)
    assert set(both.table["gene"]) == hits >= {"APOB", "LDLR"}
    rest = len(hdl.study.genes) - len(prioritized | set(module.genes))
    counts = [[len(hits), len(prioritized - hits)], [module.size - len(hits), rest]]
    assert both.p == pytest.approx(fisher_exact(counts, alternative="greater").pvalue)
    assert both.calibrated_p == 1 / 40
