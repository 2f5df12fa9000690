import Mustache from 'mustache';
const view = { people: [{ name: 'A&B' }, { name: 'C' }], none: [] };
console.log(
  Mustache.render('{{#people}}{{> row}}{{/people}}{{^none}}end{{/none}}', view, { row: '{{name}};' }),
);
