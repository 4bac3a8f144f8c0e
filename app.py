"""The Isinglass dashboard. `python app.py` serves it, and takes the options of `isinglass serve`."""

import sys
from pathlib import Path

from dash import Dash

from isinglass import callbacks
from isinglass.cli import main
from isinglass.components.page import page
from isinglass.server.access import Access
from isinglass.server.transfers import add_routes
from isinglass.server.workspace import Workspace


def create_app(workspace: Workspace | None = None, access: Access | None = None) -> Dash:
    workspace = workspace or Workspace()
    app = Dash(
        __name__,
        title="Isinglass",
        update_title=None,
        assets_folder=str(Path(__file__).resolve().parent / "assets"),
        on_error=callbacks.show_error,
        enable_mcp=False,
    )
    app.layout = page(callbacks.browser_settings(workspace))
    callbacks.register(app, workspace)
    add_routes(app.server, workspace)
    (access or Access()).guard(app.server)
    return app


if __name__ == "__main__":
    main(["serve", *sys.argv[1:]])
