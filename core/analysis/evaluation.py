"""The outcomes of an analysis's checks, gathered."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..base.sections import Section
from ..evidence.permutation import STATISTIC, verdict_sizes
from ..evidence.stopping import LOOKS, RISK
from ..evidence.verdict import Verdict, untested, why_no_reruns
from ..module.rfim.curve import Module
from ..module.rfim.reruns import Reruns
from .checks import CHECKS
from .checks.check import Check, Outcome
from .checks.permutation import PERMUTATION
from .steps import Steps


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """`tables` has one or more tables for each check that ran; `skipped` says why each of the others could not.

    `sections` shows both to people.

    Examples
    --------
    >>> list(Analysis(only="connectivity").evaluation.tables)
    ['connectivity']
    """

    analysis: Steps
    checks: list[Check]

    @classmethod
    def of(cls, analysis: Steps) -> "Evaluation":
        stages = list(cls.stages(analysis))
        return stages[-1] if stages else cls(analysis, [])

    @classmethod
    def stages(cls, analysis: Steps) -> Iterator["Evaluation"]:
        """Run the chosen checks, and give what is known after each."""
        chosen = [check for check in CHECKS if check.is_chosen(analysis) and not check.always]
        for count, check in enumerate(chosen, 1):
            analysis.progress.begin(f"Checking {check.name}", 0)
            check.outcome(analysis)
            yield cls(analysis, chosen[:count])

    def __repr__(self) -> str:
        return f"<Evaluation of {self.analysis.scores.name!r}: {self.verdict.outcome}, {len(self.tables)} tables>"

    @property
    def module(self) -> Module:
        return self.analysis.module

    @property
    def verdict(self) -> Verdict:
        analysis = self.analysis
        if PERMUTATION in self.checks:
            return analysis.verdict
        reason = why_no_reruns(analysis.study, analysis.permutations) or "The permutation check was not run."
        return untested(reason).with_cautions(analysis.cautions)

    @property
    def skipped(self) -> dict[str, str]:
        return {check.name: reason for check in self.checks if (reason := check.obstacle(self.analysis))}

    @property
    def _outcomes(self) -> list[Outcome]:
        return [check.outcome(self.analysis) for check in self.checks]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: table for outcome in self._outcomes for name, table in outcome.tables.items()}

    @property
    def sections(self) -> list[Section]:
        sections, skipped = [], self.skipped
        for check in self.checks:
            if check.name in skipped:
                sections.append(check.section(skipped[check.name]))
            elif not check.own_part:
                sections += check.outcome(self.analysis).sections
        return sections

    @property
    def summary(self) -> dict[str, Any]:
        module, known, verdict = self.module, self.analysis.known_genes, self.verdict
        summary = {
            "study": self.analysis.scores.name,
            "model": module.curve.label,
            "size": module.size,
            "field": module.field,
            "verdict": verdict.headline,
            "permutation_p": verdict.p,
            "experimental_p": verdict.experimental_p,
        }
        if (steering := module.curve.steering).acts:
            summary |= {
                "pinned": ",".join(module.study.genes[steering.pinned]),
                "excluded": ",".join(module.study.genes[steering.excluded]),
                "own_evidence": self.analysis.evidence and self.analysis.evidence.name,
                "tests_are_of": "the unsteered model",
            }
        if known is not None:
            summary |= {"known_genes": known.label, "known_given": len(set(known))}
        return summary | {name: value for outcome in self._outcomes for name, value in outcome.summary.items()}

    @property
    def reruns(self) -> Reruns | None:
        """None if no check used any."""
        skipped = self.skipped
        used = any(check.uses("permutations") for check in self.checks if check.name not in skipped)
        return self.analysis.reruns if used else None

    @property
    def permutations(self) -> int:
        return len(self.reruns or ())

    @property
    def seed(self) -> int:
        return self.analysis.seed

    @property
    def methods(self) -> str:
        """The null and the verdict in words, for a paper's methods; "" without reruns."""
        if not self.reruns:
            return ""
        sizes = verdict_sizes(self.analysis.study)
        return (
            f"Significance comes from {self.permutations:,} reruns of the whole model (seed {self.seed}). "
            f"{self.reruns.null.methods} The verdict compares the module's {STATISTIC}, standardized and averaged over "
            f"sizes from {sizes[0]} to at most {sizes[-1]} genes, with the reruns'. Each pair of loci counts once. "
            "Reruns were added, "
            f"up to {LOOKS[-1]:,}, until a binomial test at {RISK} put that P on one side of 0.05. A gene set's "
            "calibrated P compares the standardized number of places of the genome at which the module holds it with "
            "each rerun's largest, which controls the family-wise error."
        )

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame([self.summary])
