import { graphlib, layout } from '@dagrejs/dagre';

export function makeInput(random, size) {
  const step = (id) => ({
    name: `${random.word()} ${id}`,
    needs: id === 0 ? [] : random.some(2, () => Math.max(0, id - 1 - random.below(8))),
  });
  return random.list(size, () => random.list(30, step));
}

export function run(workflows) {
  return workflows.map((steps) => {
    const graph = new graphlib.Graph().setGraph({ rankdir: 'LR' }).setDefaultEdgeLabel(() => ({}));
    for (const { name, needs } of steps) {
      graph.setNode(name, { width: 8 * name.length, height: 24 });
      for (const id of needs) graph.setEdge(steps[id].name, name);
    }
    layout(graph);
    return [
      graph.nodes().map((name) => graph.node(name)),
      graph.edges().map((edge) => graph.edge(edge).points),
    ];
  });
}
