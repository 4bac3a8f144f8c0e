/* Buttons that act in the browser: changing the view, saving pictures, exports and uploads. */
window.isinglass ??= {};

isinglass.whenReady = async (find) => {
  for (;;) {
    const found = find();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
};

isinglass.actions = (() => {
  const OFFLINE = "Isinglass does not answer. Check that it is still running.";
  const LOAD_OPTIONS = ["kind", "sheet", "gene-column", "p-column", "scale", "partner"];
  const notify = (text) => isinglass.setProps("notice", { children: text });
  const picture = (id) => (id === "module-network" ? isinglass.modulePicture : isinglass.subtypePicture);

  function save(href, name) {
    Object.assign(document.createElement("a"), { href, download: name }).click();
  }

  function saveBlob(blob, name) {
    const href = URL.createObjectURL(blob);
    save(href, name);
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  async function download(name, convert = saveBlob) {
    notify("Preparing the file…");
    try {
      const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(isinglass.view.values) };
      const response = await fetch(`/export/${name}`, request);
      if (!response.ok) return notify(response.status === 422 ? await response.text() : "The export failed. The server's log says why.");
      await convert(await response.blob(), response.headers.get("Content-Disposition").split("filename=")[1]);
      notify(null);
    } catch {
      notify(OFFLINE);
    }
  }

  async function saveAsPng(svg, name) {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(svg.slice(0, svg.size, "image/svg+xml")) });
    await image.decode();
    const canvas = new OffscreenCanvas(4 * image.width, 4 * image.height);
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    URL.revokeObjectURL(image.src);
    saveBlob(await canvas.convertToBlob(), name.replace(/svg$/, "png"));
  }

  async function savePlot(name, button) {
    const plot = button.closest(".plot").querySelector(".js-plotly-plot");
    const [stem, format] = name.split(".");
    const field = isinglass.slider.field();
    const cursor = stem === "curve" ? { shapes: [{ type: "line", x0: field, x1: field, y0: 0, y1: 1, yref: "paper" }] } : {};
    const size = { width: Math.max(plot.clientWidth, 480), height: Math.max(plot.clientHeight, 300), scale: format === "png" ? 3 : 1 };
    save(await Plotly.toImage({ data: plot.data, layout: { ...plot.layout, ...cursor } }, { format, ...size }), name);
  }

  function send(file) {
    return new Promise((resolve, reject) => {
      const request = new XMLHttpRequest();
      request.open("POST", `/upload?name=${encodeURIComponent(file.name)}`);
      request.upload.onprogress = ({ loaded, total }) => showUpload(`Sending ${file.name}: ${Math.round((100 * loaded) / total)}%`);
      request.onload = () => (request.status === 200 ? resolve(JSON.parse(request.response).token) : reject(`${file.name} was refused.`));
      request.onerror = () => reject(OFFLINE);
      request.send(file);
    });
  }

  const showUpload = (text) => isinglass.setProps("upload-status", { children: text });

  async function upload(files) {
    if (!files.length) return;
    const limit = isinglass.view.settings.uploadLimit;
    const tooLarge = files.find((file) => file.size >= limit);
    isinglass.setProps("uploaded", { data: null });
    if (tooLarge) return showUpload(`${tooLarge.name} is larger than the limit of ${limit / 2 ** 20} MB. Gzip it, or keep fewer rows.`);
    if (files.length > 4) return showUpload("Load one file at a time. Only STRING's two files, or HPO's three, go together.");
    LOAD_OPTIONS.forEach((option) => isinglass.setProps(`load-${option}`, { value: null }));
    ["min-score", "organism"].forEach((option) => isinglass.setProps(`load-${option}`, { value: "" }));
    try {
      const tokens = [];
      for (const file of files) tokens.push(await send(file));
      showUpload(null);
      isinglass.setProps("uploaded", { data: tokens });
    } catch (problem) {
      showUpload(String(problem));
    }
  }

  const fileInput = Object.assign(document.createElement("input"), { id: "file-input", type: "file", multiple: true, hidden: true });
  fileInput.onchange = () => upload([...fileInput.files]).then(() => (fileInput.value = ""));
  document.body.append(fileInput);

  // A file dropped anywhere is loaded; the browser would otherwise leave the page to show it.
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    isinglass.setProps("load-dialog", { opened: true });
    upload([...event.dataTransfer.files]);
  });

  // Dash's sliders take a typed value only when their box loses the focus.
  addEventListener("keydown", ({ key, target }) => {
    if (key !== "Enter" || !target.matches?.(".slider input")) return;
    target.blur();
    target.focus();
  });

  addEventListener("click", ({ target }) => {
    const button = target.closest?.("button[data-view], button[data-action]");
    if (button?.dataset.view) isinglass.view.update(JSON.parse(button.dataset.view));
    else if (button) isinglass.actions[button.dataset.action](button.dataset.argument, button);
  });

  return {
    download: (name) => download(name),
    savePlot,
    chooseFiles: () => fileInput.click(),
    fit: (id) => picture(id)?.fit(),
    zoomIn: (id) => picture(id)?.zoomIn(),
    savePicture: (name) => download(name, saveAsPng),
  };
})();
