"""The header: the study and interactome, the tabs, and the ways in and out."""

import dash_mantine_components as dmc
from dash import html

from .ids import Id
from .widgets import Component, action, attributes, explained, picker, switch

TABS = {"module": "Module", "phenotype": "Phenotype", "evidence": "Evidence"}
EXPORTS = {
    "Everything": {"Report (HTML)": "report.html", "Without the phenotype": "module-report.html"},
    "Module": {
        "xlsx": "module.xlsx",
        "All tables (TSV)": "module.zip",
        "Genes (TSV)": "genes.tsv",
        "GraphML": "module.graphml",
        "Cytoscape JSON": "module.cyjs",
        "SVG": "module.svg",
    },
    "Phenotype": {"xlsx": "phenotype.xlsx", "All tables (TSV)": "phenotype.zip", "SVG": "phenotype.svg"},
    "Evidence": {"xlsx": "evidence.xlsx", "All tables (TSV)": "evidence.zip"},
}


def header() -> Component:
    mhc = (
        "Leave out the genes of chr6:25–34 Mb before anything is computed. Their strong linkage can pass for a pathway."
    )
    return html.Header(
        [
            html.H1("Isinglass"),
            picker(Id.STUDY_PICKER, "Study", className="inline-picker"),
            picker(Id.NETWORK_PICKER, "Interactome", className="inline-picker"),
            switch(Id.EXCLUDE_MHC, explained("No MHC", mhc)),
            dmc.Tabs(
                dmc.TabsList([dmc.TabsTab(label, value=tab) for tab, label in TABS.items()]),
                id=Id.TABS,
                value="module",
                variant="pills",
            ),
            dmc.Button("What was read", id=Id.OPEN_READING, variant="default", size="xs"),
            dmc.Button("Load data", id=Id.OPEN_LOAD, variant="default", size="xs"),
            _export_menu(),
        ]
    )


def _export_menu() -> Component:
    groups = [
        html.Div(
            [html.H3(title), *(action(label, "download", name) for label, name in files.items())],
            className="export-group",
            role="group",
            **attributes(aria_label=title),
        )
        for title, files in EXPORTS.items()
    ]
    hint = html.P("Each plot and network has its own SVG and PNG buttons.", className="note")
    return dmc.Popover(
        [dmc.PopoverTarget(dmc.Button("Export", size="xs")), dmc.PopoverDropdown([*groups, hint])],
        position="bottom-end",
        width=330,
        shadow="md",
        trapFocus=True,
    )
