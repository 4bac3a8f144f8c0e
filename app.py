"""The Isinglass dashboard. `python app.py` serves it, and takes the options of `isinglass serve`."""

import mimetypes
import re
import runpy
import sys
from pathlib import Path

# Before the imports, since the command makes settings that the libraries read as they load. It ends the process.
if __name__ == "__main__":
    sys.argv.insert(1, "serve")
    runpy.run_module("isinglass.cli", run_name="__main__")  # as `python -m isinglass.cli serve`

# Plotly looks into this module whenever it writes JSON, and fails if a job is just then importing it.
import PIL.Image  # noqa: F401
from dash import ClientsideFunction, Dash, Input

from isinglass.callbacks import SCREENS
from isinglass.callbacks.frame import layout
from isinglass.components.page import SETTINGS
from isinglass.server.access import Access
from isinglass.server.routes import add_routes
from isinglass.server.workspace import Workspace

# Dash would fetch this when a grid is first shown, and never again if the server were away at that moment.
GRID_SCRIPT = {"src": "/_dash-component-suites/dash_ag_grid/async-community.js", "defer": "defer"}
# Every Dash page gets these. The polyfill slows the start and every promise, and only old browsers and those of
# dcc's components that load later need it.
UNUSED_SCRIPTS = re.compile(r'<script src="[^"]*/dash/(deps/polyfill|dash_table/)[^"]*"></script>')


class _App(Dash):
    def interpolate_index(self, *parts: str, **named: str) -> str:
        return UNUSED_SCRIPTS.sub("", super().interpolate_index(*parts, **named))


def create_app(workspace: Workspace | None = None, access: Access | None = None) -> Dash:
    workspace = workspace or Workspace(SCREENS)
    # Some Windows registries call these text/plain, which the browser is told not to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    assets = Path(__file__).resolve().parent / "assets"
    app = _App(
        __name__,
        title="Isinglass",
        update_title=None,
        assets_folder=str(assets),
        external_scripts=[GRID_SCRIPT],
        enable_mcp=False,
    )
    app.layout = layout(workspace)
    app.clientside_callback(ClientsideFunction("isinglass", "start"), Input(SETTINGS, "data"))
    add_routes(app.server, workspace)
    (access or Access()).guard(app.server)
    return app
