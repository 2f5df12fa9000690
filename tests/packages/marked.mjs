import { marked } from 'marked';
console.log(
  marked.parse('# Title\n\n- *one*\n- [two](https://a.example/ü)\n\n| a | b |\n|---|--:|\n| `1` | ~~2~~ |'),
);
