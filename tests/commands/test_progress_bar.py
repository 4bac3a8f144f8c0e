import numba

from isinglass.commands.console import progress_bar


def test_a_terminal_is_told_of_compiling_only_while_it_lasts(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")  # Rich then takes its output for a terminal
    shown = []

    def note():
        shown.append([task.description for task in progress._display.tasks if task.visible])

    def inner():
        pass

    @numba.extending.overload(inner)
    def compile_inner():
        numba.njit(lambda: 1)()  # as a kernel that another one calls
        note()
        return lambda: None

    with progress_bar() as progress:
        numba.njit(lambda: inner())()
        note()
    assert shown[0] == ["Compiling code, which later runs will reuse"] and shown[-1] == []
