// Long chains must not exhaust the stack, and a function may outgrow 16-bit operands.

const length = 20000;
const run = (body) => new Function('x', body);

assertEquals(length + 1, run('return x' + '+x'.repeat(length))(1));
assertEquals(5, run('return ' + 'x||'.repeat(length) + '5')(0));
const cycle = {a() { return cycle; }};
assertSame(cycle, run('return x' + '.a()'.repeat(length / 10))(cycle));
assertEquals('last', run('if (x) return;' + 'else if (x) return;'.repeat(length) + 'else return "last"')(0));

const mixed = run('return [' + 'x + 1,'.repeat(600) + ', ...[2], ,]')(0);
assertEquals([603, 1, false, 2], [mixed.length, mixed[599], 600 in mixed, mixed[601]]);
const keys = Array.from({length: 150}, (_, i) => 'k' + i);
assertEquals(keys, Object.keys(run('return {' + keys.join(': x,') + ': x}')(0)));
