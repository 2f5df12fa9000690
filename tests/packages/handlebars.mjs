import Handlebars from 'handlebars';
Handlebars.registerHelper('loud', (text) => text.toUpperCase());
Handlebars.registerPartial('item', '<li>{{@index}} {{loud this}}</li>');
console.log(Handlebars.compile('{{#each items}}{{> item}}{{else}}none{{/each}}')({ items: ['a', '<b>'] }));
