from dataclasses import replace

from isinglass import core


def test_exports_that_share_work_follow_every_change_and_no_caller_spoils_them():
    analysis = core.Analysis(size=60, permutations=0, only=())
    first = {file: core.export_file(analysis, file) for file in ("module.cyjs", "module.graphml", "module.svg")}
    genes = analysis.genes
    genes["gene"] = "spoiled"
    genes.loc[genes.index[0], "p"] = 1
    assert analysis.genes["gene"].iloc[0] == "CETP" and analysis.genes["p"].iloc[0] < 1e-100
    for file, content in first.items():
        assert core.export_file(analysis, file) == content
        assert (
            b"CETP" in content
            and b"CETP" not in core.export_file(analysis.change(exclude="CETP"), file).split(b"xcluded")[0]
        )
    renamed = analysis.change(scores=replace(analysis.scores, name="Renamed"))
    assert b"Renamed" in core.export_file(renamed, "module.svg")
