// Flags: --verify-heap
// Every kind of store into an old cell keeps a young one alive, in every tier.
load('tests/js/optimizer/_tiers.js');

let captured = null;
var global = null;
const old = { field: null, array: [null], map: new Map() };
const variable = ((value) => ({ set: (next) => (value = next), get: () => value }))(null);

function store(n) {
  old.field = { n };
  old.array[0] = { n };
  old.array.push({ n });
  old.map.set(0, { n });
  variable.set({ n });
  captured = { n };
  global = { n };
}
const stored = () => [old.field, old.array[0], old.array.at(-1), old.map.get(0), variable.get(), captured, global];

for (let n = 0; n < 6; n++) {
  gc();
  gc();
  if (n === 5) %OptimizeFunctionOnNextCall(store);
  store(n);
  %Scavenge();
  for (const object of stored()) assertEquals(n, object.n);
}
assertOptimized(store);
