// What the result pane holds before anything has been run.
import { button, byId, element } from './dom.js';
import { count } from './format.js';

const TINY_GRAPH = `CREATE (earth:Planet {name: 'Earth'}), (mars:Planet {name: 'Mars'}),
  (earth)-[:ORBITS]->(sun:Star {name: 'Sun'})<-[:ORBITS]-(mars),
  (:Moon {name: 'Moon'})-[:ORBITS]->(earth),
  (:Moon {name: 'Phobos'})-[:ORBITS]->(mars)<-[:ORBITS]-(:Moon {name: 'Deimos'})
WITH sun
MATCH path = ()-[:ORBITS*]->(sun) RETURN path`;

const LOOK_AROUND = 'MATCH (n) OPTIONAL MATCH (n)-[r]->(m) RETURN n, r, m LIMIT 100';
const PROFILE = 'PROFILE MATCH (n) WITH n LIMIT 1000 RETURN labels(n) AS labels, count(*) AS nodes';

export function welcome({ nodes, relationships }, mayWrite, run) {
  const step = (title, text, action) => button('.step', action, element('b', {}, title), element('span', {}, text));
  const importing = step('Import a file', 'Choose a CSV file, or drop one on this page.', () => byId('file').click());
  const steps =
    nodes === 0
      ? mayWrite && [importing, step('Make a tiny graph', 'Create six nodes with Cypher.', () => run(TINY_GRAPH))]
      : [
          step('Look around', 'Draw a part of the graph. Click a node for its neighbours.', () => run(LOOK_AROUND)),
          step('See a plan', 'Put PROFILE before a statement to see where its time goes.', () => run(PROFILE)),
          mayWrite && importing,
        ];
  const holdings = `${count(nodes, 'node')} and ${count(relationships, 'relationship')}`;
  return element(
    'div.welcome',
    {},
    element('h2', {}, nodes === 0 ? 'This database is empty' : holdings),
    steps ? element('div.steps', {}, steps) : element('p', {}, 'You may only read it, so another user must fill it.'),
    element('p.quiet', {}, 'Write Cypher above. Ctrl+Enter runs it, and Alt+↑ brings back what you ran before.'),
  );
}
