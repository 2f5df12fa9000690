// Most objects die young, and a scavenge pays only for those that do not. Watch the collections:
//
//   ./dev run --trace-gc examples/generations.js

const tree = (depth) => (depth === 0 ? null : { left: tree(depth - 1), right: tree(depth - 1) });
const size = (node) => (node === null ? 0 : 1 + size(node.left) + size(node.right));

// This tree survives two scavenges, moves to the old generation, and is not copied again.
const longLived = tree(18);

// These are garbage before the next scavenge, which never looks at them.
let shortLived = 0;
for (let i = 0; i < 5000; i++) shortLived += size(tree(10));

console.log(`${size(longLived).toLocaleString()} nodes kept, ${shortLived.toLocaleString()} thrown away`);
