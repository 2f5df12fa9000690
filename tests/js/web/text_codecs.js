const bytes = (...values) => new Uint8Array(values);
assertEquals(bytes(97, 0xc3, 0xa9, 0xf0, 0x9f, 0x98, 0x80, 0xef, 0xbf, 0xbd), new TextEncoder().encode('aé😀\ud800'));
assertEquals({ read: 2, written: 3 }, new TextEncoder().encodeInto('aé😀', new Uint8Array(6)));

assertEquals('a\ufffd\ufffd', new TextDecoder().decode(bytes(0xef, 0xbb, 0xbf, 97, 0xff, 0xe2, 0x82).buffer));
assertEquals('\ufeff\ufffd', new TextDecoder('UTF8', { ignoreBOM: true, fatal: true }).decode(bytes(0xef, 0xbb, 0xbf, 0xef, 0xbf, 0xbd)));
assertThrows(() => new TextDecoder('utf-8', { fatal: true }).decode(bytes(0xf0, 0x9f, 0x98)), TypeError);
assertThrows(() => new TextDecoder('klingon'), RangeError);
assertEquals('€é', new TextDecoder('latin1').decode(bytes(0x80, 0xe9)));
for (const [label, ...values] of [['utf-8', 0xf0, 0x9f, 0x98, 0x80], ['utf-16le', 0x3d, 0xd8, 0, 0xde]]) {
  const decoder = new TextDecoder(label);
  assertEquals(['', '', '', '😀'], values.map((value) => decoder.decode(bytes(value), { stream: true })));
}

for (const [plain, encoded] of [['', ''], ['\xff', '/w=='], ['ab', 'YWI='], ['abc', 'YWJj']]) {
  assertEquals([encoded, plain], [btoa(plain), atob(encoded)]);
}
assertEquals('ab', atob(' Y W\nI'));
for (const code of ['btoa("€")', 'atob("Y")', 'atob("YW=I")']) assertEquals('InvalidCharacterError', assertThrows(code).name);
assertThrows(() => atob('Y'), DOMException, /not correctly encoded/);
assertThrows(() => atob(`${'A'.repeat(100)}Ā`), DOMException, 'Invalid character');
// A slice of a string with wider characters is stored in two bytes each.
assertEquals(btoa('a long enough text, été'), btoa('€a long enough text, été'.slice(1)));
assertEquals('a long enough text', atob('€YSBsb25nIGVub3VnaCB0ZXh0'.slice(1)));

// Only the first byte order mark of a stream is dropped, even if it comes in pieces.
const streaming = new TextDecoder();
const pieces = [bytes(0xef), bytes(0xbb, 0xbf), bytes(0xef, 0xbb, 0xbf), bytes(0xf0, 0x80), bytes(0xe2)];
assertEquals(['', '', '\ufeff', '\ufffd\ufffd', ''], pieces.map((piece) => streaming.decode(piece, { stream: true })));
assertEquals(['\ufffd', 'a'], [streaming.decode(), streaming.decode(bytes(0xef, 0xbb, 0xbf, 97))]);

for (const [expected, ...values] of [
  ['a😀', 0xfe, 0xff, 0, 97, 0xd8, 0x3d, 0xde, 0],
  ['\ufffda\ufffd', 0xde, 0, 0, 97, 0],
  ['\ufffd😀\ufffd', 0xd8, 0x3d, 0xd8, 0x3d, 0xde, 0, 0xd8, 0x3d, 0xde],
]) {
  const unaligned = bytes(0, ...values).subarray(1);
  assertEquals(expected, new TextDecoder('\tUnicodeFFFE ').decode(unaligned));
  const strictly = () => new TextDecoder('utf-16be', { fatal: true }).decode(unaligned);
  if (expected.includes('\ufffd')) assertThrows(strictly, TypeError, /utf-16be/);
}
assertEquals(['\x81Ÿÿ', '\x7f\xa0'], [bytes(0x81, 0x9f, 0xff), bytes(0x7f, 0xa0)].map((input) => new TextDecoder('ascii').decode(input)));
assertThrows(() => new TextDecoder('\u00a0utf-8'), RangeError);
assertThrows(() => new TextDecoder().decode('text'), TypeError, /ArrayBuffer/);
assertThrows(() => new TextEncoder().encodeInto('a', new Int8Array(1)), TypeError, /Uint8Array/);
