"""The server's memory as ever more models are asked for."""

from isinglass.server.workspace import Workspace

from .common import disease, peak_megabytes, table


def run() -> str:
    study = disease("asthma")
    workspace, peaks = Workspace({"study": study.scores, "network": study.network}), {}
    for count in range(1, 201):
        view = workspace.view({"coupling": count / 1000})
        workspace.simulations.reruns(workspace.curve(view))
        workspace.enrichment(view)
        if count in (1, 50, 100, 150, 200):
            peaks[count] = f"{peak_megabytes():,.0f} MB"
    return table(["Models solved, each with its reruns", *map(str, peaks)], [["Peak memory", *peaks.values()]])
