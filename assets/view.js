/* The view: one flat object, kept in step with the address, the controls, and the stores that the server reads.
   callbacks/address.py says which control and store holds which field. */
window.isinglass ??= {};

isinglass.setProps = (id, props) => dash_clientside.set_props(id, props);

isinglass.view = (() => {
  const listeners = [];
  const sent = {};
  let settings;
  let values = {};

  function parse(name, value) {
    const type = settings.types[name];
    if (type === "boolean") return value === true || value === "true";
    if (type === "number") return value === null || Number.isNaN(Number(value)) ? settings.defaults[name] : Number(value);
    return String(value);
  }

  function readAddress() {
    const given = [...new URLSearchParams(location.search)].filter(([name]) => Object.hasOwn(settings.types, name));
    const parsed = given.map(([name, text]) => [name, text === "" && settings.types[name] === "number" ? null : parse(name, text)]);
    const next = { ...settings.defaults, ...Object.fromEntries(parsed) };
    if (!["module", "phenotype", "evidence"].includes(next.tab)) next.tab = "module";
    if (!["network", "genes", "missing"].includes(next.pane)) next.pane = "network";
    show(next);
  }

  function address() {
    // The study and interactome are always named: another start of the server may open on others.
    const named = Object.entries(values).filter(
      ([name, value]) => value !== settings.defaults[name] || name === "study" || name === "network",
    );
    return `?${new URLSearchParams(named.map(([name, value]) => [name, value ?? ""]))}`;
  }

  function show(next) {
    const changed = new Set(Object.keys(next).filter((name) => next[name] !== values[name]));
    values = next;
    Object.assign(document.body.dataset, { tab: values.tab, pane: values.pane, marks: values.marks });
    if (changed.has("tab")) mountTab();
    for (const [name, [id, prop]] of Object.entries(settings.controls)) {
      if (!changed.has(name)) continue;
      const isSlider = id.endsWith("slider") || id.endsWith("threshold");
      isinglass.setProps(id, { [prop]: prop === "value" && !isSlider ? String(values[name]) : values[name] });
    }
    for (const [id, [names, needs]] of Object.entries(settings.stores)) {
      const data = Object.fromEntries(names.map((name) => [name, values[name]]));
      const text = JSON.stringify(data);
      if (sent[id] === text || !matches(needs)) continue;
      sent[id] = text;
      isinglass.setProps(id, { data });
    }
    listeners.forEach((listener) => listener(changed));
  }

  /* Each mounted component adds to the cost of a drag step, so the Evidence tab, which has many, leaves when hidden. */
  function mountTab() {
    if (values.tab === "phenotype") isinglass.setProps("phenotype-mount", { value: "open" });
    isinglass.setProps("evidence-mount", { value: values.tab === "evidence" ? "open" : "closed" });
  }

  function matches(part) {
    return Object.entries(part).every(([name, value]) => !Object.hasOwn(values, name) || values[name] === value);
  }

  function update(changes) {
    const next = { ...values };
    for (const name of Object.keys(changes).filter((name) => changes[name] !== values[name])) {
      for (const stale of settings.resets[name] ?? []) {
        next[stale] = stale === "size" || stale === "field" ? null : settings.defaults[stale];
      }
    }
    Object.assign(next, changes);
    if (matches(next)) return;
    isinglass.setProps("notice", { children: null });
    show(next);
    history.pushState(null, "", address());
  }

  function controlChanged(id, value) {
    const isControl = ([, control]) => (Array.isArray(control) ? control[0] : control) === id;
    const [name] = Object.entries({ ...settings.controls, ...settings.pickers }).find(isControl);
    // A picker empties itself when its options are replaced; that is not the user's choice.
    if (value !== null && value !== undefined) update({ [name]: parse(name, value) });
  }

  function start(given) {
    settings = given;
    addEventListener("popstate", readAddress);
    readAddress();
  }

  return {
    start,
    update,
    matches,
    controlChanged,
    onChange: (listener) => listeners.push(listener),
    get values() {
      return values;
    },
    get settings() {
      return settings;
    },
  };
})();
