/* A table, on AG Grid. Rows go to its API directly: Dash would compare thousands of them at every update. */
isinglass.widgets.Grid = (host, { click, also, filters }) => {
  const { view, page } = isinglass;
  click ??= {};
  let lit = { column: "", values: new Set() };
  let columnsShown;
  let selected;
  let subject;
  let clickedFor; // the view that a click on a row led to
  let root;
  let built;
  let api;
  let quickFilterText = "";

  function numberText(value, format) {
    if (value === null || value === undefined) return "";
    if (format === "p") return value >= 1e-3 ? String(Number(value.toPrecision(2))) : value.toExponential(1);
    const [, comma, sign, digits, type] = /^(,?)(\+?),?\.?(\d*)~?(.?)$/.exec(format) ?? [];
    const fixed = { minimumFractionDigits: Number(digits), maximumFractionDigits: Number(digits) };
    const settings = { f: fixed, "%": { ...fixed, style: "percent" }, g: { maximumSignificantDigits: Number(digits) || 6 } }[type];
    if (type === "e") return value.toExponential(Number(digits));
    return value.toLocaleString("en", { useGrouping: type !== "d" || Boolean(comma), signDisplay: sign ? "always" : "auto", ...settings });
  }

  function missingLast(a, b, _first, _second, descending) {
    const missing = descending ? -Number.MAX_VALUE : Number.MAX_VALUE;
    return Math.sign((a ?? missing) - (b ?? missing));
  }

  function definition({ name, label, meaning, format, type, width, flex, tooltip, style, badge, searched, pinned }) {
    const classes = ({ data }) => [type === "number" ? "ag-right-aligned-cell" : "", ...(data[style] ?? "").split(" ")].filter(Boolean);
    const make = React.createElement;
    const withBadge = ({ value, data }) => make("div", { className: "badged" }, make("span", {}, value), make("small", {}, data[badge]));
    const byType = {
      number: { headerClass: "number-header", valueFormatter: ({ value }) => numberText(value, format), comparator: missingLast },
      boolean: { cellRenderer: null, valueFormatter: ({ value }) => (value ? "yes" : "") },
      text: { tooltipValueGetter: ({ data }) => data[tooltip ?? name] },
    };
    return {
      colId: name,
      valueGetter: ({ data }) => data[name],
      headerName: label,
      headerTooltip: meaning,
      cellDataType: type,
      cellClass: classes,
      filter: filters,
      // The grid resets a filter to what has been applied whenever it is drawn anew, so no text may wait.
      filterParams: { debounceMs: 0 },
      minWidth: width,
      width,
      flex: pinned ? null : (flex ?? width),
      pinned,
      ...byType[type],
      ...(badge && { cellRenderer: withBadge }),
      ...(searched && { getQuickFilterText: ({ value, data }) => `${value ?? ""} ${data[searched]}` }),
    };
  }

  const changesOf = (row) => Object.fromEntries(Object.entries(click).map(([field, column]) => [field, row[column]]));
  const opensSomething = (row) => Object.values(changesOf(row)).some((value) => value !== "");

  function choose({ data }) {
    if (!data || !opensSomething(data)) return;
    view.toggle(changesOf(data), also);
    clickedFor = view.values;
  }

  /* A grid takes long to build. So that waits for its first rows, and lets all else that came with them be painted. */
  async function build() {
    root = ReactDOM.createRoot(host);
    await nextFrame();
    root?.render(React.createElement(dash_ag_grid.AgGrid, { ...JSON.parse(host.dataset.table), setProps() {} }));
    const found = await isinglass.whenReady(() => {
      try {
        return !root || dash_ag_grid.getApi(`${host.id}-grid`);
      } catch {
        return null; // not mounted yet
      }
    });
    if (!root) return;
    api = found;
    api.setGridOption("quickFilterText", quickFilterText);
    api.addEventListener("rowClicked", choose);
    api.addEventListener("cellKeyDown", (cell) => ["Enter", " "].includes(cell.event.key) && choose(cell));
    api.setGridOption("getRowClass", ({ data }) => [isChosen(data) ? "chosen" : "", lit.values.has(data[lit.column]) ? "lit" : ""]);
  }

  const isChosen = (row) => opensSomething(row) && view.matches(changesOf(row));

  /* Rows never move from under the pointer that has just clicked one. */
  function reveal(test, position) {
    let first;
    api.forEachNodeAfterFilterAndSort((node) => (first ??= test(node.data) ? node : undefined));
    if (first && clickedFor !== view.values) api.ensureNodeVisible(first, position);
    return first;
  }

  const isFilterOpen = () => Boolean(host.querySelector(".ag-filter"));
  const latestColumns = () => ({ columnDefs: JSON.parse(columnsShown).map(definition) });

  function showRows({ columns, values }) {
    const names = Object.keys(values);
    const rowData = (values[names[0]] ?? []).map((_, row) => Object.fromEntries(names.map((name) => [name, values[name][row]])));
    const isNew = columnsShown !== (columnsShown = JSON.stringify(columns));
    // New columns, as when a slow layer arrives, would close a filter under the user's hands. They wait for it.
    const mustWait = isNew && isFilterOpen();
    api.updateGridOptions({ rowData, ...(isNew && !mustWait && latestColumns()) });
    if (mustWait) isinglass.whenReady(() => !isFilterOpen()).then(() => later(() => api.updateGridOptions(latestColumns())));
    if (!reveal(isChosen) && rowData.length) api.ensureIndexVisible(0);
  }

  function showLit(content) {
    lit = { column: content?.column, values: new Set(content?.values) };
    api.redrawRows();
    reveal((row) => lit.values.has(row[lit.column]), "top");
  }

  // The grid draws in the frames that follow.
  const nextFrame = () => new Promise((resolve) => (document.hidden ? resolve() : requestAnimationFrame(() => setTimeout(resolve))));
  const later = (act) => built && page.track(built.then(() => api && act()).then(nextFrame));

  /* A filter belongs to one table: that of this study, pair or patient. The module's size may change under it. */
  function dropOldFilters() {
    const panel = Object.values(isinglass.settings.panels).find(({ outputs }) => outputs.includes(host.id));
    if (subject === (subject = JSON.stringify(panel.subject.map(view.get)))) return;
    host.dispatchEvent(new Event("newSubject"));
    later(() => api.isColumnFilterPresent() && api.setFilterModel(null));
  }

  return {
    feed(content, part) {
      built ??= build();
      later(() => (part === "lit" ? showLit : showRows)(content));
    },
    filter(text) {
      quickFilterText = text;
      later(() => api.setGridOption("quickFilterText", text));
    },
    remove() {
      root?.unmount();
      root = api = undefined;
    },
    sync() {
      dropOldFilters();
      if (selected === (selected = JSON.stringify(Object.keys(click).map(view.get)))) return;
      later(() => {
        const focus = host.contains(document.activeElement) && api.getFocusedCell();
        api.redrawRows();
        if (focus) api.setFocusedCell(focus.rowIndex, focus.column);
        reveal(isChosen);
      });
    },
  };
};

isinglass.widgets.GridFilter = (host, { grid, label }) => {
  const input = isinglass.element("input", { type: "search", placeholder: label, ariaLabel: label });
  input.oninput = () => isinglass.page.widget(grid).filter(input.value);
  document.getElementById(grid).addEventListener("newSubject", () => {
    if (!input.value) return;
    input.value = "";
    input.oninput();
  });
  host.replaceChildren(input);
};
