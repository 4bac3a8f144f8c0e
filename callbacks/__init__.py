"""The wiring: from the view, through the core, to the components."""

import logging

from dash import Dash, set_props

from ..components.ids import Id
from ..components.widgets import alert
from ..core import InputError
from ..server.workspace import Workspace
from . import address, catalog, evidence, library, load, module, phenotype, phenotype_selection, selection
from .address import browser_settings

__all__ = ["browser_settings", "register", "show_error"]


def register(app: Dash, workspace: Workspace) -> None:
    for panel in (address, library, load, catalog, module, selection, phenotype, phenotype_selection, evidence):
        panel.register(app, workspace)


def show_error(problem: Exception) -> None:
    """What no panel has dealt with appears as a notice. The outputs keep their values."""
    if not isinstance(problem, InputError):
        logging.getLogger(__name__).error("A callback failed", exc_info=problem)
        problem = InputError("Something went wrong in Isinglass. The server's log has the details.")
    set_props(Id.NOTICE, {"children": alert(problem)})
