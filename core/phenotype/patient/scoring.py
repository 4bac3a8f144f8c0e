"""How well each disease of OMIM and Orphanet explains a patient's features. docs/patients.md has the formulas."""

import numpy as np

from ...base.arrays import Floats, Ints
from ...base.prepared import prepared
from ...data.hpo.release import Hpo
from ...data.hpo.similarity import Profiles
from ...data.readers.patient import Patient

UNRELATED = 0.3  # the chance that a feature has nothing to do with the disease
ANCESTOR = 0.25  # what a match through a broader term counts for
BREADTH = 0.25  # a disease with many features matches some by chance
NEARLY_ALWAYS = 0.75
ABSENCE = 0.25  # reports mostly rule out features of the right disease, so an absence counts for little


class DiseaseScorer(Profiles):
    def __init__(self, hpo: Hpo) -> None:
        super().__init__(hpo.annotations, hpo.ancestors, len(hpo.diseases))
        self._diseases_of = self.frequencies.T.tocsr()
        self._background = (self.frequencies.sum(axis=0) + 0.5) / len(hpo.diseases)
        features = np.diff(self.frequencies.indptr)
        self.described = features > 0
        self._breadth = BREADTH * np.log(20 + features)

    def frequency(self, terms: list[int]) -> Floats:
        """A row for each term: how often each disease has it, or a kind of it."""
        return self._diseases_of[np.array(terms, dtype=int)].toarray()

    def ratios(self, term: int) -> tuple[Floats, Ints]:
        """How much likelier each disease makes a feature than diseases at large do, and through which term."""
        ratio, through = np.zeros(len(self.described)), np.full(len(self.described), term)
        starts, table = self._diseases_of.indptr, self._diseases_of
        for ancestor in self.ancestors.indices[self.ancestors.indptr[term] : self.ancestors.indptr[term + 1]]:
            cells = slice(starts[ancestor], starts[ancestor + 1])
            values = table.data[cells] * (1 if ancestor == term else ANCESTOR) / self._background[ancestor]
            better = values > ratio[table.indices[cells]]
            diseases = table.indices[cells][better]
            ratio[diseases], through[diseases] = values[better], ancestor
        return ratio, through

    def scores(self, patient: Patient, ratios: Floats) -> Floats:
        """In standard deviations over the described diseases; −∞ for the others. Each feature has a row of `ratios`."""
        likelihood = np.log(UNRELATED + (1 - UNRELATED) * ratios).sum(axis=0) - len(ratios) * self._breadth
        expected = self.frequency(patient.absent)
        likelihood += ABSENCE * np.log(1 - 0.9 * expected * (expected > NEARLY_ALWAYS)).sum(axis=0)
        blend = (2 * self._standardized(likelihood) + self._standardized(self.cosines(patient.present))) / 3
        return np.where(self.described, blend, -np.inf)

    def _standardized(self, values: Floats) -> Floats:
        among = values[self.described]
        return (values - among.mean()) / (among.std() or 1)


@prepared(others=2)
def disease_scorer(hpo: Hpo) -> DiseaseScorer:
    return DiseaseScorer(hpo)
