// Flags: --max-heap-size=16
// Skip: gc-stress (it fills the heap)

const rope = Array.from({ length: 24 }).reduce((half) => half + half, 'ā'.repeat(16));
assertThrows(() => Reflect.apply(rope), TypeError, /^.{0,20000}$/);
assertThrows(() => rope.at(0), RangeError, 'Out of memory');
assertThrows(() => Object.keys('a'.repeat(5e6)), RangeError, 'Out of memory');
assertThrows(() => new Float64Array(1e6).sort(), RangeError, 'Out of memory');
assertThrows(() => (0, eval)('a;'.repeat(5e5)), RangeError, 'Out of memory');
assertThrows(() => (0, eval)(`var ${'a,'.repeat(5e5)}a`), RangeError, 'Out of memory');
assertThrows(() => (0, eval)('é'.repeat(3e6)), RangeError, 'Out of memory');
assertThrows(() => RegExp('a*.'.repeat(1e5)), SyntaxError, /too large/);
assertThrows(() => `a${'\u0301\u0316'.repeat(3000)}`.normalize(), RangeError, /combining marks/);
assertThrows(
  () => console.log(...Array(100).fill('a'.repeat(1e5))),
  RangeError,
  'The text is too long to log',
);

// 'Aâ' and 'Ba' have the same hash in the parser.
const names = Array.from({ length: 1024 }, (_, number) =>
  [...number.toString(2).padStart(10, 0)].map((bit) => (bit === '1' ? 'Aâ' : 'Ba')).join(''),
);
assertThrows(() => Function(names.join(';')), SyntaxError, 'Too many names have the same hash');
