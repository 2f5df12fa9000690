// Built-ins and operators that test, compare or convert a value.
load('tests/js/optimizer/_tiers.js');

const join = (...parts) => parts.reduce((a, b) => a + b);
const values = [1, 1.5, -0, NaN, Infinity, 2 ** 40, '1', '', null, undefined, 1n, { valueOf: () => 2 }].map((a) => [a]);
for (const name of ['Boolean', 'Number', 'String', 'typeof Object', 'isFinite', 'isNaN']) agree(`${name}(a)`, values);
for (const name of ['isFinite', 'isInteger', 'isNaN']) agree(`Number.${name}(a)`, values);
agree('Object.is(a, b)', [[1, 1], [0, -0], [NaN, NaN], ['ab', join('a', 'b')], [1n, 1n]]);
agree('Object.is(a, "ab")', [['ab'], [join('a', 'b')], [1]]);
agree('String.prototype.valueOf.call(a)', [['a'], [new String('a')], [1]]);
agree('((type) => [type == "object", type === "function", type === "other"])(typeof a)', [[{}], [null], [Object], [1]]);
agree('parseInt(a)', values);
agree('Object.is(a, 1)', values);
agree('Object.getPrototypeOf(a) === Array.prototype', [[[]], [Object.create(null)], [1], [new Proxy({}, { getPrototypeOf: () => Array.prototype })]]);

const frozen = Object.freeze([1.5, 2]);
agree('[a == b, a < b]', [['a', 'b'], ['b', 'a'], ['ā', 'a'], ['', ''], [1, '1']]);
agree('a == b', [[frozen, null], [frozen, frozen], [true, 1], [null, undefined], [NaN, NaN]]);
agree('a == b', [[true, false], [true, true], [true, 1], [0, -0]]);
agree('(a > b) - (a < b) + (a === b) * 2', [[1, 2], [2, 1], [1, 1], [0.5, NaN]]);
agree('[a == b, 1 == b]', [['1', '1'], [1, '1'], [join('a', 'b'), 'ab'], [['ab'], 'ab'], [null, '']]);
