// A field that is never overwritten remembers the class of its values, so that a chain of loads needs one check.
load('tests/js/optimizer/_tiers.js');

function makeChain() {
  class Inner {
    value = 1;
  }
  class Outer {
    constructor(inner) {
      this.inner = inner;
    }
  }
  const read = new Function('outer', `return outer.inner.value; // ${makeChain.count++}`);
  const outer = new Outer(new Inner());
  assertEquals(1, optimize(read, outer));
  return { Inner, Outer, outer, read };
}
makeChain.count = 0;

// The code goes as soon as the field gets a value of another class, before it meets that value.
{
  const { Outer, read } = makeChain();
  const odd = new Outer({ padding: 0, value: 2 });
  assertDeoptimized(read);
  assertEquals(2, read(odd));
}
{
  const { outer, read } = makeChain();
  outer.inner = { padding: 0, value: 3 };
  assertEquals(3, read(outer));
}
// Or when a value changes its class.
{
  const { outer, read } = makeChain();
  delete outer.inner.value;
  assertDeoptimized(read);
  assertEquals(undefined, read(outer));
}
// Every way to add the field checks the class.
for (const add of [
  (Outer, inner) => new Outer(inner),
  (Outer, inner) => Object.assign(Object.create(Outer.prototype), { inner }),
  (Outer, inner) => Object.assign(Object.create(Outer.prototype), new Outer(inner)),
]) {
  for (const value of [{ padding: 0, value: 4 }, 'text', 7, 0.5]) {
    const { Inner, Outer, read } = makeChain();
    for (let i = 0; i < 100; i++) add(Outer, new Inner());
    optimize(read, add(Outer, new Inner()));
    %OptimizeFunctionOnNextCall(add);
    add(Outer, new Inner());
    assertEquals(value.value, read(add(Outer, value)));
  }
}
