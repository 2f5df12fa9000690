import { Liquid } from 'liquidjs';
const template =
  '{% for n in names %}{{ n | capitalize | append: "!" }}{% endfor %} {{ day | date: "%B %d, %Y" }}';
console.log(
  await new Liquid().parseAndRender(template, { names: ['ada', 'alan'], day: '2024-02-29T00:00:00Z' }),
);
