import networkx as nx
import numpy as np
import pandas as pd
import pytest
from samples import small_study

from isinglass.benchmarks.simulated import correlated_noise, planted_module, pure_noise
from isinglass.core import InputError, Simulations, evaluate, load_study, read_gene_list, rerun, solve
from isinglass.core.evidence.permutation import permutation_test


def test_the_p_counts_edges_between_loci(hdl):
    study, reruns = hdl.study, rerun(hdl, permutations=25)
    apart = ~(np.abs(study.positions.locus[study.gene_a] - study.positions.locus[study.gene_b]) <= 1e6)
    for size in (30, 200, 2000):
        inside = [np.isin(np.arange(len(study.genes)), order[:size]) for order in (hdl.order, *reruns.orders)]
        real, *null = [(mask[study.gene_a] & mask[study.gene_b] & apart).sum() for mask in inside]
        assert permutation_test(reruns).p(size) == (1 + sum(count >= real for count in null)) / 26


def headline_ps(study, simulate, runs):
    studies = (load_study(simulate(study, np.random.default_rng(seed))) for seed in range(runs))
    return np.array([permutation_test(rerun(solve(s), permutations=39, seed=i)).p(200) for i, s in enumerate(studies)])


@pytest.mark.parametrize("simulate", [pure_noise, correlated_noise])
def test_noise_does_not_beat_chance(hdl, simulate):
    p = headline_ps(hdl.study, simulate, 20)
    assert (p <= 0.05).sum() <= 3
    assert 0.3 < p.mean() < 0.7


def test_a_planted_module_does(hdl):
    assert (headline_ps(hdl.study, planted_module, 6) <= 0.05).all()


def verdict_of(study, permutations=39):
    return evaluate(solve(study).module(size=200), only=["permutation"], simulations=Simulations(permutations)).verdict


def test_verdicts(hdl):
    study, rng = hdl.study, np.random.default_rng(3)
    assert verdict_of(load_study(pure_noise(study, rng))).headline == "This module is no better connected than chance."
    assert verdict_of(load_study(planted_module(study, rng))).outcome == "beats chance"
    assert verdict_of(study, permutations=5).outcome == "untested"


def test_a_result_that_one_locus_carries_is_called_so(hdl):
    """The MHC's genes get the signal, and their partners elsewhere are absorbed."""
    study = hdl.study
    partners = [(gene, other) for gene in study.genes[study.positions.in_mhc] for other in study.genes[100:900:20]]
    edges = pd.concat([study.network.to_frame(), pd.DataFrame(partners, columns=["gene_a", "gene_b"])])
    scores = pure_noise(study, np.random.default_rng(0)).mask(study.positions.in_mhc, 1e-12)
    assert verdict_of(load_study(scores, nx.Graph(edges.to_numpy().tolist()))).outcome == "one locus"


def test_every_analysis_runs_and_loaded_lists_join_the_comparison(write):
    study = small_study()
    module, updates = solve(study).module(size=40), []
    theirs = read_gene_list(write("\n".join([*module.genes[:10], "absent"]), "balanced.txt"))
    result = evaluate(
        module,
        known=module.genes[:5],
        second_study=study,
        gene_lists=[theirs],
        simulations=Simulations(20),
        on_update=updates.append,
    )
    assert result.skipped == {}
    assert [len(update.tables) for update in updates] == [1, 2, 3, 5, 7, 10, 11, 12]
    assert (result.summary["sensitivity"], result.summary["replication_overlap"]) == (1, 1)
    compared = result.tables["comparison"].set_index("method")
    assert compared.loc["balanced (loaded)", ["size", "not_analyzed", "known"]].tolist() == [10, 1, 5]
    assert compared.loc[["smallest P", "propagation", "DIAMOnD"], "size"].tolist() == [40] * 3
    assert result.tables["overlaps"].set_index("method").loc["balanced", "balanced (loaded)"] == 10 / module.size
    assert set(module.genes[:10]) <= set(result.tables["agreement"]["gene"])


def test_an_empty_module_and_a_ready_made_model_say_what_cannot_be_done(write):
    assert "empty" in evaluate(solve(small_study()).module(size=0), simulations=Simulations(20)).verdict.detail
    model = write("#N E\n3 2\n#nodes\n0 A 0.01\n1 B 0.2\n2 C 0.9\n#edges\n0 1 1\n1 2 3\n")
    result = evaluate(solve(load_study(model)).module(size=3))
    assert "ready-made" in result.verdict.detail
    assert {"connectivity", "robustness"} <= set(result.tables)
    with pytest.raises(InputError, match="no analysis"):
        evaluate(result.module, only=["magic"])
