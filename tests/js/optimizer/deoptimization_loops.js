// Code that fails in the same way at every call soon stops deoptimizing.
load('tests/js/optimizer/_tiers.js');

function assertSettles(f, ...values) {
  const outcomes = new Set();
  for (let i = 0; i < 10; i++) {
    try {
      outcomes.add(f(...values));
    } catch (error) {
      outcomes.add(String(error));
    }
    %OptimizeFunctionOnNextCall(f);
  }
  assertEquals(1, outcomes.size, String(f));
  assertOptimized(f);
}

assertSettles(() => {
  const read = () => late;
  const early = read();
  let late = early;
});
assertSettles((callee) => callee(), undefined);
assertSettles((callee) => callee(...[1]), null);
assertSettles((callee) => new callee(), () => {});
assertSettles((array, index) => array[index], new Uint8Array(2), 2 ** 30 - 1);
assertSettles((array, index) => array[index], [1], -1);
assertSettles(([first]) => first, Object.assign([1, 2], { extra: 1 }));

// One of a site's cases is out of date at every compilation, though its receivers keep coming.
{
  const read = (object) => object.x;
  const prototype = { x: 1 };
  read({ x: 1 });
  assertSettles((object) => {
    const x = read(object);
    delete prototype.x;
    prototype.x = 1;
    return x;
  }, Object.create(prototype));
}
{
  const read = (object) => object.widened;
  const old = { widened: 1 };
  read(old);
  read({ other: 0, widened: 1 });
  ({ widened: 1 }).widened = 0.5;
  assertSettles((object) => read(object), old);
}

// Each closure is new, and gets its lazy properties in the access.
assertSettles((make) => make().length, () => (p) => p);
assertSettles((make) => (make().extra = 1), () => (p) => p);

assertSettles(() => {
  const object = { first: 1, deleted: 2, last: 3 };
  let keys = '';
  for (const key in object) {
    delete object.deleted;
    keys += key;
  }
  return keys;
});

// No case covers these, and the site must learn that although its case changes, or the access throws.
assertSettles((array) => {
  for (let i = 0; i < 2; i++) array[i] = undefined;
}, new Int32Array(1));
assertSettles((object, key) => (object[key] = 1), {}, Object.create(null));
assertSettles((object, key) => object[key], {}, Object.create(null));
