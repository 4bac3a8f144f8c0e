/* The page as a function of the view: which screens are shown, and the widgets that live in them.

   A widget is a function (element, options) => { feed(content, part), sync(), preview(field, value), remove() }, each
   optional. Its options are declared by the class of its name in components/.
   It builds its own DOM inside an element that Dash leaves empty, and calls view.update only from a user's
   event. `sync` follows every change of the view or of its content; `preview` follows a slider that is being dragged. */
isinglass.page = (() => {
  const mounted = new Map(); // each widget's element, with its instance and the attributes that it was made from
  const layouts = new Map();
  const drawing = new Set();

  const setChildren = (pairs) => ReactDOM.flushSync(() => pairs.forEach(([id, children]) => dash_clientside.set_props(id, { children })));

  /* Work that the screen is not complete without. */
  function track(promise) {
    drawing.add(promise);
    return promise.finally(() => drawing.delete(promise));
  }

  function mountWidgets() {
    for (const [element, { widget, options }] of mounted) {
      if (element.isConnected && element.dataset.options === options) continue;
      widget.remove?.();
      mounted.delete(element);
    }
    for (const element of document.querySelectorAll("[data-widget]")) {
      const { widget: kind, options, content } = element.dataset;
      if (!mounted.has(element)) mounted.set(element, { widget: isinglass.widgets[kind](element, JSON.parse(options)) ?? {}, options });
      const entry = mounted.get(element);
      if (content !== entry.content) entry.widget.feed(JSON.parse((entry.content = content)), "");
    }
  }

  function sync() {
    mountWidgets();
    for (const element of document.querySelectorAll("[data-when]")) {
      element.hidden = !isinglass.view.matches(JSON.parse(element.dataset.when));
    }
    for (const dialog of document.querySelectorAll("dialog")) {
      const wanted = dialog.dataset.name === isinglass.view.values.dialog;
      if (wanted !== dialog.open) dialog[wanted ? "showModal" : "close"]();
    }
    mounted.forEach(({ widget }) => widget.sync?.());
  }

  /* A screen is laid out when it is first shown, so that the start pays for one alone. */
  function showView({ tab, dialog }) {
    for (const name of [tab, dialog].filter((name) => layouts.has(name))) {
      setChildren([[`${name}-screen`, layouts.get(name)]]);
      layouts.delete(name);
    }
    sync();
  }

  /* Give the content of each output to a widget, or to Dash as a component's children. */
  function fill(contents) {
    const elementOf = (output) => document.getElementById(output.split(".")[0]);
    const forDash = contents.filter(([output]) => !mounted.has(elementOf(output)));
    const focused = document.activeElement;
    const holder = forDash.map(([id]) => elementOf(id)).find((element) => element.contains(focused));
    setChildren(forDash);
    mountWidgets();
    if (holder && !focused.isConnected) {
      const twin = ({ dataset }) => ["field", "view"].every((name) => dataset[name] === focused.dataset[name]);
      [...holder.querySelectorAll("[data-field], [data-view]")].find(twin)?.focus();
    }
    for (const [output, content] of contents) mounted.get(elementOf(output))?.widget.feed(content, output.split(".")[1] ?? "");
  }

  function start(settings) {
    isinglass.settings = settings;
    Object.entries(settings.layouts).forEach(([name, layout]) => layouts.set(name, layout));
    isinglass.view.onChange(showView);
    isinglass.view.onChange(isinglass.follower.restart);
    isinglass.view.start(settings.fields);
  }

  // Escape closes a dialog by itself; the view has to learn of it.
  addEventListener(
    "close",
    ({ target }) => !target.open && target.dataset?.name === isinglass.view.values.dialog && isinglass.view.update({ dialog: "" }),
    true,
  );

  return {
    start,
    fill,
    sync,
    track,
    widget: (id) => mounted.get(document.getElementById(id))?.widget,
    preview: (field, value) => mounted.forEach(({ widget }, element) => element.closest("[hidden]") || widget.preview?.(field, value)),
    get settled() {
      return !drawing.size && isinglass.follower.idle;
    },
  };
})();

/* It is mounted anew for each subject. */
isinglass.widgets.Anchor = (host) => {
  host.closest(".side, .stage").scrollTop = 0;
  host.scrollIntoView({ block: "nearest" });
};

globalThis.dash_clientside ??= {};
dash_clientside.isinglass = { start: (settings) => void setTimeout(isinglass.page.start, 0, settings) };
