// A test that the optimizer decides by a range or a type must keep the check that these come from.
load('tests/js/optimizer/_tiers.js');

const sumFits = (a, b) => a + b <= 0x7fffffff;
assertTrue(optimize(sumFits, 0x40000000, 1));
assertFalse(sumFits(0x7fffffff, 1));

const remainderIsNatural = (a, b) => ((a & 255) % (b & 7)) + 1 > 0;
assertTrue(optimize(remainderIsNatural, 9, 2));
assertFalse(remainderIsNatural(9, 0));

const isMissing = (array, index) => array[index] === undefined;
const holey = [0.5, , 1.5];
assertFalse(optimize(isMissing, holey, 0));
assertTrue(isMissing(holey, 1));

// Truncation drops the check for overflow, and with it the range.
const wrapsAround = (a, b) => (((a >>> 1) + (b >>> 1)) | 0) < 0;
assertFalse(optimize(wrapsAround, 2, 4));
assertTrue(wrapsAround(-1, -1));

const hasSignBit = (a) => (a >>> 0) >> 1 < 0;
assertFalse(optimize(hasSignBit, 2));
assertTrue(hasSignBit(-2));
