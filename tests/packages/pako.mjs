import { deflate, gzip, inflate, ungzip } from 'pako';
const text = 'Grüße, 世界! '.repeat(500);
console.log(deflate(text).join());
for (const bytes of [inflate(deflate(text)), ungzip(gzip(text))])
  console.log(new TextDecoder().decode(bytes) === text);
