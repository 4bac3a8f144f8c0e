/* The functions that callbacks/ registers to run in the browser. */
window.dash_clientside ??= {};

dash_clientside.isinglass = (() => {
  const trigger = () => dash_clientside.callback_context.triggered[0].prop_id.split(".");
  const update = (changes) => isinglass.view.update(changes);

  /* A click on a plot. Its data is cleared, so that the same point can be clicked again. */
  const clicked = (act) => (click) => {
    if (!click) return;
    isinglass.setProps(trigger()[0], { clickData: null });
    act(click.points[0]);
  };

  /* A row that the user selected, as opposed to one that was selected to follow the view. */
  const rowSelected = (key, act) => (rows) => {
    if (rows?.length && !isinglass.grids.isSelected(trigger()[0], rows[0][key])) act(rows[0][key]);
  };

  /* A search box: it acts on a choice, and empties for the next. */
  const found = (act) => (value) => {
    if (!value) return;
    isinglass.setProps(trigger()[0], { value: null, searchValue: "" });
    act(value);
  };

  function labelSliders() {
    if (!document.querySelector(`.screen[data-tab="${isinglass.view.values.tab}"]`)) return false;
    for (const group of document.querySelectorAll(".slider")) {
      const controls = group.querySelectorAll("input, [role=slider]");
      if (!controls.length) return false;
      controls.forEach((control) => control.setAttribute("aria-label", group.getAttribute("aria-label")));
    }
    return true;
  }

  const handlers = {
    controlChanged: (value) => isinglass.view.controlChanged(trigger()[0], value),
    changeView: update,
    fillGrid: (columns) => isinglass.grids.fill(trigger()[0].replace(/-rows$/, ""), columns),

    showCurve: (data) => isinglass.moduleTab.showCurve(data),
    decorateModule: (data) => isinglass.moduleTab.receive(trigger()[0], data),
    sliderReleased: (value) => isinglass.slider.released(trigger()[0], value),
    curveClicked: clicked(({ x }) => isinglass.slider.goToField(x)),
    geneFound: found((gene) => isinglass.moduleTab.find(gene)),
    geneRowSelected: rowSelected("gene", (gene) => isinglass.moduleTab.select(gene, "gene")),
    termRowSelected: rowSelected("set", (pathway) => update({ pathway })),
    dotClicked: clicked(({ customdata }) => customdata && update({ pathway: customdata })),

    phenotypeFound: found((phenotype) => update({ phenotype })),
    termsGiven: () => {
      // Dash's copy of the text lags behind an Enter that follows a paste at once.
      const text = document.getElementById("hpo-terms").value.trim();
      if (text) update({ phenotype: `terms: ${text}` });
    },
    showRanking: (ready) => isinglass.phenotypeTab.showRanking(ready),
    showSubtypes: (data) => isinglass.phenotypeTab.showSubtypes(data),
    rankThresholdMoved: (value) => isinglass.phenotypeTab.thresholdMoved(value),
    hittingTimeClicked: clicked(({ x }) => update({ rank_threshold: x })),
    filterRanking: (text) => isinglass.grids.filter("ranking-table", text),
    candidateRowSelected: rowSelected("gene", (gene) => isinglass.phenotypeTab.selectGene(gene)),
    heatmapClicked: clicked((point) => isinglass.phenotypeTab.heatmapClicked(point)),
    lightCandidates: ({ lit }) => isinglass.phenotypeTab.light(lit),

    sizeClicked: clicked(({ x }) => update({ size: x, field: null })),
  };

  /* Returns this page's id, by which the server knows whose background work to stop. */
  function start(settings) {
    isinglass.view.onChange(isinglass.moduleTab.viewChanged);
    isinglass.view.onChange(isinglass.phenotypeTab.viewChanged);
    setTimeout(() => isinglass.view.start(settings));
    isinglass.view.onChange((changed) => changed.has("tab") && isinglass.whenReady(labelSliders));
    return crypto.getRandomValues(new Uint32Array(4)).join("-");
  }

  // These callbacks have no outputs, so they must return nothing.
  const silent = Object.entries(handlers).map(([name, handler]) => [name, (...values) => void handler(...values)]);
  return { start, ...Object.fromEntries(silent) };
})();
