/* The Module tab's picture: its clicks, and what the server adds to it after a release. */
window.isinglass ??= {};

isinglass.moduleTab = (() => {
  const extras = {}; // the latest data of each store, with the view that it was made for
  let curveView;

  const current = (id) => (extras[id] && isinglass.view.matches(extras[id].view) ? extras[id] : {});
  const select = (gene, scope) => isinglass.view.update({ gene, scope, pathway: "" });

  async function showCurve(data) {
    await isinglass.whenReady(() => document.getElementById("module-network")?._cyreg?.cy);
    isinglass.modulePicture ??= new isinglass.Islands("module-network", {
      onNode: (gene) => select(gene, "gene"),
      onIsland: (island) => {
        const { scene, captions } = isinglass.modulePicture;
        if (island < 0) return select("", "module");
        select(captions[island]?.lead || scene.nodes.id[scene.nodes.island.indexOf(island)], "submodule");
      },
      onBackground: () => select("", "module"),
    });
    curveView = data.view;
    isinglass.slider.load(data);
    isinglass.setProps("gene-search", { data: data.genes });
    Object.keys(decorations).forEach(decorate);
  }

  const decorations = {
    "module-captions": (picture, { captions }) => captions && picture.setCaptions(captions),
    "lit-genes": (picture, { lit }) => {
      const { gene, scope, pathway } = isinglass.view.values;
      const waiting = lit === undefined && (pathway || scope === "submodule");
      picture.emphasize({ lit: waiting ? picture.emphasis.lit : lit, chosen: scope === "gene" ? gene : "" });
    },
    stabilities: (picture, { stability }) => {
      const on = isinglass.view.values.stability;
      if (on && !stability) return;
      picture.cy.batch(() => picture.nodes.forEach((node, i) => (on ? node.data("stability", stability[i]) : node).toggleClass("rated", on)));
    },
    "marked-genes": (picture, marked) => {
      const on = isinglass.view.values.marks;
      if (on && !marked.known) return;
      picture.cy.batch(() => {
        for (const kind of ["known", "prioritized"]) {
          const genes = new Set(on ? marked[kind] : []);
          picture.nodes.forEach((node) => node.toggleClass(kind, genes.has(node.data("name"))));
        }
      });
    },
  };

  function decorate(id) {
    if (curveView && isinglass.view.matches(curveView)) decorations[id](isinglass.modulePicture, current(id));
  }

  function receive(id, data) {
    extras[id] = data;
    decorate(id);
  }

  function viewChanged(changed) {
    const { gene, pathway } = isinglass.view.values;
    isinglass.slider.viewChanged(changed);
    if (["gene", "scope", "pathway"].some((name) => changed.has(name))) decorate("lit-genes");
    if (changed.has("stability")) decorate("stabilities");
    if (changed.has("marks")) decorate("marked-genes");
    if (changed.has("gene")) isinglass.grids.select("gene-table", gene);
    if (changed.has("pathway")) isinglass.grids.select("enrichment-table", pathway);
  }

  return { showCurve, receive, select, viewChanged };
})();
