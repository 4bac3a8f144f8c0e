/* The one way to the server. It posts the view and the stamps of what it shows, and asks again only after an answer,
   for as long as a panel or a task is unfinished. */
isinglass.follower = (() => {
  const OFFLINE = "Isinglass does not answer. Check that it is still running; this page keeps trying.";
  const SILENCE_MS = 20_000;
  const RETRY_MS = 1500;
  const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  const page = randomId();
  const shown = {}; // by panel: its stamp and error, and the values of the view that it was made for
  const digests = {};
  let states = {}; // by panel, from the last answer
  // Downloads and exports go on after a reload.
  let tasks = JSON.parse(sessionStorage.getItem("tasks")) ?? [];
  let ticket = 0;
  let request;
  let problem;
  let paused = false;
  let busy = true;

  const basisOf = (name) => JSON.stringify(isinglass.settings.panels[name].basis.map(isinglass.view.get));
  const isComplete = (name) => shown[name]?.stamp === states[name].key;
  const unfinished = () => Object.keys(states).filter((name) => !isComplete(name));
  const isCurrent = (name) => shown[name]?.basis === basisOf(name);

  function restart() {
    paused = false;
    states = {};
    ask();
  }

  /* A new question replaces the one under way, whose answer would be of no use. */
  async function ask() {
    const own = ++ticket;
    request?.abort();
    busy = true;
    showState();
    while (own === ticket) {
      const answer = await post(own).catch(() => null);
      if (own !== ticket) return;
      if (answer?.ticket === own) take(answer);
      else problem = { text: OFFLINE };
      if (own !== ticket) return;
      busy = !answer || tasks.length > 0 || (!paused && unfinished().length > 0);
      showState();
      if (!busy) return;
      if (!answer || answer.rest) await new Promise((resolve) => setTimeout(resolve, answer ? 1000 * answer.rest : RETRY_MS));
    }
  }

  async function post(own) {
    const controller = (request = new AbortController());
    const silence = setTimeout(() => controller.abort(), SILENCE_MS);
    const question = {
      page,
      ticket: own,
      paused,
      digests,
      view: isinglass.view.values,
      shown: Object.fromEntries(Object.entries(shown).map(([name, { stamp }]) => [name, stamp])),
      tasks: tasks.map(({ id, action, argument, view, cancelled }) => ({ id, action, argument, view, cancelled })),
    };
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal: controller.signal };
    const response = await fetch("/follow", { ...options, body: JSON.stringify(question) }).finally(() => clearTimeout(silence));
    return response.ok ? response.json() : null;
  }

  function take(answer) {
    ({ problem, panels: states } = answer);
    // A panel whose place is not on the page yet stays incomplete, and so is asked for again.
    const hasPlace = (output) => document.getElementById(output.split(".")[0]);
    const arrived = Object.entries(states).filter(([, { stamp, content }]) => stamp && Object.keys(content).every(hasPlace));
    const outputs = arrived.flatMap(([, { content }]) => Object.entries(content));
    arrived.forEach(([name, { stamp, error }]) => (shown[name] = { stamp, error, basis: basisOf(name) }));
    outputs.forEach(([output, [digest]]) => (digests[output] = digest));
    if (arrived.length) {
      isinglass.page.fill(outputs.map(([output, [, value]]) => [output, value]));
      isinglass.page.sync();
    }
    tasks.forEach((task) => Object.assign(task, answer.tasks[task.id]));
    const ended = tasks.filter(({ done }) => done);
    setTasks(tasks.filter(({ done }) => !done));
    ended.forEach(isinglass.actions.conclude);
    ended.forEach((task) => task.onEnd?.(task));
    if (ended.length) ask(); // an action may have changed what the panels show
  }

  function showState() {
    const { panels } = isinglass.settings;
    for (const [name, { outputs }] of Object.entries(panels)) {
      const state = shown[name]?.error ? "failed" : isCurrent(name) ? "current" : "stale";
      // A widget's parts only decorate it, so they do not make it look stale.
      for (const element of outputs.map((id) => document.getElementById(id)).filter(Boolean)) {
        element.dataset.state = state;
      }
    }
    const isShown = (name) => isinglass.view.matches(panels[name].when);
    const failed = Object.keys(shown).filter((name) => shown[name].error && isShown(name) && isCurrent(name));
    isinglass.status.show({
      problem,
      errors: failed.map((name) => ({ screen: panels[name].screen, text: shown[name].error })),
      work: busy && !problem ? unfinished().map((name) => states[name].progress).filter(Boolean) : [],
      paused: paused && unfinished().length > 0,
      tasks: tasks.filter(({ cancelled }) => !cancelled),
    });
  }

  function setTasks(next) {
    tasks = next;
    sessionStorage.setItem("tasks", JSON.stringify(tasks.filter(({ action }) => isinglass.settings.lasting.includes(action))));
  }

  /* A task that is already under way is not started twice, unless it exports another view. Its `onEnd` is called
     when it is done or cancelled. */
  function startTask(task) {
    const { values: view } = isinglass.view;
    const text = ({ action, argument, asPng, view }) => JSON.stringify([action, argument, asPng, action === "export" && view]);
    const started = { ...task, id: randomId(), view };
    if (!tasks.some((other) => !other.cancelled && text(other) === text(started))) setTasks([...tasks, started]);
    ask();
    return started.id;
  }

  /* The task is followed until the server says whether it stopped, or had already done its work. */
  function cancelTask(id) {
    setTasks(tasks.map((task) => (task.id === id ? { ...task, cancelled: true } : task)));
    ask();
  }

  /* For a task that stores nothing: its outcome is ignored, even if the server has it already. */
  function dropTask(id) {
    const dropped = tasks.find((task) => task.id === id);
    setTasks(tasks.filter((task) => task !== dropped));
    dropped?.onEnd?.(dropped);
    ask();
  }

  function pause(wanted) {
    paused = wanted;
    ask();
  }

  function cancelPanels() {
    const changes = Object.assign({}, ...unfinished().map((name) => isinglass.settings.panels[name].onCancel));
    if (Object.keys(changes).length) isinglass.view.update(changes);
    else pause(true);
  }

  // While the page was out of sight, its server may have stopped or its data been deleted.
  document.addEventListener("visibilitychange", () => !document.hidden && isinglass.settings && !busy && ask());

  return {
    restart,
    startTask,
    cancelTask,
    dropTask,
    cancelPanels,
    pause,
    get idle() {
      return !busy;
    },
  };
})();
