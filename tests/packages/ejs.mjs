import ejs from 'ejs';
console.log(
  ejs.render('<% for (const item of items) { %><li><%= item %></li><% } %>', { items: ['a', '<b>'] }),
);
console.log(await ejs.render('<%- await value %>', { value: Promise.resolve('<i>') }, { async: true }));
