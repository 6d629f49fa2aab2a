// Nodes and relationships as a picture. A click on a node inspects it and brings in its neighbours.
import { query } from './api.js';
import { button, element, fill } from './dom.js';
import { count, number } from './format.js';
import { arrange, fit, keepingInView, placeAround } from './graph-layout.js';
import { captionOf, graphStyle, nodeData } from './graph-style.js';
import { Inspector } from './inspector.js';

const NEIGHBOURS_A_STEP = 50;
const MOST_ELEMENTS = 2500;
const DEGREE = 'MATCH (n) WHERE elementId(n) = $id RETURN n, COUNT { (n)--() }';
const neighbours = (skip) =>
  `MATCH (n)-[r]-(m) WHERE elementId(n) = $id RETURN r, m SKIP ${skip} LIMIT ${NEIGHBOURS_A_STEP}`;

const darkness = matchMedia('(prefers-color-scheme: dark)');

export class GraphView {
  #canvas = element('div.canvas', { role: 'img' });
  #tally = element('span.tally');
  #inspector = new Inspector();
  #closing = new AbortController();
  #chooser = element('select', { ariaLabel: 'Inspect a node or a relationship' });
  #cytoscape;
  #capped;

  /** By element id: what the server said of each node and relationship. */
  #entities = new Map();

  /** By element id: `{fetched, degree, busy, problem}` of each node that has been expanded. */
  #expansions = new Map();

  constructor(graph) {
    const tool = (label, text, action) => Object.assign(button('', action, text), { ariaLabel: label, title: label });
    const tools = element(
      'div.tools',
      {},
      this.#tally,
      this.#chooser,
      tool('Zoom out', '−', () => this.#zoom(1 / 1.3)),
      tool('Zoom in', '+', () => this.#zoom(1.3)),
      tool('Fit the graph in the view', 'Fit', () => fit(this.#cytoscape)),
    );
    this.root = element('div.view', {}, element('div.content', {}, this.#canvas, tools), this.#inspector.root);
    this.#capped = graph.capped;
    this.#draw(graph);
  }

  close() {
    this.#closing.abort();
    this.#cytoscape?.destroy();
  }

  async #draw(graph) {
    const { default: cytoscape } = await import('./cytoscape.js');
    const { signal } = this.#closing;
    if (signal.aborted) return;
    const view = cytoscape({ container: this.#canvas, style: graphStyle(this.#canvas), minZoom: 0.05, maxZoom: 3 });
    this.#cytoscape = view;
    darkness.addEventListener('change', () => view.style(graphStyle(this.#canvas)), { signal });
    view.on('tap', ({ target }) => {
      if (target === view) return this.#inspector.close();
      if (target.isNode() && !this.#expansions.has(target.id())) this.#expand(target);
      this.#inspect(target);
    });
    this.#chooser.onchange = () => {
      const chosen = view.getElementById(this.#chooser.value);
      view.elements().unselect();
      view.center(chosen.select());
      this.#inspect(chosen);
    };
    this.#add(graph);
    arrange(view, signal);
  }

  /** Returns the nodes that are new. */
  #add({ nodes, relationships }) {
    const view = this.#cytoscape;
    const fresh = nodes.filter(({ id }) => !this.#entities.has(id));
    const links = relationships.filter(({ id }) => !this.#entities.has(id));
    const known = nodes.filter((node) => !node.unread || fresh.includes(node));
    [...known, ...links].forEach((entity) => this.#entities.set(entity.id, entity));
    const added = view.add(fresh.map(({ id }) => ({ data: { id, ...nodeData(this.#entities.get(id)) } })));
    known.forEach((node) => view.getElementById(node.id).data(nodeData(node)));
    view.add(links.map(({ id, type, start, end }) => ({ data: { id, caption: type, source: start, target: end } })));

    const tally = `${count(view.nodes().length, 'node')}, ${count(view.edges().length, 'relationship')}`;
    this.#tally.textContent = this.#capped ? `Only the first ${tally}` : tally;
    this.#tally.classList.toggle('warning', this.#capped);
    this.#canvas.ariaLabel = `A graph of ${tally}`;
    const caption = (id) => captionOf(this.#entities.get(id));
    const option = ({ id, type, start, end }) =>
      new Option(type ? `${caption(start)} ${type} ${caption(end)}` : caption(id), id);
    const prompt = Object.assign(new Option('Go to…', '', true, true), { disabled: true });
    fill(this.#chooser, prompt, [...this.#entities.values()].map(option));
    return added;
  }

  async #expand(node) {
    const id = node.id();
    const state = this.#expansions.get(id) ?? { fetched: 0 };
    this.#expansions.set(id, state);
    if (state.busy) return;
    state.busy = true;
    try {
      if (this.#entities.size >= MOST_ELEMENTS) throw new Error('The picture is full. Run a narrower statement.');
      const [own, around] = await Promise.all(
        [DEGREE, neighbours(state.fetched)].map((it) => query(it, { id }).result),
      );
      if (this.#closing.signal.aborted) return;
      if (own.rows.length === 0) throw new Error('This node is not in the database.');
      this.#add(own.graph);
      placeAround(node, this.#add(around.graph));
      state.fetched += around.rows.length;
      state.degree = Number(own.rows[0][1].text);
      node.data('rest', state.degree > state.fetched ? `+${number(state.degree - state.fetched)} more` : '');
      state.problem = undefined;
    } catch (failure) {
      state.problem = failure.message;
    }
    state.busy = false;
    if (node.selected() && !this.#inspector.root.hidden) this.#inspect(node);
  }

  #inspect(target) {
    const hadFocus = this.#inspector.root.contains(document.activeElement);
    const expansion = target.isNode() && this.#expansionOf(target);
    keepingInView(this.#cytoscape, () => this.#inspector.showEntity(this.#entities.get(target.id()), expansion));
    if (hadFocus) (this.#inspector.root.querySelector('.expansion button') ?? this.#inspector.root).focus();
  }

  #expansionOf(node) {
    const { fetched, degree, problem } = this.#expansions.get(node.id()) ?? {};
    const expand = (text) => button('', () => this.#expand(node), text);
    const left = degree - fetched;
    return element(
      'div.expansion',
      {},
      degree === undefined && expand('Show its neighbours'),
      left > 0 &&
        element('p.notice.warning', {}, `Showing ${number(fetched)} of its ${count(degree, 'relationship')}.`),
      left > 0 && expand(`Show ${Math.min(left, NEIGHBOURS_A_STEP)} more`),
      left <= 0 && element('p.quiet', {}, count(degree, 'relationship')),
      problem && element('p.problem', {}, problem),
    );
  }

  #zoom(factor) {
    const view = this.#cytoscape;
    view.zoom({ level: view.zoom() * factor, renderedPosition: { x: view.width() / 2, y: view.height() / 2 } });
  }
}
