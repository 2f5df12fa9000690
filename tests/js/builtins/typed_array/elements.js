const stored = (Type, ...values) => [...new Type(values)];
assertEquals([-128, 0, 1], stored(Int8Array, 128, NaN, 2 ** 32 + 1));
assertEquals([0, 2, 2, 255], stored(Uint8ClampedArray, -1, 1.5, 2.5, 300));
assertEquals([2 ** 32 - 1], stored(Uint32Array, '-1'));
assertEquals([65504, Infinity, 2 ** -24, -0, 2048, NaN], stored(Float16Array, 65519, 65520, 2 ** -24, -(2 ** -25), 2049, undefined));
assertEquals([2n ** 64n - 1n], [...new BigUint64Array(BigInt64Array.of(-1n))]);
assertThrows(() => new BigInt64Array(new Int8Array(0)), TypeError);

// A numeric key never becomes an ordinary property.
const array = new Uint8Array(1);
array[1] = array['-0'] = array[0.5] = array['00'] = 7;
assertEquals(['0', '00'], Object.keys(array));
assertFalse(Reflect.deleteProperty(array, 0));
assertThrows(() => Object.freeze(array), TypeError);

const view = new DataView(new ArrayBuffer(9), 1);
view.setFloat64(0, -2);
assertEquals([0xc000, 0xc0, -2, -(2n ** 62n)], [view.getUint16(0), view.getUint16(0, true), view.getFloat16(0), view.getBigInt64(0)]);
assertThrows(() => view.getInt16(7), RangeError, 'Offset is outside the bounds of the DataView');
