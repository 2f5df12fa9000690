// The fast paths and the specification's algorithms give the same results. A subclass takes the latter.
class Derived extends RegExp {}

for (const make of [(regexp) => regexp, (regexp) => new Derived(regexp)]) {
  assertEquals(['a1', 'b2'], 'a1 b2'.match(make(/(\w)\d/g)));
  assertEquals(['', ''], '😀'.match(make(/(?:)/gu)));
  assertEquals(null, 'a'.match(make(/b/g)));
  assertEquals([['a1', 'a'], ['b2', 'b']], [...'a1 b2'.matchAll(make(/(\w)\d/g))]);
  assertEquals(2, 'abc'.search(make(/c/g)));
  assertEquals(-1, 'abc'.search(make(/c/y)));

  assertEquals('-a-b-', 'ab'.replace(make(/x*/g), '-'));
  assertEquals('', 'aa'.replace(make(/a/g), ''));
  assertEquals('__ba', 'aaba'.replace(make(/a/gy), '_'));
  assertEquals('a€c', 'abc'.replace(make(/b/), '€'));
  assertEquals('a[$|b|a|c|b|b0||$3|$0|$<x>]c', 'abc'.replace(make(/(b)(x)?/), "[$$|$&|$`|$'|$01|$10|$2|$3|$0|$<x>]"));
  assertEquals('b||$<x', 'b'.replace(make(/(?<x>b)/), '$<x>|$<y>|$<x'));
  assertEquals('a(b,b,,1,ab,b)', 'ab'.replace(make(/(?<n>b)(x)?/g), (...all) => `(${all.slice(0, -1)},${all.at(-1).n})`));
  const long = 'x'.repeat(300);
  assertEquals(long + 'bb' + long, (long + 'b' + long).replace(make(/b/), '$&$&'));

  assertEquals(['a', ',', undefined, 'b', undefined, ';', ''], 'a,b;'.split(make(/(,)|(;)/)));
  assertEquals(['a', ','], 'a,b'.split(make(/(,)/y), 2));
  assertEquals(['a', '😀'], 'a😀'.split(make(/(?:)/u)));
  assertEquals([], ''.split(make(/(?:)/)));
  assertEquals([''], ''.split(make(/a/)));
}

assertThrows(() => 'a'.replaceAll(/a/, ''), TypeError);
assertThrows(() => 'a'.matchAll(/a/), TypeError);

// Converting an argument may change the pattern, and a callback may use it again.
const changing = /a/g;
assertEquals('a_', 'ab'.replace(changing, { toString: () => (changing.compile('b', 'g'), '_') }));
assertEquals('a[b][b]', 'abb'.replace(changing, (text) => text.replace(changing, '[$&]')));

// Every way to change the prototype turns the fast paths off.
function whilePatched(holder, key, patch, body) {
  assertEquals('__', 'aa'.replace(/a/g, '_'));
  const saved = Object.getOwnPropertyDescriptor(holder, key);
  patch();
  body();
  Object.defineProperty(holder, key, saved);
}
const prototype = RegExp.prototype;
whilePatched(prototype, 'exec', () => (prototype.exec = () => null), () => assertFalse(/a/.test('a')));
whilePatched(
  prototype,
  'global',
  () => Object.defineProperty(prototype, 'global', { get: () => false }),
  () => assertEquals('_a', 'aa'.replace(/a/g, '_')),
);
whilePatched(prototype, Symbol.split, () => delete prototype[Symbol.split], () => assertEquals(['x', 'y'], 'x/a/y'.split(/a/)));
