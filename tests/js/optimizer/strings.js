// Methods and comparisons of strings, in each form that a string can take.
load('tests/js/optimizer/_tiers.js');

const join = (...parts) => parts.reduce((a, b) => a + b);
agree('[a.startsWith("ab"), a.endsWith("bā"), a.endsWith("")]', [['abā'], ['a'], [''], ['bab'], [new String('ab')]]);
agree('String.fromCodePoint(a)', [[65], [0x101], [0x1f600], [-1], [0.5]]);

const long = 'long enough for a slice';
for (const method of ['slice', 'substring']) {
  agree(`a.${method}(b, 5)`, [[long, 1], [long, -20], [long, 9], [long, 1.5], [long, undefined], [join(long, long), 2]]);
  agree(`a.${method}(b)`, [[long, 1], [long, -2], [long, 99]]);
}
agree('a.codePointAt(b)', [['abc', 1], ['abc', 3], ['abc', -1], ['a😀', 1], ['a😀', 2]]);

const texts = ['abcdef', join('abc', 'def'), join('abc', 'deg'), join('bbc', 'def'), join('abc', 'de'), 'āabcdef'.slice(1), 6, Symbol.iterator];
agree('a === "abcdef"', texts.map((a) => [a]));
agree(`(() => { switch (a) { case 'x': case 'y': return 0; case '': return 1; case 'abcdef': return 2; case '${long}': return 3; case '${long + long}': return 4; } })()`, [...texts, join('long enough', ' for a slice'), join(long, long), long.slice(99)].map((a) => [a]));
agree('a === b', texts.flatMap((a) => [[a, 'abcdef'], [join('ab', 'cdef'), a]]));
