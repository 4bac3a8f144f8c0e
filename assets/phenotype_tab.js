/* The Phenotype tab: one selection, shown in the ranking, the heatmap and the network. */
window.isinglass ??= {};

isinglass.phenotypeTab = (() => {
  let picture; // the subtypes' scene and heatmap
  let lit = null;
  let threshold;

  const selectGene = (candidate) => isinglass.view.update({ candidate, subtype: 0 });
  const selectSubtype = (subtype) => isinglass.view.update({ subtype, candidate: "" });

  function showRanking(ready) {
    threshold = Math.round(ready.threshold * 1e4) / 1e4;
    const min = Math.min(Math.floor(ready.lowest * 100) / 100, threshold, 0.99);
    isinglass.setProps("rank-threshold", { min, value: threshold });
    document.body.dataset.ranked = true;
  }

  function thresholdMoved(value) {
    if (threshold !== undefined && typeof value === "number" && value !== threshold) {
      isinglass.view.update({ rank_threshold: (threshold = value) });
    }
  }

  async function showSubtypes(data) {
    picture = data;
    document.body.dataset.subtypes = Boolean(data.scene);
    if (!data.scene) return;
    await isinglass.whenReady(() => document.getElementById("subtype-network")?._cyreg?.cy);
    isinglass.subtypePicture ??= new isinglass.Islands("subtype-network", {
      onNode: selectGene,
      onIsland: ({ number }) => selectSubtype(number),
      onBackground: () => selectGene(""),
    });
    isinglass.subtypePicture.load(data.scene, Infinity);
    isinglass.subtypePicture.setCaptions(data.captions);
    showSelection();
  }

  function showSelection() {
    if (!picture?.scene || !isinglass.subtypePicture) return;
    const { candidate, subtype } = isinglass.view.values;
    const { id, island } = picture.scene.nodes;
    const references = id.filter((_, place) => island[place] === subtype);
    isinglass.subtypePicture.emphasize({ lit: lit && [...lit, ...references], chosen: candidate });
    const { layout } = picture.heatmap;
    const { genes, subtypes } = layout.meta;
    const [first, last] = candidate
      ? [genes.indexOf(candidate), genes.indexOf(candidate)]
      : [subtypes.indexOf(subtype), subtypes.lastIndexOf(subtype)];
    const box = { type: "rect", xref: "paper", x0: 0.11, x1: 1, y0: first - 0.5, y1: last + 0.5, line: { color: "#d1382e", width: 2 } };
    const figure = { ...picture.heatmap, layout: { ...layout, shapes: first < 0 ? [] : [box] } };
    isinglass.setProps("heatmap", { figure, style: { height: layout.height } });
  }

  function heatmapClicked({ curveNumber, y }) {
    const { genes, subtypes } = picture.heatmap.layout.meta;
    if (curveNumber === 0) selectGene(genes[y]);
    else if (curveNumber === 1) selectSubtype(subtypes[y]);
  }

  function light(genes) {
    lit = genes;
    isinglass.grids.highlight("ranking-table", genes);
    showSelection();
  }

  function viewChanged(changed) {
    const { candidate, phenotype } = isinglass.view.values;
    if (changed.has("candidate")) isinglass.grids.select("ranking-table", candidate);
    if (changed.has("phenotype")) {
      // Another disease's results must not stand under the new one's name.
      Object.assign(document.body.dataset, { ranked: false, subtypes: false });
      for (const id of ["phenotype-title", "reference-note", "subtype-chips", "neighbor-table", "candidate-card", "candidate-note"]) {
        isinglass.setProps(id, { children: null });
      }
      isinglass.setProps("hpo-terms", { value: /^terms: (.*)/s.exec(phenotype)?.[1] ?? "" });
    }
  }

  return { showRanking, thresholdMoved, showSubtypes, heatmapClicked, light, selectGene, viewChanged };
})();
