import Handlebars from 'handlebars/dist/cjs/handlebars.js';

export function makeInput(random, size) {
  const piece = () =>
    random.oneOf(
      () => `<h2 class="${random.word()}">{{title}} ({{@index}})</h2>`,
      () => `{{#if urgent}}<b>${random.sentence()}</b>{{else}}{{status}}{{/if}}`,
      () => `{{#with customer}}<a href="mailto:{{email}}">{{upper name}}</a>{{/with}}`,
      () =>
        `<ul>{{#each items as |item|}}<li>{{item.name}} &times; {{count}} for {{../id}}</li>{{/each}}</ul>`,
    );
  const template = () => `{{#each orders}}${random.list(8, piece).join('\n')}{{/each}}`;
  return { templates: random.list(size, template), orders: random.list(30, (id) => random.order(id)) };
}

export function run({ templates, orders }) {
  const helpers = { upper: (text) => text.toUpperCase() };
  return templates.map((template) => Handlebars.compile(template)({ orders }, { helpers }));
}
