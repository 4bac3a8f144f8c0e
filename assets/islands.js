/* A Cytoscape picture of islands. Nodes come in order of importance and never move: showing the first n only toggles
   those that cross n. Text keeps its size on the screen, so zooming in makes room for more labels. */
window.isinglass ??= {};

isinglass.Islands = class {
  static FONT = 10;
  static LOOSE = -1;

  constructor(id, { onNode, onIsland, onBackground }) {
    this.container = document.getElementById(id);
    const cy = (this.cy = this.container._cyreg.cy);
    // dash-cytoscape would copy every element and every hover into Dash's state, which is too slow for a drag.
    cy.off("add remove dragfree tap select unselect viewport resize mouseover mouseout");
    cy.on("tap", ({ target }) => {
      if (target === cy) onBackground();
      else if (target.hasClass("gene")) onNode(target.data("name"));
      else onIsland(target.data("island"));
    });
    cy.on("mouseover", "node", ({ target }) => this.hover(target.data("hint") ?? "", "pointer"));
    cy.on("mouseout", "node", () => this.hover("", ""));
    cy.on("zoom", () => {
      clearTimeout(this.zoomTimer);
      this.zoomTimer = setTimeout(() => this.writeText(), 80);
    });
    cy.on("scrollzoom pinchzoom dragpan", () => (this.moved = true));
    new ResizeObserver(() => {
      cy.resize();
      if (!this.moved) this.fit();
    }).observe(this.container);
    Object.assign(this, { nodes: [], edges: [], islands: [], shown: 0, shownEdges: 0, captions: {}, emphasis: {} });
  }

  hover(title, cursor) {
    this.container.title = title;
    this.container.style.cursor = cursor;
  }

  load(scene, shown) {
    const { cy } = this;
    const { id, label, hint, color, shape, size, x, y, island } = scene.nodes;
    this.scene = scene;
    this.placeOf = new Map(id.map((name, place) => [name, place]));
    Object.assign(this, { shown: 0, shownEdges: 0, captions: {}, emphasis: {} });
    cy.batch(() => {
      cy.elements().remove();
      const add = (classes, data, position) => cy.add({ classes: `${classes} off`, data, position, pannable: true });
      this.islands = scene.islands.map(({ number, width, height, ...rest }) => {
        const data = { island: number, width, height, shape: number === isinglass.Islands.LOOSE ? "round-rectangle" : "ellipse" };
        const parts = ["island", "caption title", "caption"].map((kind) => add(kind, { ...data, text: "" }, { x: rest.x, y: rest.y }));
        return { number, width, height, ...rest, first: island.indexOf(number), parts };
      });
      // Ids are places, not names: a user's gene name is only ever text.
      const genes = id.map((name, i) => ({
        classes: "gene off",
        pannable: true,
        data: { id: `n${i}`, name, label: label[i], hint: hint[i], color: color[i], shape: shape[i], size: size[i] },
        position: { x: x[i], y: y[i] },
      }));
      const links = scene.edges.map(([a, b]) => ({
        classes: island[a] === island[b] ? "inside off" : "between off",
        data: { id: `e${a}-${b}`, source: `n${a}`, target: `n${b}` },
      }));
      this.nodes = cy.add(genes).toArray();
      this.edges = cy.add(links).toArray();
    });
    this.showFirst(shown);
    this.fit();
  }

  showFirst(wanted) {
    const count = Math.min(wanted, this.nodes.length);
    if (count === this.shown) return;
    const ends = this.scene.edges;
    let edgeCount = this.shownEdges;
    while (edgeCount < ends.length && ends[edgeCount][1] < count) edgeCount++;
    while (edgeCount > 0 && ends[edgeCount - 1][1] >= count) edgeCount--;
    const between = (items, a, b) => items.slice(Math.min(a, b), Math.max(a, b));
    const crossing = [
      ...between(this.nodes, count, this.shown),
      ...between(this.edges, edgeCount, this.shownEdges),
      ...this.islands.filter(({ first }) => first < count !== first < this.shown).flatMap(({ parts }) => parts),
    ];
    this.cy.batch(() => this.cy.collection(crossing).toggleClass("off", count < this.shown));
    this.shown = count;
    this.shownEdges = edgeCount;
  }

  fit() {
    if (!this.islands.length || !this.cy.width()) return;
    const { cy, islands } = this;
    const { pixel } = this.scene;
    const reach = (island) => Math.max(island.width, (island.captioned ? 128 : 44) * pixel) / 2;
    const left = Math.min(...islands.map((island) => island.x - reach(island)));
    const right = Math.max(...islands.map((island) => island.x + reach(island)));
    const top = Math.min(...islands.map((island) => island.y - island.height / 2 - (island.captioned ? 41 : 10) * pixel));
    const bottom = Math.max(...islands.map((island) => island.y + island.height / 2));
    const zoom = Math.min((cy.width() - 8) / (right - left), (cy.height() - 8) / (bottom - top), 1.6);
    cy.viewport({ zoom, pan: { x: (cy.width() - zoom * (left + right)) / 2, y: (cy.height() - zoom * (top + bottom)) / 2 } });
    this.moved = false;
    this.writeText();
  }

  zoomIn() {
    const { cy } = this;
    const chosen = this.nodes[this.placeOf.get(this.emphasis.chosen)];
    const renderedPosition = chosen?.renderedPosition() ?? { x: cy.width() / 2, y: cy.height() / 2 };
    cy.zoom({ level: cy.zoom() * 1.6, renderedPosition });
    this.moved = true;
  }

  setCaptions(captions) {
    this.captions = captions;
    this.writeText();
  }

  /* Light a set of nodes and dim the rest, or mark one node with its edges. */
  emphasize({ lit = null, chosen = "" }) {
    if (!this.nodes.length || (lit === this.emphasis.lit && chosen === this.emphasis.chosen)) return;
    const { cy } = this;
    const litChanged = lit !== (this.emphasis.lit ?? null);
    const node = this.nodes[this.placeOf.get(chosen)];
    this.emphasis = { lit, chosen };
    this.litPlaces = lit && new Set(lit.map((name) => this.placeOf.get(name)));
    cy.batch(() => {
      this.marked?.removeClass("chosen near");
      this.marked = node?.addClass("chosen").union(node.connectedEdges().addClass("near"));
      if (!litChanged) return;
      const dimmed = (place) => Boolean(lit) && !this.litPlaces.has(place);
      this.nodes.forEach((gene, place) => gene.toggleClass("dim", dimmed(place)));
      this.edges.forEach((edge, i) => edge.hasClass("inside") && edge.toggleClass("dim", this.scene.edges[i].some(dimmed)));
    });
    if (node && !node.hasClass("off")) this.bringIntoView(node);
    this.writeText();
  }

  bringIntoView(node) {
    const { x, y } = node.renderedPosition();
    if (x < 0 || y < 0 || x > this.cy.width() || y > this.cy.height()) this.cy.center(node);
  }

  writeText() {
    if (!this.nodes.length) return;
    const zoom = this.cy.zoom();
    const font = isinglass.Islands.FONT / zoom;
    // Captions have their room at the fitted size, so they shrink when the picture is smaller than that.
    const captionFont = Math.min(1.15 * font, 9.8 * this.scene.pixel);
    const sized = (size) => ({ "font-size": size, "text-outline-width": size / 6 });
    this.cy.batch(() => {
      const taken = this.islands.filter(({ captioned }) => captioned).map((island) => this.writeCaption(island, captionFont, sized));
      const named = this.chooseLabels(font, taken);
      this.nodes.forEach((node, place) => {
        node.toggleClass("named", named.has(place));
        if (named.has(place) && node.scratch("font") !== font) node.scratch("font", font).style(sized(font));
      });
    });
  }

  writeCaption(island, font, sized) {
    const { title = "", subtitle = "" } = this.captions[island.number] ?? {};
    const room = Math.max(island.width, 128 * this.scene.pixel) / font;
    const lines = isinglass.Islands.wrap(subtitle, Math.floor(room / 0.5));
    const heading = isinglass.Islands.shortenTitle(title, Math.floor(room / 0.62));
    const base = island.y - island.height / 2 - 0.2 * font;
    const key = [heading, lines, font].join();
    if (key !== island.written) {
      const [, first, second] = island.parts;
      const hint = `${title}${subtitle && `: ${subtitle}`}`;
      first.data({ text: heading, hint }).position("y", base - 1.08 * font * lines.length).style(sized(font));
      second.data({ text: lines.join("\n"), hint }).position("y", base).style(sized(font));
      island.written = key;
    }
    const height = 1.1 * font * (lines.length + 1);
    return { x: island.x, y: base - height / 2, halfWidth: (room * font) / 2 - font, halfHeight: height / 2 - 0.4 * font };
  }

  /* Label nodes in order of importance wherever there is room. A label never depends on a later node, so none
     flickers during a drag. */
  chooseLabels(font, taken) {
    const { x, y, size, label } = this.scene.nodes;
    const chosen = this.placeOf.get(this.emphasis.chosen);
    const places = [...x.keys()].filter((place) => !this.litPlaces || this.litPlaces.has(place));
    const crowded = font > 9 && !this.litPlaces;
    const named = new Set();
    for (const place of chosen === undefined ? places : [chosen, ...places]) {
      const box = {
        x: x[place],
        y: y[place] - size[place] / 2 - font / 2,
        halfWidth: font * (0.34 * label[place].length + (crowded ? 0.45 : 0.1)),
        halfHeight: font * (crowded ? 1.0 : 0.55),
      };
      const hits = (other) =>
        Math.abs(box.x - other.x) < box.halfWidth + other.halfWidth && Math.abs(box.y - other.y) < box.halfHeight + other.halfHeight;
      if (place !== chosen && taken.some(hits)) continue;
      taken.push(box);
      named.add(place);
    }
    return named;
  }

  static wrap(text, width) {
    const lines = [];
    for (const word of text.split(" ").filter(Boolean)) {
      if (lines.length && lines.at(-1).length + word.length < width) lines[lines.length - 1] += ` ${word}`;
      else lines.push(word);
    }
    const cut = (line, more) => (more || line.length > width ? `${line.slice(0, width - 1)}…` : line);
    return lines.slice(0, 2).map((line, row) => cut(line, row === 1 && lines.length > 2));
  }

  static shortenTitle(title, width) {
    const names = title.split(" · ");
    while (names.length > 1 && names.join(" · ").length > width) names.pop();
    return names.join(" · ").slice(0, width + 4);
  }
};
