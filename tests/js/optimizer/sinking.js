// An object is allocated only where it escapes, and one that is replaced in a loop is not allocated at all.
load('tests/js/optimizer/_tiers.js');

const reported = [];
function report(value) {
  reported.push(value);
  value.count = -1;
}
%NeverOptimizeFunction(report);

class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) {
    return new Vector(this.x + other.x, this.y + other.y);
  }
}

// Past a cold use.
function scan(steps, rare) {
  let total = 0;
  for (let i = 0; i < steps; i++) {
    const entry = { count: i & 7, parts: [i, 0.5], wide: 2 ** 30 + (i & 7) };
    if (i === rare) {
      report(entry);
      total += entry.count;
      continue;
    }
    total += entry.count;
  }
  return total;
}
assertEquals(24, optimize(scan, 8, 3));
assertEquals({ count: -1, parts: [3, 0.5], wide: 2 ** 30 + 3 }, reported.at(-1));
assertNoAllocation((steps) => scan(steps, 3));
assertOptimized(scan);

// Through the phi of a loop, and of a branch.
function walk(steps) {
  let position = new Vector(0.5, 0.5);
  for (let i = 0; i < steps; i++) position = position.plus(i & 1 ? new Vector(1.5, 0.5) : new Vector(0.5, 2.5));
  return position;
}
walk(100);
assertEquals(new Vector(10.5, 15.5), optimize(walk, 10));
assertNoAllocation(walk);

// An object that is also known by another name keeps its identity.
function alias(choice) {
  const first = { count: 1 };
  const chosen = choice ? first : { count: 10 };
  chosen.count++;
  return first.count * 100 + chosen.count;
}
alias(false);
assertEquals(202, optimize(alias, true));
assertEquals(111, alias(false));
assertOptimized(alias);

// What the callee does to an object that has escaped is seen after the paths meet.
function meet(escapes) {
  const entry = { count: 5 };
  if (escapes) report(entry);
  return entry.count;
}
meet(false);
assertEquals(-1, optimize(meet, true));
assertEquals(5, meet(false));

// A deoptimization after the escape goes on with the object that has escaped.
function fail(escapes, addend) {
  const entry = { count: 5 };
  if (!escapes) return 0;
  report(entry);
  entry.sum = addend + 1;
  return entry;
}
fail(false, 1);
optimize(fail, true, 1);
assertTrue(fail(true, 'a') === reported.at(-1));
assertEquals('a1', reported.at(-1).sum);
assertDeoptimized(fail);

// The receiver of an inlined method stays virtual across a call, and a stack trace still names it.
function traceIf(wanted) {
  return wanted ? new Error().stack : '';
}
%NeverOptimizeFunction(traceIf);
class Probe {
  constructor(wanted) {
    this.wanted = wanted;
  }
  run() {
    return traceIf(this.wanted);
  }
}
function probe(steps, wanted) {
  let trace = '';
  for (let i = 0; i < steps; i++) trace = new Probe(wanted).run();
  return trace;
}
probe(20, false);
assertTrue(optimize(probe, 2, true).includes('at Probe.run '));
assertNoAllocation((steps) => probe(steps, false));
