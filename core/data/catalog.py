"""Published data that Isinglass downloads when asked, and at no other time."""

import hashlib
import os
import tempfile
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from ..errors import InputError
from ..progress import SILENT, Progress
from . import limits
from .datasets import Kind
from .readers.any_kind import read_any
from .readers.source import Source
from .store import LOCAL_OWNER, Entry, Store

GITHUB = "https://raw.githubusercontent.com"
STRING = "https://stringdb-downloads.org/download"
OBO = "https://purl.obolibrary.org/obo"


@dataclass(frozen=True)
class Item:
    """`files` maps each address to its SHA-256, or to None where the producer replaces the file at each release."""

    kind: Kind
    name: str
    description: str
    files: dict[str, str | None]


CATALOG = {
    "coronary-disease": Item(
        "scores",
        "Coronary artery disease",
        "Nelson et al. 2017; gene P-values by MAGMA, from neurogenomics/MAGMA_Files_Public",
        {
            f"{GITHUB}/neurogenomics/MAGMA_Files_Public/da5d2bad2e01dd29d74488031eb7d8ead4a503a1/data/MAGMA_Files/"
            "Nelson2017.CAD.tsv.bgz.35UP.10DOWN/Nelson2017.CAD.tsv.bgz.35UP.10DOWN.genes.out": (
                "fbe2bd38f86ed393046b0ff5e44b03934cd7b020d72fa75cd9377eab5368a8a5"
            )
        },
    ),
    "type-2-diabetes": Item(
        "scores",
        "Type 2 diabetes",
        "European ancestry, adjusted for BMI; gene P-values by MAGMA, from ElkonLab/scGWAS",
        {
            f"{GITHUB}/ElkonLab/scGWAS/8d4b2adab161888be8e7c97692e845438e3733f7/data/magma_outputs/"
            "T2D_European.BMIadjusted.genes.out": "49d8f69d2c9dbc210a6aefc68f75b35763ea4b1c397df4a12d31c5e2cf63f1ac"
        },
    ),
    "breast-cancer": Item(
        "scores",
        "Breast cancer",
        "Breast Cancer Association Consortium; gene P-values by VEGAS2, from hclimente/genewa",
        {
            f"{GITHUB}/hclimente/genewa/d5a29e1236a245055797b8504ad23b34ee4d012e/results/bcac/"
            "scored_genes.vegas.txt": "92f180d5ddbe01f330f666767df8bfdb083c927c6bcfaa3f511d4521bc922282"
        },
    ),
    "asthma": Item(
        "scores",
        "Asthma",
        "Gene P-values by PEGASUS, from gvisona/GWAS_NetworkPropagation",
        {
            f"{GITHUB}/gvisona/GWAS_NetworkPropagation/796ba7af2158e89fb0aaedf254142a96d59306e6/processed_data/"
            "gwas_gene_pvals/asthma/PEGASUS_asthma_gwas_data.csv": (
                "6001288b3d840694d6a603b195278b230031d5771ab2b2f95450865c99768cf0"
            )
        },
    ),
    "string": Item(
        "network",
        "STRING v12 at 0.7",
        "All human links of STRING v12.0, cut at a score of 0.7 (CC BY 4.0)",
        {
            f"{STRING}/protein.links.v12.0/9606.protein.links.v12.0.txt.gz": None,
            f"{STRING}/protein.info.v12.0/9606.protein.info.v12.0.txt.gz": None,
        },
    ),
    "reactome-current": Item(
        "gene_sets",
        "Reactome, current",
        "The current release of Reactome's pathways (CC0)",
        {"https://reactome.org/download/current/ReactomePathways.gmt.zip": None},
    ),
    "hpo-current": Item(
        "hpo",
        "HPO, current",
        "The current release of the Human Phenotype Ontology, with its diseases and gene links",
        {f"{OBO}/hp.obo": None, f"{OBO}/hp/hpoa/phenotype.hpoa": None, f"{OBO}/hp/hpoa/genes_to_disease.txt": None},
    ),
    "hgnc-current": Item(
        "gene_table",
        "HGNC, current",
        "The current gene symbols and identifiers (CC0)",
        {"https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/hgnc_complete_set.txt": None},
    ),
}


def download(
    catalog_id: str,
    store: Store,
    *,
    mirror: str | None = None,
    owner: str = LOCAL_OWNER,
    progress: Progress = SILENT,
) -> Entry:
    """Fetch, check and read an item, then add it to the store. A mirror holds the files, under their own names."""
    if catalog_id not in CATALOG:
        raise InputError(f"The catalog has no {catalog_id!r}. It has: {', '.join(CATALOG)}.")
    item = CATALOG[catalog_id]
    mirror = mirror or os.environ.get("ISINGLASS_MIRROR")
    with tempfile.TemporaryDirectory(prefix="isinglass-") as folder:
        sources = []
        for address, sha256 in item.files.items():
            path = Path(folder, address.rpartition("/")[2])
            _fetch(f"{mirror.rstrip('/')}/{path.name}" if mirror else address, path, sha256, progress)
            sources.append(Source(path))
        progress.begin(f"Reading {item.name}", 0)
        dataset = read_any(sources, item.kind, progress=progress)
    release = dataset.reading.release or f"{item.description}; downloaded {date.today()}"
    name = item.name.replace(", current", f" {dataset.reading.release or date.today()}")
    progress.advance(0)
    named = replace(dataset, name=name, reading=replace(dataset.reading, release=release))
    return store.add(named, owner=owner, catalog_id=catalog_id)


def _fetch(address: str, path: Path, sha256: str | None, progress: Progress) -> None:
    import requests  # only a download pays for this import

    digest = hashlib.sha256()
    try:
        with requests.get(address, stream=True, timeout=(10, 60)) as response, path.open("wb") as file:
            if not response.ok:
                raise InputError(f"{address} answered {response.status_code} {response.reason}. Nothing was saved.")
            progress.begin(f"Downloading {path.name}", int(response.headers.get("Content-Length", 0)))
            for chunk in response.iter_content(2**18):
                file.write(chunk)
                digest.update(chunk)
                limits.check_bytes(file.tell(), limits.UPLOAD_BYTES, path.name)
                progress.advance(len(chunk))
    except requests.RequestException:
        raise InputError(
            f"Could not download {address}. This machine seems to be offline, or the connection broke. Nothing was "
            "saved. Try again later, or set a mirror with ISINGLASS_MIRROR."
        ) from None
    if sha256 and digest.hexdigest() != sha256:
        raise InputError(f"{path.name} does not have its published SHA-256 hash, so it was not saved. Try again.")
