"""`isinglass rank` and `isinglass crossvalidate`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .. import core
from ..core.cipher.crossvalidation import PLAIN_WORDS
from ..core.cipher.ranking import MODULARITY_THRESHOLD, weigh_references
from ..core.export.bundles import phenotype_tables
from ..core.export.report import crossvalidation_report
from ..core.progress import Progress
from .console import progress_bar, say, show_table
from .options import NetworkOptions, Out, PhenotypeOptions, Report, WorkerOptions
from .run import Run, parameters_of


def phenotype_network(
    network: NetworkOptions, phenotypes: PhenotypeOptions, progress: Progress
) -> core.PhenotypeNetwork:
    joined = core.load_phenotype_network(
        network.interactome, gene_table=network.genes, keep_ids=network.keep_ids, progress=progress, **phenotypes.tables
    )
    names = ", ".join(source.name for source in joined.sources)
    say(
        f"{joined.gene_count:,} genes, {len(joined.phenotypes):,} phenotypes and {len(joined.links):,} links, "
        f"from {names}."
    )
    for note in [*(note for table in phenotypes.tables.values() for note in table.reading.notes), *joined.notes]:
        say(f"  {note}")
    return joined


def rank(
    phenotype: Annotated[str, Argument(help="An id, a name, or HPO terms separated by commas.")],
    network: NetworkOptions,
    phenotypes: PhenotypeOptions,
    rank_threshold: Annotated[float | None, Option(help="θ_R; the knee by default.", min=0, max=1)] = None,
    modularity_threshold: Annotated[float, Option(help="θ_M.", min=0, max=1)] = MODULARITY_THRESHOLD,
    subtypes: Annotated[int | None, Option(help="How many; by silhouette by default.", min=2, max=8)] = None,
    report: Report = False,
    out: Out = Path("results"),
) -> None:
    """Rank all genes for a phenotype by CIPHER-HIT, and cluster the best into subtypes."""
    thresholds = {"rank_threshold": rank_threshold, "modularity_threshold": modularity_threshold}
    run = Run(out, "rank", parameters_of(network, phenotypes, phenotype=phenotype, subtypes=subtypes, **thresholds))
    with progress_bar() as progress:
        with run.stage("read"):
            joined = phenotype_network(network, phenotypes, progress)
            run.uses([*joined.sources, network.genes])
        with run.stage("rank"):
            ranking = core.rank_genes(joined, phenotype)
        with run.stage("references"):
            references = weigh_references(ranking, progress=progress)
            chosen = core.prioritize(
                references, rank_threshold=rank_threshold, modularity_threshold=modularity_threshold
            )
        with run.stage("subtypes"):
            found = core.find_subtypes(chosen, count=subtypes)
            separation = core.separation(found, progress=progress)
    with run.stage("write"):
        run.write_tables(phenotype_tables(found, separation))
        if report:
            run.write("report.html", core.report(subtypes=found))
    run.finish(
        {
            "phenotype": ranking.network.ids[ranking.node],
            "name": ranking.name,
            "knee": ranking.knee,
            "rank_threshold": chosen.rank_threshold,
            "prioritized": chosen.prioritized.sum(),
            "credible": chosen.credible.sum(),
            "subtypes": found.names,
            "notes": ranking.notes,
        }
    )
    say(f"{ranking.name}: {chosen.prioritized.sum():,} genes prioritized at θ_R = {chosen.rank_threshold:.4f}.")
    for note in [
        *ranking.notes,
        chosen.reference_summary,
        found.reason or f"Subtypes, near: {'; '.join(found.names)}.",
    ]:
        say(note)
    say(f"Wrote {out}")


def crossvalidate(
    network: NetworkOptions, phenotypes: PhenotypeOptions, workers: WorkerOptions, out: Out = Path("results")
) -> None:
    """Leave out each phenotype–gene link in turn, and rank its gene by CIPHER-HIT and by a restart walk."""
    run = Run(out, "crossvalidate", parameters_of(network, phenotypes))
    with closing(workers.start()) as pool, progress_bar() as progress:
        with run.stage("read"):
            joined = phenotype_network(network, phenotypes, progress)
            run.uses([*joined.sources, network.genes])
        with run.stage("folds"):
            validation = core.crossvalidate(joined, workers=pool, progress=progress)
    summary = validation.summary()
    with run.stage("write"):
        run.write_tables({"ranks": validation.to_frame(), "summary": summary})
        run.write("roc.html", crossvalidation_report(validation))
    overall = summary[summary["subset"] == "all links"].set_index("method")["auc"]
    run.finish({"links": len(joined.links), "auc": overall.to_dict(), "caution": PLAIN_WORDS})
    show_table(summary)
    say(PLAIN_WORDS)
    say(f"Wrote {out}")
