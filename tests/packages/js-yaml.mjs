import { dump, load } from 'js-yaml';
const value = load('base: &base {a: 1, b: [0x1f, .inf, ~]}\ncopy: *base\ntext: |\n  two\n  lines\n');
console.log(value);
console.log(dump(value));
