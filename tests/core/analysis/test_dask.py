"""Every kind of rerun, on workers that are processes of their own."""

import pandas as pd
from distributed import LocalCluster

from isinglass import core
from isinglass.core.data import built_in
from isinglass.core.data.built_in_tables import gene_locations

LIPIDS = ["CETP", "LPL", "LIPC", "APOA1", "APOB", "APOE", "ABCA1", "LCAT", "LIPG", "PLTP", "SCARB1", "LDLR"]


def lead_snps():
    genes = gene_locations(38).query("symbol in @LIPIDS")
    return core.read_lead_snps(pd.DataFrame({"chr": genes["chromosome"], "pos": genes["start"], "p": 1e-9}), build=38)


def checked(*scores, **parameters):
    def tables(workers):
        given = [each() for each in scores]
        only = "permutation, robustness, meaningfulness"
        analysis = core.Analysis(*given, permutations=6, only=only, workers=workers, **parameters)
        assert analysis.verdict.experimental_p is not None
        return core.all_tables(analysis) | {"verdict": pd.DataFrame([vars(analysis.verdict)])}

    return tables


def compared(workers):
    return core.Comparison([built_in.scores()] * 3, permutations=6, workers=workers).tables


def family(workers):
    return core.phenotype_tables(core.PhenotypeAnalysis("Noonan syndrome", subtype_count=2, workers=workers))


JOBS = {
    "steered": checked(pin="TTN", exclude="CETP"),
    "list": checked(lambda: LIPIDS),
    "lead SNPs": checked(lead_snps),
    "three studies": compared,
    "family": family,
}


def test_a_cluster_gives_the_tables_of_one_thread():
    with LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as cluster:
        remote, local = core.DaskWorkers(cluster.scheduler_address), core.Workers(1)
        for job, tables in JOBS.items():
            before, theirs, ours = cluster.scheduler.n_tasks, tables(remote), tables(local)
            assert cluster.scheduler.n_tasks > before + 5 and [*theirs] == [*ours], job
            for name in ours:
                pd.testing.assert_frame_equal(theirs[name], ours[name], check_exact=True, obj=f"{job}: {name}")
        remote.close()
        local.close()
