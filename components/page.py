"""The whole page."""

from typing import Any

import dash_mantine_components as dmc
from dash import dcc, html

from ..core.figures.theme import FONT
from .dialogs import load_dialog, reading_dialog
from .evidence_tab import evidence_tab
from .header import header
from .ids import Id
from .module_tab import module_tab
from .phenotype_tab import phenotype_tab
from .widgets import Component, deferred

SHADES = ["#eef5fb", "#dbe9f6", "#b5d2ec", "#8bb9e1", "#66a1d5", "#3f84c0", "#1c5d99", "#174f84", "#12416d", "#0d3356"]
THEME = {"fontFamily": FONT, "primaryColor": "ink", "colors": {"ink": SHADES}, "defaultRadius": "sm"}


def page(settings: dict[str, Any]) -> Component:
    """The tabs with a network stay mounted once opened, so they keep their state while another is shown."""
    stores = [Id.PAGE, Id.VIEW_REQUEST, Id.LIBRARY, *settings["stores"]]
    return dmc.MantineProvider(
        [
            header(),
            html.Main(
                [
                    module_tab(),
                    deferred(phenotype_tab(), Id.PHENOTYPE_MOUNT),
                    deferred(evidence_tab(), Id.EVIDENCE_MOUNT),
                ]
            ),
            html.Div(id=Id.NOTICE, role="status"),
            load_dialog(),
            reading_dialog(),
            dcc.Store(id=Id.SETTINGS, data=settings),
            *(dcc.Store(id=store) for store in stores),
        ],
        theme=THEME,
        forceColorScheme="light",
    )
