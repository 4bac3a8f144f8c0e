"""`isinglass rank` and `isinglass crossvalidate`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from ..core.analysis.phenotype import PhenotypeAnalysis
from ..core.data.readers.patient import is_path
from ..core.phenotype.cipher.crossvalidation import PLAIN_WORDS
from ..core.phenotype.cipher.crossvalidation import crossvalidate as leave_one_out
from ..core.reporting.figure.heatmap import heatmap_figure
from ..core.reporting.figure.widths import width_in_mm
from ..core.reporting.phenotype import crossvalidation_report, phenotype_findings, phenotype_report
from ..core.reporting.phenotype_tables import acknowledgements, phenotype_tables
from .console import progress_bar, say, say_findings, show_table
from .options import NetworkOptions, Out, PhenotypeOptions, Report, Text, WorkerOptions, option
from .run import Run, parameters_of

RANK_HELP = "θ_R: genes with a mean hitting time (MHT) up to this are prioritized. By default, the knee of the curve."
MODULARITY_HELP = "θ_M: a known gene or similar phenotype this close to another is credible. 0.3 by default."
WIDTH_HELP = "In mm, or in columns: single, one-and-a-half or double. It implies --figure."
SHOWN_GENES = 10
SHOWN_COLUMNS = ["rank", "gene", "overall_rank", "via", "disease", "unmatched"]


def _read(analysis: PhenotypeAnalysis, tables: dict[str, Any], run: Run) -> None:
    with run.stage("read"):
        joined = analysis.phenotype_network
        run.uses(analysis.inputs)
    say(
        f"{joined.gene_count:,} genes, {len(joined.phenotypes):,} phenotypes and {len(joined.links):,} links, "
        f"from {', '.join(source.name for source in joined.sources)}."
    )
    for note in [*(note for table in tables.values() for note in table.reading.notes), *joined.notes]:
        say(f"  {note}")


def rank(
    phenotype: Annotated[
        str, Argument(help="The name or id of a disease or a family; a patient's HPO terms; or a file of them.")
    ],
    network: NetworkOptions,
    phenotypes: PhenotypeOptions,
    without: Annotated[Text, option("Ranking", "Leave these members out of a family.", metavar="MEMBERS")] = None,
    candidates: Annotated[Text, option("Ranking", "Rank only these genes: a file, or names.", metavar="F")] = None,
    method: Annotated[
        Text, option("Ranking", "match a patient's terms, or hitting time (CIPHER-HIT).", metavar="M")
    ] = None,
    order: Annotated[Text, option("Ranking", "combined (the blend), hitting or restart.", metavar="O")] = None,
    rank_threshold: Annotated[float | None, option("Hitting time", RANK_HELP)] = None,
    modularity_threshold: Annotated[float | None, option("Hitting time", MODULARITY_HELP)] = None,
    subtypes: Annotated[int | None, option("Hitting time", "How many, 2 to 8; by default what fits best.")] = None,
    figure: Annotated[bool, option("Figure", "Also write heatmap.svg and a 300 dpi heatmap.png.", "--figure")] = False,
    figure_width: Annotated[Text, option("Figure", WIDTH_HELP, metavar="W")] = None,
    report: Report = False,
    out: Out = Path("results"),
) -> None:
    """Rank genes for a patient's features (HPO terms), or for a disease or a family of diseases, with its subtypes."""
    chosen: dict[str, Any] = {
        "without": without,
        "method": method,
        "order": order,
        "rank_threshold": rank_threshold,
        "modularity_threshold": modularity_threshold,
    }
    millimeters = width_in_mm(figure_width or "double")
    subject: dict[str, Any] = {"terms": Path(phenotype)} if is_path(phenotype) else {"phenotype": phenotype}
    with progress_bar() as progress:
        data = network.arguments | phenotypes.tables
        analysis = PhenotypeAnalysis(
            **subject, **data, **chosen, candidates=candidates, subtype_count=subtypes, progress=progress
        )
        # run.json gets passed around, so it holds neither a patient's terms and candidates nor their files' names.
        named = None if analysis.patient else phenotype
        parameters = parameters_of(network, phenotypes, phenotype=named, subtypes=subtypes, **chosen)
        run = Run(out, "rank", parameters, private=named is None or candidates is not None)
        _read(analysis, phenotypes.tables, run)
        if named and named.casefold() != analysis.name.casefold():
            say(f"{named!r} is an id or another name of {analysis.name}.")
        with run.stage("rank"):
            tables = phenotype_tables(analysis)
    with run.stage("write"):
        run.write_tables(tables)
        if figure or figure_width:
            with run.extra("The heatmap"):
                _write_heatmap(analysis, millimeters, run)
        if report:
            with run.extra("report.html"):
                run.write("report.html", phenotype_report(analysis))
    run.finish(_summary(analysis))
    say_findings(phenotype_findings(analysis))
    if analysis.by_match:
        show_table(tables["ranking"].filter(SHOWN_COLUMNS).head(SHOWN_GENES))
    else:
        for row in tables["ranking"].dropna(subset="new_rank").head(SHOWN_GENES).itertuples():
            say(f"{row.new_rank:>4} {row.gene}: {row.reason}")
    say("\n".join([*acknowledgements(analysis), f"Wrote {out}"]))


def _write_heatmap(analysis: PhenotypeAnalysis, millimeters: float, run: Run) -> None:
    drawing = heatmap_figure(analysis, millimeters)
    for caution in drawing.cautions:
        say(f"Figure: {caution}")
    run.write("heatmap.svg", drawing.to_svg())
    run.write("heatmap.png", drawing.to_png())


def _summary(analysis: PhenotypeAnalysis) -> dict[str, Any]:
    summary: dict[str, Any] = {"method": "match" if analysis.by_match else "hitting", "name": analysis.name}
    if analysis.candidates is not None:
        summary["candidates"] = len(analysis.genes)
    if patient := analysis.patient:
        summary |= {"present": len(patient.present), "absent": len(patient.absent), "unread": len(patient.unread)}
    if analysis.by_match:
        return summary
    ranking, chosen = analysis.ranking, analysis.prioritization
    return summary | {
        "phenotype": ranking.id,
        "members": ranking.network.ids[ranking.nodes].tolist() if ranking.family else [],
        "order": analysis.order_in_use,
        "knee": ranking.knee,
        "rank_threshold": chosen.rank_threshold,
        "modularity_threshold": chosen.modularity_threshold,
        "prioritized": chosen.prioritized.sum(),
        "credible": chosen.credible.sum(),
        "subtypes": [] if patient else analysis.subtypes.names,
        "notes": [] if patient else ranking.notes,
    }


def crossvalidate(
    network: NetworkOptions, phenotypes: PhenotypeOptions, workers: WorkerOptions, out: Out = Path("results")
) -> None:
    """Test the ranking for diseases: hide each known gene in turn, and see how high it then ranks."""
    run = Run(out, "crossvalidate", parameters_of(network, phenotypes))
    with closing(workers.start()) as pool, progress_bar() as progress:
        analysis = PhenotypeAnalysis(**network.arguments, **phenotypes.tables, progress=progress)
        _read(analysis, phenotypes.tables, run)
        joined = analysis.phenotype_network
        with run.stage("folds"):
            validation = leave_one_out(joined, workers=pool, progress=progress)
    summary = validation.summary()
    with run.stage("write"):
        run.write_tables({"ranks": validation.to_frame(), "summary": summary})
        with run.extra("roc.html"):
            run.write("roc.html", crossvalidation_report(validation))
    overall = summary[summary["subset"] == "all links"].set_index("method")["auc"]
    run.finish({"links": len(joined.links), "auc": overall.to_dict(), "caution": PLAIN_WORDS})
    show_table(summary)
    say("\n".join([*joined.cautions, PLAIN_WORDS, f"Wrote {out}"]))
