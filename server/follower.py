"""The one way between page and server: a page says what it views and shows, and gets what is new."""

import hashlib
import time
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Lock
from typing import Any

import orjson

from ..core import InputError
from ..core.base.compiling import COMPILING, Compiling
from ..core.data.kinds import in_labels
from .fields import Values
from .jobs import Job, Lane, Work
from .screens import Action, Panel
from .view import View
from .workspace import Workspace

LONG_POLL = 0.4
BATCH = 0.04
"""After the first news, an answer waits this long for more."""
DRAFT_AFTER = 0.12
"""A panel's early versions are held back this long: the complete one often follows at once."""
MOST_POLLS = 3
"""Requests that wait hold one of the server's threads, so a visitor's further ones are answered at once."""
MOST_TASKS = 20
NUMBA = Compiling()
"""While it is listening, pages learn when their work waits for the compiler."""


@dataclass(frozen=True)
class Task:
    """An action that a page has started, and goes on asking about until it ends, even if it is `cancelled`."""

    id: str
    action: str
    argument: Any
    view: Values
    cancelled: bool = False


@dataclass(frozen=True)
class Question:
    """`shown` has the stamp of each panel on the page, and `digests` that of each output, which is not sent again.

    A page that is `paused` wants no panel computed.
    """

    page: str
    view: Values
    ticket: int = 0
    shown: dict[str, str] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    tasks: list[Task] = field(default_factory=list)
    paused: bool = False

    @classmethod
    def of(cls, asked: Any) -> "Question":
        """From a request's JSON. Raises TypeError for anything else."""
        question = cls(**asked)
        question = replace(question, tasks=[Task(**task) for task in asked.get("tasks", [])])
        texts = [question.page, *(text for task in question.tasks for text in (task.id, task.action))]
        dicts = [question.view, question.shown, question.digests, *(task.view for task in question.tasks)]
        if not all(isinstance(each, str) for each in texts) or not all(isinstance(each, dict) for each in dicts):
            raise TypeError
        return question


def to_json(value: object) -> bytes:
    def plain(value: Any) -> Any:
        return value.to_plotly_json() if hasattr(value, "to_plotly_json") else value.tolist()

    return orjson.dumps(value, plain, orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=8).hexdigest()


class Follower:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._polls: Counter[str] = Counter()
        self._lock = Lock()

    def answer(self, visitor: str, question: Question) -> Values:
        """The state of each panel that the view shows, and of each task. It waits a moment for news."""
        workspace = self._workspace
        values, problem = workspace.read(question.view)
        panels = [each for each in workspace.shown_panels(values) if not (problem and each.needs_analysis)]
        names = {choice.id: choice.name for choice in workspace.library.found(workspace.ids_in(values))}
        keys = {panel.name: self._key(panel, values, names, visitor) for panel in panels}
        wanted: dict[Hashable, tuple[Lane, Work]] = {
            keys[panel.name]: (Lane.PANEL, partial(self._fill, panel, values))
            for panel in panels
            if question.shown.get(panel.name) != keys[panel.name] and not question.paused
        }
        for task in question.tasks[:MOST_TASKS]:
            action, key = workspace.actions.get(task.action), ("task", task.id)
            if action and not task.cancelled:
                wanted[key] = (action.lane, partial(self._act, action, task))
            elif action and action.lane is not Lane.EXPORT and (job := workspace.jobs.find(visitor, key)):
                # It may be past stopping, and then the page must learn what it changed. An export changes nothing.
                job.cancel()
                if job.started is not None:
                    wanted[key] = (Lane.PANEL, lambda job: job.cancel())
        jobs = workspace.jobs.ask(visitor, question.page, wanted)

        def has_news() -> bool:
            drafts = (_stamp(key, jobs.get(key)) not in ("", question.shown.get(name)) for name, key in keys.items())
            return any(job.finished for job in jobs.values()) or any(drafts)

        with self._polling(visitor) as may_wait:
            deadline = time.monotonic() + LONG_POLL
            while may_wait and jobs and not workspace.jobs.wait(has_news, BATCH) and time.monotonic() < deadline:
                pass
            workspace.jobs.wait(lambda: all(job.finished for job in jobs.values()), BATCH if may_wait else 0)
        return {
            "ticket": question.ticket,
            "problem": problem and {"text": str(problem), "remedy": problem.remedy},
            "panels": {name: _panel_state(name, key, jobs.get(key), question) for name, key in keys.items()},
            "tasks": {task.id: _task_state(task, jobs.get(("task", task.id))) for task in question.tasks},
            "rest": 0 if may_wait and len(jobs) == len(wanted) else LONG_POLL,
        }

    def _key(self, panel: Panel, values: Values, names: dict[str, str], visitor: str) -> str:
        """Names are on screen, so a rename changes the key, though it recomputes nothing."""
        workspace = self._workspace
        own = {name: values[name] for name in workspace.basis[panel.name]}
        revision = None if panel.needs_analysis else workspace.library.revision(visitor)
        return _digest(to_json([panel.name, own, [names.get(each) for each in workspace.ids_in(own)], revision]))

    def _fill(self, panel: Panel, values: Values, job: Job) -> None:
        own = {name: values[name] for name in self._workspace.basis[panel.name]}
        for stage in panel.stages(View(self._workspace, own, job.visitor, job)):
            texts = {output: to_json(content) for output, content in stage.items()}
            job.publish({output: (_digest(text), orjson.Fragment(text)) for output, text in texts.items()})

    def _act(self, action: Action, task: Task, job: Job) -> None:
        job.advance(0)
        values, problem = self._workspace.read(task.view)
        if problem and action.lane is Lane.EXPORT:
            raise problem
        job.conclude(action.run(View(self._workspace, values, job.visitor, job), task.argument))

    @contextmanager
    def _polling(self, visitor: str) -> Iterator[bool]:
        with self._lock:
            self._polls[visitor] += 1
            may_wait = self._polls[visitor] <= MOST_POLLS
        try:
            yield may_wait
        finally:
            with self._lock:
                self._polls -= Counter([visitor])


def _stamp(key: str, job: Job | None) -> str:
    """What a page would show after taking this job's content: the key itself once it is complete."""
    if job and job.finished:
        return key
    return f"{key}.{job.published[0]}" if job and job.published[0] and job.age > DRAFT_AFTER else ""


def _panel_state(name: str, key: str, job: Job | None, question: Question) -> Values:
    stamp = _stamp(key, job)
    state: Values = {"key": key, "progress": _progress(job) if job and stamp != key else None}
    if job and stamp and stamp != question.shown.get(name):
        outputs = {} if job.error else job.published[1]
        content = {output: pair for output, pair in outputs.items() if pair[0] != question.digests.get(output)}
        state |= {"stamp": stamp, "error": message(job.error), "content": content}
    return state


def _task_state(task: Task, job: Job | None) -> Values:
    if job is None and task.cancelled:
        return {"done": True}
    if job is None:
        return {"done": True, "error": "Too much is waiting. Try again when some of it has finished."}
    if not job.finished:
        return {"progress": _progress(job)}
    if job.error:
        return {"done": True, "error": message(job.error)}
    return {"done": True, **{name: value for name, value in vars(job.published[1]).items() if name != "content"}}


def _progress(job: Job) -> Values:
    if NUMBA.is_active:
        return {"stage": COMPILING, "done": 0, "total": 0}
    return {"stage": "Waiting for its turn" if job.started is None else job.stage, "done": job.done, "total": job.total}


def message(problem: InputError | None) -> str:
    return in_labels(str(problem or ""))
