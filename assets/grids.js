/* Filling and selecting in the tables, and the functions that their columns and the pickers name. */
window.isinglass ??= {};

isinglass.grids = (() => {
  const filled = new Set();
  const selected = {};
  const highlighted = {};
  const api = (id) => isinglass.whenReady(() => {
    try {
      return dash_ag_grid.getApi(id);
    } catch {
      return null; // not mounted yet
    }
  });

  async function fill(id, columns) {
    const names = Object.keys(columns);
    const rows = columns[names[0]].map((_, row) => Object.fromEntries(names.map((name) => [name, columns[name][row]])));
    const grid = await api(id);
    grid.setGridOption("rowData", rows);
    filled.add(id);
    if (!selected[id] && rows.length) grid.ensureIndexVisible(0);
    select(id, selected[id]);
  }

  async function select(id, key) {
    selected[id] = key;
    if (!filled.has(id)) return;
    const grid = await api(id);
    const row = key && grid.getRowNode(key);
    if (!row) return grid.deselectAll();
    row.setSelected(true, true);
    if (row.displayed) grid.ensureNodeVisible(row);
  }

  async function highlight(id, keys) {
    if (!keys && !highlighted[id]) return;
    highlighted[id] = keys;
    const lit = new Set(keys);
    const grid = await api(id);
    grid.setGridOption("getRowClass", ({ node }) => (lit.has(node.id) ? "lit" : undefined));
    grid.redrawRows();
    const first = keys?.length && grid.getRowNode(keys[0]);
    if (first?.displayed) grid.ensureNodeVisible(first, "top");
  }

  const filter = async (id, text) => (await api(id)).setGridOption("quickFilterText", text);
  return { fill, select, highlight, filter, isSelected: (id, key) => selected[id] === key };
})();

window.dashAgGridFunctions = {
  ...window.dashAgGridFunctions,
  numberText(value, format) {
    if (value === null || value === undefined) return "";
    if (format === "p") return value >= 1e-3 ? String(Number(value.toPrecision(2))) : value.toExponential(1);
    if (format.endsWith("%")) return `${Math.round(100 * value)}%`;
    return format.endsWith("f") ? value.toFixed(Number(format[1])) : value.toLocaleString("en");
  },
  missingLast(a, b, _first, _second, descending) {
    const missing = descending ? -Number.MAX_VALUE : Number.MAX_VALUE;
    return Math.sign((a ?? missing) - (b ?? missing));
  },
};

window.dashMantineFunctions = {
  ...window.dashMantineFunctions,
  unfiltered: ({ options }) => options,
  prefixFirst({ options, search, limit }) {
    const text = search.trim().toUpperCase();
    const found = options.filter(({ label }) => label.toUpperCase().includes(text));
    const order = ({ label }) => (label.toUpperCase() === text ? 0 : label.toUpperCase().startsWith(text) ? 1 : 2);
    return found.sort((a, b) => order(a) - order(b)).slice(0, limit);
  },
};
