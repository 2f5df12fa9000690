assertEquals([-0, 0, 1, -1, -0, 2 ** 52 + 1], [-0.5, 0.49999999999999994, 0.5, -1.5, -0, 2 ** 52 + 1].map(Math.round));
assertEquals([-0, -1, -0, 2 ** 30], [Math.ceil(-0.5), Math.floor(-0.5), Math.trunc(-0.5), Math.abs(-(2 ** 30))]);
assertEquals([-1, -0, NaN], [-3, -0, 'x'].map(Math.sign));
assertEquals([32, 0, 31, -5], [Math.clz32(0), Math.clz32(-1), Math.clz32(2 ** 32 + 1), Math.imul(0xffffffff, 5)]);
assertEquals([5.050000190734863, 5.05078125, Infinity], [Math.fround(5.05), Math.f16round(5.05), Math.f16round(65520)]);
assertEquals([3, 3, 3, NaN], [Math.cbrt(27), Math.log2(8), Math.log10(1000), Math.pow(1, Infinity)]);

assertEquals([2, 1, 0, -0], [Math.max(1, 2), Math.min(1, 2), Math.max(-0, 0), Math.min(0, -0)]);
assertEquals([-Infinity, Infinity, NaN, 2.5], [Math.max(), Math.min(), Math.max(NaN, 1), Math.max(1, '2.5', null)]);
let converted = 0;
Math.min(NaN, { valueOf: () => converted++ });
assertEquals(1, converted);

assertEquals([5, 0, Infinity, NaN], [Math.hypot(3, 4), Math.hypot(), Math.hypot(NaN, -Infinity), Math.hypot(NaN, 1)]);
assertEquals(5 * 2 ** 1000, Math.hypot(3 * 2 ** 1000, 4 * 2 ** 1000));

assertEquals(0.1, Math.sumPrecise([1e308, 1e308, 0.1, -1e308, -1e308]));
assertEquals(-5e-324, Math.sumPrecise([1, -5e-324, -1]));
assertEquals(2 ** 53 + 2, Math.sumPrecise([2 ** 53, 1, 1e-300]));
assertEquals([-0, 0, NaN, Infinity], [[], [-0, 0], [Infinity, -Infinity], [1e308, 1e308]].map(Math.sumPrecise));
assertThrows(() => Math.sumPrecise(['1']), TypeError);

const samples = Array.from({ length: 50 }, Math.random);
assertTrue(samples.every((sample) => sample >= 0 && sample < 1));
assertEquals(50, new Set(samples).size);
