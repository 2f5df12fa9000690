// Paths that the generator and the native compiler take only for certain patterns. Each runs until it has code.
function check(expected, pattern, subject) {
  for (let run = 0; run < 60; run++) assertEquals(expected, subject.match(pattern) ?? [], String(pattern));
}

// Surrogate pairs against ranges.
const around = (first, last) => [first - 1, first, last, last + 1].map((point) => String.fromCodePoint(point));
const ranges = [[0x10001, 0x10002], [0x103ff, 0x10400], [0x1d400, 0x1d7ff], [0x1f600, 0x1f64f], [0x10fffd, 0x10fffe]];
const set = ranges.map((range) => range.map((point) => `\\u{${point.toString(16)}}`).join('-')).join('');
const subject = ranges.flatMap((range) => around(...range)).join('');
check(ranges.flatMap((range) => around(...range).slice(1, 3)), new RegExp(`[${set}]`, 'gu'), subject);
check(ranges.flatMap((range) => around(...range).filter((_, i) => i % 3 === 0)), new RegExp(`[^${set}]`, 'gu'), subject);
check(['\ud83d', '\ude00', '\ud83d'], /[\ud800-\udfff]/gu, '\ud83d😀\ude00\ud83d');
check(['a𝒳é'], /\p{L}+/gu, '😀a𝒳é😀');

// Backreferences that ignore case.
check(['aA', 'éÉ', '11'], /(.)\1/gi, 'ab aA éÉ @` 11 z');
check(['k\u212a', '\u212aK'], /(.)\1/giu, 'k\u212a-\u212aK');
check(['b', 'b'], /(a*)b\1|(x)?c\2d/gi, 'b-b');

// A search for the start of a word skips the rest of each word.
check(['in', 'in', 'in'], /\bin\b/g, 'in inn bin i in_ in—in');
check(['ab', 'ab'], /(\b)ab/g, `aab ${'a'.repeat(40)}b ab.ab`);
check(['-', 'a'], /\b[-a]/g, 'ba-a');
check(['a'], /\Ba/g, 'ba a');

// Long alternations are passed over in blocks, in order.
const words = [...'abcdefghijklmnopq'].map((letter) => letter + letter);
check(words, new RegExp(words.join('|'), 'g'), words.join(' z'));
check(['h', 'qq'], new RegExp([...words.slice(0, 6), '[gh]', ...words.slice(6)].join('|'), 'g'), 'hz qq');
check(['!', 'pp!'], new RegExp(`(?:${words.slice(0, 7).join('|')}||${words.slice(7).join('|')})!`, 'g'), '! pp!');
check(['!'], new RegExp(`(?<=${words.join('|')})!`, 'g'), '! p! pp!');
