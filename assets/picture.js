/* A Cytoscape view of a scene, for the tabs and the report alike. Nodes come as they enter, and showing the first n moves
   none. Text keeps its size on the screen, so zooming in makes room for more names. */
isinglass.Picture = class {
  static REST_MS = 300;
  static GLIDE_MS = 450;
  static NEW_MS = 1500;
  static INK = "#1f2933";
  static DIM = "#e1e6eb";
  static STYLE = [
    { selector: "core", style: { "active-bg-opacity": 0 } },
    {
      selector: "node",
      style: {
        width: "data(size)",
        height: "data(size)",
        shape: "data(shape)",
        "background-color": "data(color)",
        events: "no", // or a press would have every node painted again; `hitAt` finds them
        "border-color": this.INK,
        "border-width": 0.7,
        "border-opacity": 0.6,
      },
    },
    { selector: ".lead", style: { "border-width": 1.4, "border-opacity": 1 } },
    { selector: ".faded", style: { "background-opacity": "data(opacity)" } },
    { selector: ".dim", style: { "background-color": this.DIM, "border-opacity": 0.15 } },
    { selector: ".off", style: { display: "none" } },
  ];

  /* `onClick` gets what was hit: { node: id }, { edge: [id, id] }, { caption }, or {}. */
  constructor(container, onClick) {
    this.container = container;
    const cy = (this.cy = container._cyreg.cy);
    cy.style(isinglass.Picture.STYLE);
    cy.autoungrabify(true).autounselectify(true).boxSelectionEnabled(false).zoomRange(0.05, 6);
    this.panels = new isinglass.Panels(this);
    this.backdrop = new isinglass.Backdrop(this);
    this.labels = new isinglass.Labels(this);
    this.ticker = isinglass.element("div", { className: "newcomers" }, "");
    container.after(this.ticker);
    Object.assign(this, { nodes: [], shown: 0, toggled: 0, emphasis: {}, outlines: [], newcomers: [] });
    // dash-cytoscape would copy every element and every hover into Dash's state, which is too slow for a drag.
    cy.off("add remove dragfree tap select unselect viewport resize mouseover mouseout");
    cy.on("tap", ({ position }) => this.scene && onClick(this.hitAt(position)));
    cy.on("mousemove", ({ position }) => this.scene && this.hover(this.hitAt(position)));
    container.addEventListener("mouseleave", () => this.hover({}));
    cy.on("viewport resize", () => this.refresh());
    cy.on("zoom", () => {
      clearTimeout(this.zoomTimer);
      this.zoomTimer = setTimeout(() => this.writeNames(), 80);
    });
    cy.on("scrollzoom pinchzoom dragpan", () => (this.moved = true));
    new ResizeObserver(() => {
      cy.resize();
      if (!this.moved) this.fit();
    }).observe(container);
  }

  /* A name stands for its node. */
  hitAt(position) {
    const { id, hint } = this.scene.nodes;
    const place = this.placeAt(position) ?? this.labels.placeAt(position);
    if (place !== undefined) return { node: id[place], hint: hint[place] };
    const ends = this.backdrop.edgeAt(position);
    if (ends) return { edge: [id[ends[0]], id[ends[1]]], ends, hint: `${id[ends[0]]} – ${id[ends[1]]}` };
    const caption = this.panels.captionAt(position);
    return caption?.lead || caption?.changes ? { caption, hint: [caption.title, caption.subtitle].filter(Boolean).join(": ") } : {};
  }

  placeAt(position) {
    const { x, y, radius } = this.scene.placement;
    let [found, nearest] = [undefined, 2.5 / this.cy.zoom()];
    for (let place = 0; place < this.shown; place++) {
      const distance = Math.hypot(x[place] - position.x, y[place] - position.y) - radius[place];
      if (distance < nearest) [found, nearest] = [place, distance];
    }
    return found;
  }

  hover({ hint = "", ends }) {
    this.container.title = hint;
    this.container.style.cursor = hint ? "pointer" : "";
    if (ends === this.hoveredEdge) return;
    this.hoveredEdge = ends;
    this.refresh();
  }

  /* Returns a promise of the moment when every node has reached its place. */
  load(scene, shown) {
    const { id, color, square, lead } = scene.nodes;
    const { x, y, radius } = scene.placement;
    const before = this.scene && { ...this.spots, placeOf: this.placeOf, shown: this.shown };
    Object.assign(this, { scene, spots: { x, y }, colors: color, opacities: null, emphasis: {}, outlines: [] });
    Object.assign(this, { litPlaces: null, chosenPlace: undefined, chosenEdge: undefined, hoveredEdge: undefined });
    this.placeOf = new Map(id.map((name, place) => [name, place]));
    this.shown = this.toggled = Math.min(shown, id.length);
    if (!before || id.slice(0, this.shown).some((name, place) => before.placeOf.get(name) !== place)) this.noteNewcomers([]);
    const nodes = id.map((name, i) => ({
      classes: [...(i < shown ? [] : ["off"]), ...(lead[i] ? ["lead"] : [])],
      data: { id: name, color: color[i], shape: square[i] ? "rectangle" : "ellipse", size: 2 * radius[i] },
      position: { x: x[i], y: y[i] },
    }));
    this.cy.batch(() => {
      this.cy.elements().remove();
      this.nodes = this.cy.add(nodes).toArray();
    });
    this.panels.load();
    this.fit();
    return before && !matchMedia("(prefers-reduced-motion)").matches ? this.glideFrom(before) : Promise.resolve();
  }

  async glideFrom(before) {
    const { scene } = this;
    const earlier = scene.nodes.id.map((name) => before.placeOf.get(name));
    const between = (axis, share) =>
      scene.placement[axis].map((end, place) => end + (1 - share) * (earlier[place] < before.shown ? before[axis][earlier[place]] - end : 0));
    const started = performance.now();
    this.gliding = earlier.some((was, place) => was < before.shown && before.x[was] !== scene.placement.x[place]);
    while (this.gliding && this.scene === scene) {
      // A hand on a slider ends it at once.
      const time = this.moving ? 1 : Math.min(1, (performance.now() - started) / isinglass.Picture.GLIDE_MS);
      const share = time * time * (3 - 2 * time);
      this.spots = { x: between("x", share), y: between("y", share) };
      this.gliding = time < 1;
      this.refresh();
      await new Promise(requestAnimationFrame);
    }
  }

  /* Cytoscape paints every node again when one changes. So while a handle moves, the backdrop stands in for it, and it
     catches up as soon as the handle rests. */
  showFirst(wanted, moving = false) {
    const count = Math.min(wanted, this.nodes.length);
    if (count > this.shown) this.noteNewcomers([...Array(count).keys()].slice(this.shown));
    Object.assign(this, { shown: count, moving });
    clearTimeout(this.restTimer);
    if (moving) this.restTimer = setTimeout(() => this.showFirst(this.shown), isinglass.Picture.REST_MS);
    else {
      const crossing = this.nodes.slice(Math.min(count, this.toggled), Math.max(count, this.toggled));
      if (crossing.length) this.cy.collection(crossing).toggleClass("off", count < this.toggled);
      this.toggled = count;
    }
    this.refresh();
  }

  /* Nodes that have just entered have a halo for a moment. */
  noteNewcomers(places) {
    const { NEW_MS } = isinglass.Picture;
    const now = performance.now();
    const recent = places.length ? this.newcomers.filter(({ place, since }) => now - since < NEW_MS && place < places[0]) : [];
    this.newcomers = [...recent, ...places.map((place) => ({ place, since: now }))];
    clearTimeout(this.newTimer);
    if (places.length) this.newTimer = setTimeout(() => this.noteNewcomers([]), NEW_MS);
    this.refresh();
  }

  fit() {
    if (!this.scene || !this.cy.width()) return;
    const { cy } = this;
    const { width, height } = this.scene.placement;
    const most = Math.min(cy.width() / width, cy.height() / height);
    const zoom = most > 1 && most < 1.05 ? 1 : most;
    cy.viewport({ zoom, pan: { x: Math.round((cy.width() - zoom * width) / 2), y: 0 } });
    this.moved = this.aside = false;
    this.writeNames();
  }

  zoomIn() {
    const { cy } = this;
    const renderedPosition = this.nodes[this.chosenPlace]?.renderedPosition() ?? { x: cy.width() / 2, y: cy.height() / 2 };
    cy.zoom({ level: cy.zoom() * 1.6, renderedPosition });
    this.moved = true;
  }

  /* By id. A node that is not among them has the scene's own. */
  setColors(colors) {
    const { id, color } = this.scene.nodes;
    const before = this.colors;
    this.colors = id.map((name, place) => (Object.hasOwn(colors, name) ? colors[name] : color[place]));
    this.cy.batch(() => this.colors.forEach((own, place) => own === before[place] || this.nodes[place].data("color", own)));
    this.refresh();
  }

  hideUnrecorded(hidden) {
    if (this.hidesUnrecorded !== (this.hidesUnrecorded = hidden)) this.refresh();
  }

  /* Light a set of nodes and dim the rest, with `outward` also their edges to the rest; and mark a node or an edge. */
  emphasize({ lit = null, outward = false, chosen = "", edge = null }) {
    const emphasis = { lit, outward, chosen, edge };
    if (JSON.stringify(emphasis) === JSON.stringify(this.emphasis)) return;
    this.emphasis = emphasis;
    this.litPlaces = lit && new Set(lit.map((name) => this.placeOf.get(name)));
    this.chosenPlace = this.placeOf.get(chosen);
    const ends = edge?.map((name) => this.placeOf.get(name));
    this.chosenEdge = ends && this.scene.edges.find(([a, b]) => ends.includes(a) && ends.includes(b));
    this.cy.batch(() => this.mark("dim", (place) => this.isDim(place)));
    if (this.chosenPlace < this.shown) this.bringIntoView(this.nodes[this.chosenPlace]);
    this.clearOfCard(this.singledOut[0] ?? (outward && lit ? this.placeOf.get(lit[0]) : undefined));
    this.writeNames();
  }

  isDim(place) {
    return Boolean(this.litPlaces) && !this.litPlaces.has(place) && place !== this.chosenPlace;
  }

  /* The chosen node, or the ends of the chosen edge. */
  get singledOut() {
    return this.chosenEdge?.slice(0, 2) ?? (this.chosenPlace === undefined ? [] : [this.chosenPlace]);
  }

  /* Outline some nodes, or fade them all by a value from 0 to 1. */
  setMarks(marks) {
    const placesOf = ({ genes }) => genes.map((name) => this.placeOf.get(name)).filter((place) => place !== undefined);
    this.outlines = marks.filter(({ shape }) => shape !== "fade").map((mark) => ({ ...mark, places: placesOf(mark) }));
    const fade = marks.find(({ shape }) => shape === "fade");
    this.opacities = fade && this.scene.nodes.id.map((name) => 0.08 + 0.92 * (fade.values[name] ?? 1));
    this.cy.batch(() => {
      this.opacities?.forEach((opacity, place) => this.nodes[place].data("opacity", opacity));
      this.mark("faded", () => fade);
    });
    this.refresh();
  }

  /* Give a class to the nodes at the places that pass a test, touching only those that change. */
  mark(name, test) {
    this.nodes.forEach((node, place) => node.hasClass(name) === Boolean(test(place)) || node.toggleClass(name));
  }

  bringIntoView(node) {
    const { x, y } = node.renderedPosition();
    if (x < 0 || y < 0 || x > this.cy.width() || y > this.cy.height()) this.cy.center(node);
  }

  /* A card that floats over the picture must not hide its own subject, so the picture steps aside until it closes. */
  clearOfCard(place) {
    const { cy, container } = this;
    if (!(place < this.shown)) {
      if (this.aside && !this.moved) this.fit();
      return;
    }
    const card = container.closest(".columns")?.querySelector(":scope > .details");
    if (!card?.offsetWidth || card.contains(container)) return;
    const free = card.getBoundingClientRect().left - container.getBoundingClientRect().left;
    if (free >= cy.width() || this.nodes[place].renderedPosition("x") < free - 20) return;
    cy.panBy({ x: free - cy.width(), y: 0 });
    this.aside = true;
  }

  writeNames() {
    if (!this.scene) return;
    this.labels.choose();
    this.refresh();
  }

  /* Draw what lies behind and above the nodes, in the frame in which Cytoscape draws those. */
  refresh() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = undefined;
      if (!this.scene || !this.cy.width()) return;
      const standsIn = Boolean(this.moving || this.gliding);
      this.container.classList.toggle("stood-in", standsIn);
      this.labels.canvas.classList.toggle("gliding", Boolean(this.gliding));
      this.panels.draw();
      this.backdrop.draw(standsIn);
      this.labels.draw();
      this.announceNewcomers();
      if (!standsIn) this.onDrawn?.();
    });
  }

  /* A few words for a legend, or "". */
  get unnamedNotice() {
    const unnamed = this.shown - this.labels.boxes.filter(({ place }) => place < this.shown).length;
    return unnamed ? `${unnamed} unnamed: zoom in` : "";
  }

  announceNewcomers() {
    const names = this.newcomers.filter(({ place }) => place < this.shown).map(({ place }) => this.scene.nodes.label[place]);
    const more = names.length > 4 ? ` and ${names.length - 4} more` : "";
    this.ticker.classList.toggle("shown", names.length > 0);
    this.ticker.firstChild.data = `Just entered: ${names.slice(-4).reverse().join(", ")}${more}`;
  }

  get viewport() {
    return JSON.stringify([this.cy.width(), this.cy.height(), this.cy.zoom(), this.cy.pan(), devicePixelRatio]);
  }

  /* Empty a canvas, and give it the picture's size and coordinates. Returns its pixels for a unit of those. */
  clear(context) {
    const { cy } = this;
    const [width, height] = [cy.width(), cy.height()].map((length) => Math.round(length * devicePixelRatio));
    if (context.canvas.width !== width || context.canvas.height !== height) Object.assign(context.canvas, { width, height });
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    const scale = cy.zoom() * devicePixelRatio;
    context.setTransform(scale, 0, 0, scale, cy.pan().x * devicePixelRatio, cy.pan().y * devicePixelRatio);
    return scale;
  }
};
