"""One release of the Human Phenotype Ontology: hp.obo, phenotype.hpoa and a file of gene links."""

import hashlib
import io
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from ...errors import InputError
from ...progress import SILENT, Progress
from ..datasets import Hpo, Reading
from ..hpo_similarity import information_content, nearest_diseases
from .phenotypes import read_associations
from .source import PathLike, Source, as_source
from .table import Table

FILES = ("hp.obo", "phenotype.hpoa", "genes_to_disease.txt", "genes_to_phenotype.txt")


def read_hpo(files: PathLike | Sequence[PathLike | Source], *, progress: Progress = SILENT) -> Hpo:
    """Read a folder or list of HPO's files, and join each OMIM disease to its 10 most similar."""
    if isinstance(files, str | os.PathLike):
        files = [Path(files, name) for name in FILES if Path(files, name).is_file()]
    ontology, annotations, links = _sort_files([as_source(file) for file in files])
    progress.begin("Building the disease network from HPO", 4)
    release, terms, ancestors, replaced = _read_ontology(ontology)
    progress.advance()
    diseases, annotated, notes = _read_annotations(annotations, terms, replaced)
    progress.advance()
    associations = read_associations(links)
    progress.advance()
    terms["weight"] = information_content(annotated, ancestors, len(diseases), len(terms))
    similarity = nearest_diseases(diseases["phenotype"].to_numpy(), annotated, ancestors, terms["weight"].to_numpy())
    progress.advance()

    digest = hashlib.sha256("".join(file.sha256() for file in (ontology, annotations, links)).encode())
    names = ", ".join(file.name for file in (ontology, annotations, links))
    notes += associations.reading.notes
    return Hpo(
        name=f"HPO {release}",
        reading=Reading(names, digest.hexdigest(), "HPO", len(annotated), notes=notes, release=release),
        terms=terms,
        ancestors=ancestors,
        replaced=replaced,
        diseases=diseases,
        annotations=annotated,
        similarity=similarity,
        associations=associations.table,
    )


def _sort_files(sources: list[Source]) -> tuple[Source, Source, Source]:
    marks = ("format-version:", "database_id", "ncbi_gene_id")
    found = [next((file for file in sources if mark in "".join(file.head[:10])), None) for mark in marks]
    ontology, annotations, links = found
    if ontology is None or annotations is None or links is None:
        missing = ", ".join(name for name, file in zip(FILES, found, strict=False) if file is None)
        raise InputError(f"An HPO release is three files, given together. Missing: {missing}.")
    return ontology, annotations, links


def _read_ontology(source: Source) -> tuple[str, pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    import networkx as nx  # with obonet, a slow import that only this build needs
    import obonet

    try:
        graph = obonet.read_obo(io.StringIO(source.document().decode(errors="replace")), ignore_obsolete=False)
    except (ValueError, KeyError) as problem:
        raise source.error(f"is not a valid OBO file ({problem}). Download it again.") from None
    current = sorted(term for term, data in graph.nodes(data=True) if data.get("is_obsolete") != "true")
    row_of = {term: row for row, term in enumerate(current)}
    replaced = {old: term for term in current for old in graph.nodes[term].get("alt_id", [])}
    replaced |= {term: by[0] for term, by in graph.nodes(data="replaced_by") if by and term not in row_of}
    parents = nx.DiGraph((a, b) for a, b, relation in graph.edges(keys=True) if relation == "is_a")
    parents.add_nodes_from(current)
    pairs = [
        (row_of[term], row_of[ancestor])
        for term in current
        for ancestor in sorted({term, *nx.descendants(parents, term)})
        if ancestor in row_of
    ]
    return (
        graph.graph.get("data-version", "of unknown date").rpartition("/")[2],
        pd.DataFrame({"id": current, "name": [graph.nodes[term].get("name", term) for term in current]}),
        pd.DataFrame(np.array(pairs, dtype=np.int32).reshape(-1, 2), columns=["term", "ancestor"]),
        pd.DataFrame([pair for pair in replaced.items() if pair[1] in row_of], columns=["id", "by"], dtype=str),
    )


def _read_annotations(
    source: Source, terms: pd.DataFrame, replaced: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    table = Table(source)
    keys = ["databaseid", "diseasename", "qualifier", "hpoid", "aspect"]
    header = table.header_where(lambda row: {*keys} <= {*row.keys})
    if header is None:
        raise source.error("lacks the columns of phenotype.hpoa. Download it again.")
    records = table.records(header, [header.keys.index(key) for key in keys], quoted=False)
    rows = pd.DataFrame([cells for _, cells in records], columns=["phenotype", "name", "qualifier", "term", "aspect"])
    omim = rows[rows["phenotype"].str.startswith("OMIM:")]
    diseases = omim[["phenotype", "name"]].drop_duplicates("phenotype").sort_values("phenotype", ignore_index=True)
    present = omim[(omim["aspect"] == "P") & (omim["qualifier"] != "NOT")]
    updated = present["term"].map(replaced.set_index("id")["by"]).fillna(present["term"])
    annotated = pd.DataFrame(
        {
            "disease": pd.Index(diseases["phenotype"]).get_indexer(present["phenotype"]),
            "term": pd.Index(terms["id"]).get_indexer(updated),
        }
    )
    known = annotated["term"] >= 0
    if not known.any():
        raise source.error("annotates no OMIM disease with a term of the ontology. Use files of one release.")
    notes = [f"Annotations left out, outside OMIM, negated or not of a phenotype: {len(rows) - len(present):,}."]
    if not known.all():
        notes.append(f"Annotations left out, with a term that the ontology lacks: {(~known).sum():,}.")
    return diseases, annotated[known].drop_duplicates(ignore_index=True), notes
