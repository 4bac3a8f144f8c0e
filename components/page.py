"""The frame of the page. The browser lays out each tab and dialog when it is first shown."""

from collections.abc import Mapping

from dash import dcc, html

from .widgets import Component, Content, attributes, view_link, when

SETTINGS = "settings"


def page(header: Component, tabs: Mapping[str, str], dialogs: Mapping[str, str], settings: Content) -> list[Component]:
    """`tabs` and `dialogs` have each screen's title by name."""
    screens = [
        when({"tab": name}, *_slots(name), className="screen", role="region", **attributes(aria_label=title))
        for name, title in tabs.items()
    ]
    return [
        header,
        html.Main([*screens, html.Div(id="problem")]),
        *(_dialog(name, title) for name, title in dialogs.items()),
        dcc.Store(id=SETTINGS, data=settings),
    ]


def _slots(name: str) -> list[Component]:
    return [
        html.Div(**attributes(data_errors=name)),
        html.Div(id=f"{name}-screen", className="screen-body", disable_n_clicks=True),
    ]


def _dialog(name: str, title: str) -> Component:
    heading = html.Div([html.H2(title), view_link("Close", style="quiet", dialog="")], className="row heading")
    return html.Dialog([heading, *_slots(name)], **attributes(data_name=name, aria_label=title))
