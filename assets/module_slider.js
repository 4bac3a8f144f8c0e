/* The drag. While a handle moves, the picture, the cursor, the counts and the other slider follow here, with no
   request to the server. The view changes only on release. */
window.isinglass ??= {};

isinglass.slider = (() => {
  const IDS = { field: "field-slider", size: "size-slider" };
  const FOLLOW_MS = 120;
  const pushed = {}; // what each slider was last set to from here, to tell its echo from the user's move
  const bounds = {};
  let curve;
  let position;
  let following;

  /* The last step whose value is at most the limit. */
  function stepAt(values, limit) {
    let [low, high] = [0, values.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (values[middle] <= limit) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  function positionAt(name, value) {
    const step = stepAt(curve.steps[name], value);
    return { step, field: curve.steps.field[step], size: curve.steps.size[step], [name]: value };
  }

  function positionOfView() {
    const { size, field } = isinglass.view.values;
    const atField = field === null ? null : positionAt("field", field);
    if (atField && (size === null || size === atField.size)) return atField;
    return size === null ? positionAt("size", curve.steps.size[stepAt(curve.steps.size, curve.defaultSize)]) : positionAt("size", size);
  }

  const range = () => curve.ranges[isinglass.view.values.whole ? "whole" : "useful"];

  function show(next, dragged) {
    position = next;
    isinglass.modulePicture.showFirst(curve.steps.size[next.step]);
    showCounts(next.step);
    moveCursor();
    // Dash takes about a frame to move a slider, so during a drag the other one follows a few times a second.
    if (dragged) following ??= setTimeout(moveSliders, FOLLOW_MS, dragged);
    else moveSliders();
  }

  function moveSliders(dragged) {
    clearTimeout(following);
    following = undefined;
    const next = position;
    for (const name of ["field", "size"].filter((name) => name !== dragged)) {
      // Rounding H up keeps the gene that has just entered in the module.
      const value = name === "field" ? Math.ceil(next.field * 1000 - 1e-6) / 1000 : Math.min(next.size, curve.steps.size.at(-1));
      const [min, max] = [Math.min(range()[name][0], value), Math.max(range()[name][1], value)];
      if (pushed[name] === value && String(bounds[name]) === String([min, max])) continue;
      pushed[name] = value;
      bounds[name] = [min, max];
      isinglass.setProps(IDS[name], { min, max, value });
    }
  }

  function showCounts(step) {
    const count = (name, one, many = `${one}s`) => {
      const number = curve.steps[name][step];
      return `${number.toLocaleString("en")} ${number === 1 ? one : many}`;
    };
    document.getElementById("module-counts").textContent =
      `${count("size", "gene")} · ${count("edges", "edge")} · ${count("significant", "significant", "significant")}\n` +
      `${count("submodules", "submodule")} · ${count("lone", "lone gene")}`;
  }

  function moveCursor() {
    const axes = document.querySelector("#curve-plot .js-plotly-plot")?._fullLayout;
    if (!position || !axes?.xaxis) return;
    const { xaxis, yaxis } = axes;
    const left = xaxis._offset + Math.min(Math.max(xaxis.l2p(position.field), 0), xaxis._length);
    const style = { left: `${left}px`, top: `${yaxis._offset}px`, height: `${yaxis._length}px` };
    Object.assign(document.getElementById("curve-cursor").style, style);
  }

  async function drawCurve() {
    const { layout } = curve.figure;
    const inRange = (axis, name) => ({ ...layout[axis], range: [...range()[name]] });
    const figure = { ...curve.figure, layout: { ...layout, xaxis: inRange("xaxis", "field"), yaxis: inRange("yaxis", "magnetization") } };
    isinglass.setProps("curve-plot", { figure });
    const plot = await isinglass.whenReady(() => {
      const element = document.querySelector("#curve-plot .js-plotly-plot");
      return element?.on && element;
    });
    plot.removeListener("plotly_afterplot", moveCursor);
    plot.on("plotly_afterplot", moveCursor);
    moveCursor();
  }

  /* A callback on drag_value would cost Dash more time than the drawing does, so the handles are watched directly. */
  async function watchHandle(name) {
    const handle = await isinglass.whenReady(() => document.querySelector(`#${IDS[name]} [role=slider]`));
    new MutationObserver(() => {
      const value = Number(handle.getAttribute("aria-valuenow"));
      if (value === pushed[name] || document.activeElement !== handle) return;
      pushed[name] = undefined;
      show(positionAt(name, value), name);
    }).observe(handle, { attributeFilter: ["aria-valuenow"] });

    // Dash would clamp a typed value to the slider's range. Here the range grows to hold it.
    const box = document.querySelector(`#${IDS[name]} input[type=number]`);
    box.addEventListener("focusout", (event) => event.stopPropagation());
    box.addEventListener("change", () => {
      pushed[name] = undefined;
      if (Number.isNaN(box.valueAsNumber)) return moveSliders();
      commit(name, name === "size" ? Math.max(0, Math.floor(box.valueAsNumber)) : box.valueAsNumber);
    });
  }

  function released(id, value) {
    const name = id === IDS.field ? "field" : "size";
    if (!curve || typeof value !== "number" || value === pushed[name]) return;
    pushed[name] = value;
    commit(name, value);
  }

  function commit(name, value) {
    show(positionAt(name, value));
    isinglass.view.update({ size: position.size, field: name === "field" ? value : null });
  }

  function goToField(field) {
    if (curve) isinglass.view.update({ size: positionAt("field", field).size, field });
  }

  function load(data) {
    if (!curve) Object.keys(IDS).forEach(watchHandle);
    curve = data;
    const start = positionOfView();
    isinglass.modulePicture.load(data.scene, curve.steps.size[start.step]);
    show(start);
    drawCurve();
  }

  function viewChanged(changed) {
    if (!curve || !isinglass.view.matches(curve.view)) return;
    if (changed.has("whole")) drawCurve();
    if (["size", "field", "whole"].some((name) => changed.has(name))) show(positionOfView());
  }

  return { load, released, goToField, viewChanged, field: () => position?.field };
})();
