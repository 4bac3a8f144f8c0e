/* The Module tab's picture: its clicks, and what the server adds to it after a release. */
window.isinglass ??= {};

isinglass.moduleTab = (() => {
  const extras = {}; // the latest data of each store, with the view that it was made for
  let curveView;
  let genes = [];

  const current = (id) => (extras[id] && isinglass.view.matches(extras[id].view) ? extras[id] : {});
  const select = (gene, scope) => isinglass.view.update({ gene, scope, pathway: "" });

  async function showCurve(data) {
    await isinglass.whenReady(() => document.getElementById("module-network")?._cyreg?.cy);
    isinglass.modulePicture ??= new isinglass.Islands("module-network", {
      onNode: (gene) => select(gene, "gene"),
      onIsland: ({ number, first }) => {
        const { scene, captions } = isinglass.modulePicture;
        if (number === isinglass.Backdrop.LOOSE) select("", "module");
        else select(captions[number]?.lead || scene.nodes.id[first], "submodule");
      },
      onBackground: () => select("", "module"),
    });
    curveView = data.view;
    isinglass.slider.load(data);
    genes = data.genes;
    const search = document.getElementById("gene-search");
    search.onkeydown = ({ key }) => {
      const isOnOption = search.hasAttribute("aria-activedescendant");
      if (key === "Enter" && search.value.trim() && !isOnOption) find(search.value.trim());
    };
    requestAnimationFrame(() => setTimeout(afterFirstFrame));
    Object.keys(decorations).forEach(decorate);
  }

  function afterFirstFrame() {
    isinglass.setProps("gene-search", { data: genes });
    ["curve-plot-mount", "dot-plot-mount"].forEach((id) => isinglass.setProps(id, { value: "open" }));
  }

  /* Text that is no gene's name goes to the server, which knows aliases and other identifiers. */
  function find(text) {
    select(genes.includes(text) ? text : (genes.find((gene) => gene.toUpperCase() === text.toUpperCase()) ?? text), "gene");
    document.getElementById("gene-search").blur();
  }

  const decorations = {
    "module-captions": (picture, { captions }) => captions && picture.setCaptions(captions),
    "lit-genes": (picture, { lit, chosen }) => {
      const { gene, scope, pathway } = isinglass.view.values;
      const waiting = lit === undefined && (pathway || scope === "submodule");
      picture.emphasize({ lit: waiting ? picture.emphasis.lit : lit, chosen: scope === "gene" ? (chosen ?? gene) : "" });
    },
    stabilities: (picture, { stability }) => {
      const on = isinglass.view.values.stability;
      if (on && !stability) return;
      picture.cy.batch(() => {
        if (on) picture.nodes.forEach((node, place) => node.data("stability", stability[place]));
        picture.mark("rated", () => on);
      });
    },
    "marked-genes": (picture, marked) => {
      const on = isinglass.view.values.marks;
      if (on && !marked.known) return;
      picture.cy.batch(() => {
        for (const kind of ["known", "prioritized"]) {
          const names = new Set(on ? marked[kind] : []);
          picture.mark(kind, (place) => names.has(picture.scene.nodes.id[place]));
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

  return { showCurve, receive, select, find, viewChanged };
})();
