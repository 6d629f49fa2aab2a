// Where nodes go.

const PADDING = 24;
const SPACING = 84;
const CLEARANCE = 76;
const PARTING_PASSES = 20;

/** Up to this many get more room, so that the types of their relationships can be read. */
const FEW_NODES = 15;

const LARGEST_FIT = 1.25;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A force layout's steps cost the square of the nodes. Past this many they are spread over frames. */
const QUICK_NODES = 60;

export function arrange(view, signal) {
  // The spiral is where the forces start, and all that nodes without relationships need.
  view.nodes().positions((_, index) => spiral({ x: 0, y: 0 }, index));
  fit(view);
  if (view.edges().empty()) return;
  const quick = view.nodes().length <= QUICK_NODES;
  const layout = view.layout({
    name: 'cose',
    animate: !quick,
    animationThreshold: Infinity,
    refresh: 10,
    numIter: quick ? 1000 : 400,
    coolingFactor: quick ? 0.99 : 0.98,
    idealEdgeLength: 42,
    nodeRepulsion: 12_000,
    componentSpacing: 30,
    nodeDimensionsIncludeLabels: true,
    fit: false,
    stop: () => signal.aborted || settle(view),
  });
  signal.addEventListener('abort', () => layout.stop());
  layout.run();
}

/** Makes a layout as dense as captions allow and nearer to the canvas's shape, and parts the nodes that touch. */
function settle(view) {
  const points = view.nodes().map((node) => ({ ...node.position() }));
  const nearest = points.map((one) => Math.min(...points.map((other) => distance(one, other) || Infinity)));
  const median = nearest.sort((a, b) => a - b)[points.length >> 1];
  const scale = Number.isFinite(median) ? (points.length > FEW_NODES ? CLEARANCE : 1.7 * CLEARANCE) / median : 1;
  const { w, h } = view.nodes().boundingBox();
  const stretch = Math.min(1.3, Math.max(0.8, Math.sqrt((view.width() * h) / (view.height() * w)) || 1));
  points.forEach((point) => Object.assign(point, { x: point.x * scale * stretch, y: (point.y * scale) / stretch }));
  for (let pass = 0; pass < PARTING_PASSES; pass++) {
    points.forEach((one, index) => points.slice(index + 1).forEach((other) => part(one, other)));
  }
  view.nodes().positions((_, index) => points[index]);
  fit(view);
}

function part(one, other) {
  const gap = distance(one, other);
  if (gap === 0 || gap >= CLEARANCE) return;
  for (const axis of ['x', 'y']) {
    const push = ((one[axis] - other[axis]) * (CLEARANCE - gap)) / gap / 2;
    one[axis] += push;
    other[axis] -= push;
  }
}

const distance = (one, other) => Math.sqrt((one.x - other.x) ** 2 + (one.y - other.y) ** 2);

/** Puts new nodes in the nearest free places, and leaves the others where the user has seen them. */
export function placeAround(centre, added) {
  const view = centre.cy();
  const taken = view
    .nodes()
    .difference(added)
    .map((node) => node.position());
  const isFree = (point) => taken.every((other) => distance(point, other) > CLEARANCE);
  let step = 3;
  added.positions(() => {
    while (!isFree(spiral(centre.position(), step))) step++;
    return spiral(centre.position(), step++);
  });
  if (added.nonempty() && !isInView(added)) fit(view);
}

/** Makes a change that may shrink the canvas, and keeps in view a graph that was. */
export function keepingInView(view, change) {
  const wasInView = isInView(view.nodes());
  change();
  view.resize();
  if (wasInView && !isInView(view.nodes())) fit(view);
}

function isInView(nodes) {
  const [seen, wanted] = [nodes.cy().extent(), nodes.boundingBox()];
  return wanted.x1 >= seen.x1 && wanted.x2 <= seen.x2 && wanted.y1 >= seen.y1 && wanted.y2 <= seen.y2;
}

export function fit(view) {
  view.resize().fit(PADDING);
  if (view.zoom() > LARGEST_FIT) view.zoom(LARGEST_FIT).center();
}

/** Points that are evenly dense, as the seeds of a sunflower are. */
function spiral({ x, y }, index) {
  const radius = SPACING * 0.65 * Math.sqrt(index + 0.5);
  return { x: x + radius * Math.cos(index * GOLDEN_ANGLE), y: y + radius * Math.sin(index * GOLDEN_ANGLE) };
}
