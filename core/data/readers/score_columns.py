"""Which columns of a score table hold the gene and its own, unadjusted P."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ...errors import ChoiceNeeded
from .p_values import Scale
from .table import Header, Table, column_key, number


class Convention(NamedTuple):
    """A tool's output, in column keys: those that give the tool away, and its P columns, best first."""

    tool: str
    signature: str
    p: str


CONVENTIONS = [
    Convention("FUMA (MAGMA)", "gene nsnps zstat symbol", "p"),
    Convention("MAGMA", "gene nsnps nparam", "p pmulti pjoint"),
    Convention("VEGAS2", "gene nsnps nsims", "pvalue"),
    Convention("PEGASUS", "gene nsnps teststat", "pvalue"),
    Convention("fastBAT", "gene nosnps chisqobs", "pvalue"),
    Convention("PASCAL", "geneid genesymbol numsnps", "pvalue"),
    Convention("S-PrediXcan", "gene zscore nsnpsused", "pvalue"),
    Convention("FUSION", "id twasz", "twasp"),
    Convention("DESeq2", "basemean log2foldchange", "pvalue"),
    Convention("edgeR", "logfc logcpm", "pvalue"),
    Convention("limma", "adjpval", "pvalue"),
    Convention("limma", "adjpvalue", "pvalue"),
]

# Stable identifiers come before symbols, which change and which spreadsheets damage.
GENE_PATTERNS = [
    r"(ensembl|ensg|entrez|ncbi)(gene)?(ids?)?|geneid|hgncid",
    r"genes?|geneidentifier",
    r"(gene|hgnc|approved|official|officialgene)?symbols?|(external)?genenames?|hgnc|hugo(symbol)?",
    r"uniprot(kb)?(id|ac|accession)?|protein(id)?|orf|locus(tag)?",
]
VAGUE_GENE_PATTERN = r"id|name|node|identifier|feature(id)?|rownames?"
P_PATTERN = r"(gene|raw|nominal|unadjusted|unadj)?(p|pv|pvals?|pvalues?)(raw|gene|nominal|unadjusted)?"
LOG_PATTERN = r"(neg|negative|minus|m|n)?log10(p|pvals?|pvalues?)|(neg|negative|minus|m|n)?log(p|pval|pvalue)|lp"
Z_PATTERN = r"z|zstat|zscores?|zvalue"
SOME_P_PATTERN = r".*(pval|pvalue).*|padj|fdr|qval(ue)?"
NOT_OWN_P = r"adj|fdr|qval|bonf|holm|fwer|correct|snp|top|best|lead|perf|^min"
SNP_PATTERN = r"snps?|snpid|rsids?|rs|rsnumber|variant(id)?|marker(name|id)?"
ALLELE_PATTERN = r"a1|a2|allele[012]|(effect|other|risk)allele|ea|nea|ref|alt"


@dataclass(frozen=True)
class ScoreColumns:
    header: Header
    tool: str
    genes: list[int]
    value: int
    scale: Scale | None
    """None for a z column whose sidedness the values must settle."""
    chromosome: int | None
    position: int | None


def find_score_header(table: Table) -> Header | None:
    """The row that names a P, z or −log10 P column."""
    pattern = "|".join([P_PATTERN, LOG_PATTERN, Z_PATTERN, SOME_P_PATTERN, "twasp"])
    return table.header_where(lambda row: len(row.names) > 1 and row.matching(pattern) and _over_numbers(table, row))


def score_header(table: Table) -> Header:
    return find_score_header(table) or table.header_where(lambda row: _over_numbers(table, row)) or table.no_header()


def choose_columns(table: Table, gene_column: str | None, p_column: str | None, scale: Scale | None) -> ScoreColumns:
    header = score_header(table)
    convention = next(
        (c for c in CONVENTIONS if {*c.signature.split()} <= {*header.keys} and {*c.p.split()} & {*header.keys}), None
    )
    if {"variable", "ngenes"} <= {*header.keys}:
        raise table.source.error("is MAGMA's gene-set analysis. Load the .genes.out file of the same run.")
    if convention is None:
        _refuse_snp_level(table, header)
    if p_column is not None:
        value = _named(table, header, p_column, "p_column")
    elif convention:
        value = next(header.keys.index(key) for key in convention.p.split() if key in header.keys)
    else:
        value = _value_column(table, header)
    genes = [_named(table, header, gene_column, "gene_column")] if gene_column else _gene_columns(table, header, value)
    return ScoreColumns(
        header=header,
        tool=convention.tool if convention else "gene table",
        genes=genes,
        value=value,
        scale=scale or _scale_of(table, header, value),
        chromosome=header.find("chr", "chrom", "chromosome"),
        position=header.find("start", "p0", "genestart", "txstart", "position", "pos"),
    )


def _numeric(table: Table, header: Header, column: int) -> bool:
    values = table.sample(header, column)
    return bool(values) and sum(number(value.lstrip("<")) is not None for value in values) >= len(values) / 2


def _over_numbers(table: Table, row: Header) -> bool:
    """Whether the row is all words, and the last such row above the numbers."""

    def has_number(cells: list[str]) -> bool:
        return any(cell and number(cell.lstrip("<")) is not None for cell in cells)

    below = [cells for line, cells in table.head if line > row.line and not cells[0].startswith("#")]
    if has_number(row.names) or sum(map(bool, row.names)) < min(2, len(row.names) - 1) or len(row.names) < 2:
        return False
    names_gene = not row.names[0] or row.matching("|".join([*GENE_PATTERNS, VAGUE_GENE_PATTERN]))
    if names_gene and (row.matching(P_PATTERN) or not below):
        return True
    return bool(below) and has_number(below[0]) and (bool(names_gene) or sum(map(bool, row.names)) > 1)


def _named(table: Table, header: Header, name: str, option: str) -> int:
    labels = [header.label(column) for column in range(len(header.names))]
    matches = [labels.index(name)] if name in labels else [
        column for column, label in enumerate(labels) if column_key(label) == column_key(name)
    ]  # fmt: skip
    if len(matches) != 1:
        raise ChoiceNeeded(f"{table.source.name} has no column called {name!r}.", option, labels)
    return matches[0]


def _refuse_snp_level(table: Table, header: Header) -> None:
    first = table.sample(header, 0)
    rs_numbers = bool(first) and sum(bool(re.fullmatch(r"rs\d+", value)) for value in first) > len(first) / 2
    alleles = len(header.matching(ALLELE_PATTERN)) >= 2
    if not (header.matching(SNP_PATTERN) or rs_numbers or alleles):
        return
    named = header.matching("|".join(GENE_PATTERNS))
    genes = table.sample(header, named[0]) if named else []
    if not genes or len(set(genes)) < 0.8 * len(genes):
        raise table.source.error(
            "has a row for each SNP, and Isinglass needs one P-value for each gene. Combine the SNPs first, "
            "with MAGMA (magma --annotate, then --gene-annot with --pval) or FUMA's SNP2GENE, "
            "and load the .genes.out file that it writes."
        )


def _value_column(table: Table, header: Header) -> int:
    numeric = [column for column in range(len(header.names)) if _numeric(table, header, column)]
    some_p = [
        column
        for column in numeric
        if re.search(r"(^|[^a-z])p($|[^a-z])|pval", header.names[column].lower())
        and not re.search(NOT_OWN_P, header.keys[column])
    ]
    for candidates in (header.matching(P_PATTERN), some_p, header.matching(LOG_PATTERN), header.matching(Z_PATTERN)):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            question = f"{table.source.name} has several columns that could be the gene's P-value."
            raise ChoiceNeeded(question, "p_column", [header.label(column) for column in candidates])
    if not numeric:
        raise table.source.error("has no column of numbers. A score table needs a gene column and a P-value column.")
    if len(header.names) == 2 and not header.present:
        return numeric[-1]
    question = f"{table.source.name} has no column named as a gene's own, unadjusted P-value."
    raise ChoiceNeeded(question, "p_column", [header.label(column) for column in numeric])


def _gene_columns(table: Table, header: Header, value: int) -> list[int]:
    columns = [column for pattern in GENE_PATTERNS for column in header.matching(pattern)]
    first = table.sample(header, 0)
    row_numbers = first[:20] in ([str(i + start) for i in range(len(first[:20]))] for start in (0, 1))
    # Numeric row names beside a gene column are row numbers that sorting has shuffled, not Entrez ids.
    if not header.names[0] and not row_numbers and not (columns and _numeric(table, header, 0)):
        columns.insert(0, 0)
    others = [column for column in range(len(header.names)) if column != value and table.sample(header, column)]
    words = [column for column in others if not _numeric(table, header, column)]
    for candidates in (columns, header.matching(VAGUE_GENE_PATTERN)[:1], words[: len(words) == 1]):
        if chosen := [column for column in candidates if column != value]:
            return chosen
    if len(others) == 1:
        return others
    if not others:
        raise table.source.error("has no column of genes. A score table needs a gene column and a P-value column.")
    question = f"{table.source.name} has no column that is clearly the gene."
    raise ChoiceNeeded(question, "gene_column", [header.label(column) for column in others])


def _scale_of(table: Table, header: Header, value: int) -> Scale | None:
    key = header.keys[value]
    if key == "zstat":
        return "z"
    if key == "twasz":
        return "signed-z"
    if re.fullmatch(Z_PATTERN, key):
        return None
    if "log" in key or key == "lp":
        if "log10" in key or key == "lp":
            return "neg-log10-p"
        question = f"{table.source.name}: the base of the logarithm in {header.label(value)!r} is not stated."
        raise ChoiceNeeded(question, "scale", ["neg-log10-p", "ln-p"])
    return "p"
