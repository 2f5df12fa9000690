const numbers = () => Int16Array.of(3, -1, 2);
assertEquals(Int16Array.of(-1, 2, 3), numbers().sort());
assertEquals(Int16Array.of(3, 2, -1), numbers().toSorted((a, b) => b - a));
assertEquals(Float32Array.of(-Infinity, -0, 0, 1, NaN), Float32Array.of(-NaN, 0, 1, -0, -Infinity).sort());
assertEquals(Int16Array.of(2, 9, 3), numbers().with(1, 9).reverse());
assertEquals(Int16Array.of(3, 3, -1), numbers().copyWithin(1, 0));
assertEquals(Int16Array.of(6, 4), numbers().filter((n) => n > 0).map((n) => n * 2));
assertEquals([1, -1, true], [numbers().indexOf(-1), numbers().indexOf(65535), Float64Array.of(NaN).includes(NaN)]);
assertEquals('3,7,7', String(numbers().fill(7, 1)));

const long = Int32Array.from({ length: 200 }, (_, index) => ((index * 77) % 200) * 1000 - 100000).sort();
assertTrue(long.every((value, index) => value === index * 1000 - 100000));

// The two may share their bytes.
const wide = Uint16Array.of(0x0101, 0x0202, 0, 0);
wide.set(new Uint8Array(wide.buffer, 0, 4));
assertEquals(Uint16Array.of(1, 1, 2, 2), wide);
wide.subarray(2).set([, 5.5]);
assertEquals(Uint16Array.of(1, 0, 5), wide.slice(1));
assertThrows(() => wide.set([1], 4), RangeError);

const bytes = Uint8Array.of(251, 255, 0, 1);
assertEquals(['+/8AAQ==', '-_8AAQ', 'fbff0001'], [bytes.toBase64(), bytes.toBase64({ alphabet: 'base64url', omitPadding: true }), bytes.toHex()]);
assertEquals([bytes, bytes], [Uint8Array.fromBase64('+/8A AQ'), Uint8Array.fromHex('FBff0001')]);
assertEquals({ read: 4, written: 3 }, bytes.setFromBase64('AAAAAAAA'));
assertThrows(() => Uint8Array.fromBase64('AR==', { lastChunkHandling: 'strict' }), SyntaxError);
const many = Uint8Array.from({ length: 40 }, (_, index) => index * 7);
assertEquals(many, Uint8Array.fromBase64(many.toBase64().replace(/.{18}/g, '$&\n')));
assertEquals({ read: 12, written: 9 }, new Uint8Array(9).setFromBase64(many.toBase64()));
