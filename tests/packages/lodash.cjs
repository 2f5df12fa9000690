const _ = require('lodash');
const fp = require('lodash/fp');
const people = [
  { name: 'Ada', age: 36 },
  { name: 'Alan', age: 41 },
  { name: 'Grace', age: 36 },
];
console.log(_(people).groupBy('age').mapValues('length').value(), fp.map('name')(people));
console.log(
  _.cloneDeep(new Map([[1, new Date(0)]])),
  _.template('<%- a %>')({ a: '<b>' }),
  _.camelCase('déjà vu'),
);
_.debounce(console.log, 5)('later');
