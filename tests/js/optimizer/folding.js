// Arithmetic that the optimizer simplifies gives what the interpreter gives.
load('tests/js/optimizer/_tiers.js');

const words = [[-1, -2], [0, 0], [1, -1], [2 ** 31, 2 ** 31], [5, 7], [1.5, NaN]];
agree('((a >>> 0) + (b >>> 0)) / 2 ** 32 | 0', words);
agree('((a >>> 0) + (b >>> 0) + (a >>> 0) + 3) / 4 | 0', words);
agree('((a >>> 0) + (b | 0)) / 2 ** 32 | 0', words);
agree('((a >>> 0) + (b >>> 0)) / 3 | 0', words);
agree('((a >>> 0) + (b >>> 0)) / -4 | 0', words);

const factors = [[3, 4], [0, -4], [-4, 0], [0, 0], [2 ** 20, 2 ** 20], [-0, 1]];
for (const source of ['a * b + a', 'a * b + b * a', 'a * b - a', 'b - a * b', 'a * b - b * a', '[a * b + 1, a * b]'])
  agree(source, factors);

const numbers = [[1.5], [-1.5], [0], [-0], [NaN], [Infinity], [-7], ['3'], [undefined]];
for (const source of ['a * 1', '1 * a', 'a / 1', 'a * 2 ** 0.5', 'Math.sign(a)']) agree(source, numbers);
agree('Math.sign(a)', [[3], ...numbers]);
