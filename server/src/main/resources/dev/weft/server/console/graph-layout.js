// Where nodes go.

const PADDING = 36;
const SPACING = 76;
const LARGEST_FIT = 1.25;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A force layout's steps cost the square of the nodes. Past this many they are spread over frames. */
const QUICK_NODES = 60;

export function arrange(view, signal) {
  // From a spiral and not from chance, so that one result always gives much the same picture.
  view.nodes().positions((_, index) => spiral({ x: 0, y: 0 }, index));
  fit(view);
  if (view.edges().empty()) return;
  const quick = view.nodes().length <= QUICK_NODES;
  const layout = view.layout({
    name: 'cose',
    animate: !quick,
    animationThreshold: 0,
    refresh: 10,
    numIter: quick ? 1000 : 400,
    coolingFactor: quick ? 0.99 : 0.98,
    idealEdgeLength: 70,
    nodeRepulsion: 30_000,
    componentSpacing: 60,
    nodeDimensionsIncludeLabels: true,
    padding: PADDING,
    stop: () => signal.aborted || fit(view),
  });
  signal.addEventListener('abort', () => layout.stop());
  layout.run();
}

/** Puts new nodes in the nearest free places, and leaves the others where the user has seen them. */
export function placeAround(centre, added) {
  const view = centre.cy();
  const taken = view.nodes().difference(added).map((node) => node.position());
  const isFree = ({ x, y }) => taken.every((other) => Math.hypot(other.x - x, other.y - y) > SPACING * 0.8);
  let step = 3;
  added.positions(() => {
    while (!isFree(spiral(centre.position(), step))) step++;
    return spiral(centre.position(), step++);
  });
  const [seen, wanted] = [view.extent(), added.boundingBox()];
  if (added.nonempty() && (wanted.x1 < seen.x1 || wanted.x2 > seen.x2 || wanted.y1 < seen.y1 || wanted.y2 > seen.y2)) {
    fit(view);
  }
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
