// Work that mostly allocates. Each function returns a checksum.

function randomSource(seed) {
  return (bound) => ((seed = (Math.imul(seed, 1103515245) + 12345) & 0x3fffffff) >>> 4) % bound;
}

function binaryTrees() {
  const build = (depth) =>
    depth === 0 ? { left: null, right: null } : { left: build(depth - 1), right: build(depth - 1) };
  const count = (tree) => (tree.left === null ? 1 : 1 + count(tree.left) + count(tree.right));
  const deepest = 19;
  const lasting = build(deepest);
  let total = 0;
  for (let depth = 4; depth <= deepest; depth += 5) {
    for (let round = 0; round < 2 ** (deepest - depth + 4); round++) total += count(build(depth));
  }
  return total + count(lasting);
}

function lruCache() {
  const below = randomSource(1);
  const entries = new Map();
  const ring = { newer: null, older: null };
  ring.newer = ring.older = ring;
  const unlink = (entry) => {
    entry.older.newer = entry.newer;
    entry.newer.older = entry.older;
  };
  let hits = 0;
  for (let step = 0; step < 2e6; step++) {
    const key = below(1e6);
    let entry = entries.get(key);
    if (entry !== undefined) {
      hits += entry.value.tags.length;
      unlink(entry);
    } else {
      entry = { newer: null, older: null, key, value: { name: `user ${key}`, tags: [key, step] } };
      entries.set(key, entry);
    }
    entry.newer = ring;
    entry.older = ring.older;
    ring.older.newer = entry;
    ring.older = entry;
    if (entries.size > 2e5) {
      entries.delete(ring.newer.key);
      unlink(ring.newer);
    }
  }
  return hits;
}

function growingGraph() {
  const below = randomSource(2);
  const nodes = [{ id: 0, edges: [] }];
  let total = 0;
  for (let id = 1; id < 1e6; id++) {
    const node = { id, edges: [] };
    const candidates = Array.from({ length: 4 }, () => ({
      node: nodes[id - 1 - below(Math.min(id, 5000))],
      weight: below(100),
    }));
    for (const { node: target, weight } of candidates.filter((candidate) => candidate.weight < 60)) {
      node.edges.push({ target, weight });
      total += weight;
    }
    nodes.push(node);
  }
  return total;
}

function stringBuilding() {
  const pages = [];
  let total = 0;
  for (let page = 0; page < 3000; page++) {
    let html = '<table>';
    for (let row = 0; row < 1000; row++) html += `<tr><td>${row}</td><td>item ${page + row}</td></tr>`;
    total += html.indexOf('item 1999');
    pages[page % 200] = html;
  }
  return total;
}

globalThis.measureAllocation = (name) => {
  const start = performance.now();
  const checksum = { binaryTrees, lruCache, growingGraph, stringBuilding }[name]();
  reportMeasurement(name, performance.now() - start, checksum);
};
