"""From the rows of a score table to genes: one name, one P-value and one position for each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..base.arrays import Floats, Ints, Mask, Names
from ..base.cauchy import cauchy_combination
from ..base.log_p import p_of_log
from ..base.prepared import prepared
from .datasets import Scores
from .genome import Positions
from .identifiers import Naming
from .mouse import LOST, ORTHOLOG
from .universe import Universe, human_positions

CHROMOSOMES = [*map(str, range(1, 23)), "X", "Y"]
PLACE = ["chromosome", "position", "end"]
# No gene moved further between the human builds, save for a few that were misplaced.
BUILD_SHIFT = 10_000_000


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class ScoredGenes(Universe):
    """Every gene that a score table names. `row` is the one of `rows` that stands for it, of `row_counts` in all.

    `from_mouse` says that they are the human orthologs of the table's genes.
    """

    rows: pd.DataFrame
    row: Ints
    row_counts: Ints
    input_ids: Names
    known: Mask
    p: Floats
    log_p: Floats
    from_mouse: bool


@prepared()
def score_genes(scores: Scores, naming: Naming) -> ScoredGenes:
    matched = naming.match_rows([scores.ids[column] for column in scores.ids])
    if scores.ready_made:
        matched = matched.assign(gene=matched["input_id"], how="kept as it is")
    table, named = scores.table, np.flatnonzero(matched["gene"] != "")
    # Ties go to the identifier and then the position, so that the order of the file's rows decides nothing.
    gene, input_id = (pd.factorize(matched[column], sort=True)[0][named] for column in ("gene", "input_id"))
    order = np.lexsort((table["position"].to_numpy()[named], input_id, table["log_p"].to_numpy()[named], gene))
    starts = np.flatnonzero(np.diff(gene[order], prepend=-1))
    row, counts = named[order[starts]], np.diff(starts, append=len(order))
    best = pd.concat([table.iloc[row].reindex(columns=["p", *PLACE]), matched.iloc[row]], axis=1)
    log_p = cauchy_combination(table["log_p"].to_numpy()[named[order]], starts)
    p = np.where(counts > 1, p_of_log(log_p), best["p"])
    rows = pd.concat([table[["line", "p", "log_p"]], matched], axis=1)
    rows.loc[row, ["p", "log_p"]] = np.column_stack([p, log_p])
    from_mouse = bool(matched["how"].isin([ORTHOLOG, *LOST]).mean() > 0.5)
    return ScoredGenes(
        genes=best["gene"].to_numpy(),
        naming=naming,
        positions=nowhere(len(best)) if from_mouse else _positions(best, naming),
        rows=rows,
        row=row,
        row_counts=counts,
        input_ids=best["input_id"].to_numpy(),
        known=best["known"].to_numpy(),
        p=p,
        log_p=log_p,
        from_mouse=from_mouse,
    )


def nowhere(count: int) -> Positions:
    """For orthologs: where a human gene lies says nothing about a mouse experiment."""
    return Positions.of([""] * count, [np.nan] * count, human=False)


def _positions(best: pd.DataFrame, naming: Naming) -> Positions:
    """Human genes lie where the built-in table says. One that it lacks is placed by the file's own position."""
    chromosome = best["chromosome"].str.upper().str.removeprefix("CHR").replace({"23": "X", "24": "Y"})
    given = Positions.of(chromosome if naming.human else best["chromosome"], best["position"], best["end"], human=False)
    if not naming.human:
        return given
    known = human_positions(best["gene"].tolist(), naming)
    lacking = np.isnan(known.start) & ~np.isnan(given.start) & chromosome.isin(CHROMOSOMES).to_numpy()
    if not lacking.any():
        return known
    shift = _shift_to_built_in(given, known)
    return Positions.of(
        np.where(lacking, given.chromosome, known.chromosome),
        np.where(lacking, given.start + shift, known.start),
        np.where(lacking, given.end + shift, known.end),
        human=True,
    )


def _shift_to_built_in(given: Positions, known: Positions) -> Floats:
    """The file may be on another build, so a gene moves as far as the nearest gene that both tables place."""
    shift = known.start - given.start
    anchors = np.flatnonzero((given.chromosome == known.chromosome) & (np.abs(shift) < BUILD_SHIFT))
    if not len(anchors):
        return np.zeros(len(shift))
    anchors = anchors[np.argsort(given.coordinate[anchors], kind="stable")]
    nearest = anchors[
        np.interp(np.nan_to_num(given.coordinate), given.coordinate[anchors], range(len(anchors))).round().astype(int)
    ]
    return np.where(np.abs(given.coordinate - given.coordinate[nearest]) < BUILD_SHIFT, shift[nearest], 0)
