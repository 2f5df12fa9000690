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
