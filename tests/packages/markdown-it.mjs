import markdownIt from 'markdown-it';
const text =
  '## "Quotes" -- &copy; www.a.example\n\n1. [link](https://münchen.example/a%20b)\n\n```js\n1 < 2\n```';
console.log(markdownIt({ linkify: true, typographer: true }).render(text));
