const base = 'http://user:pw@a.example/b/c?q#f';
for (const [input, expected] of [
  ['', 'http://user:pw@a.example/b/c?q'],
  ['../../d/./%2e%2E/e f', 'http://user:pw@a.example/e%20f'],
  ['http:d', 'http://user:pw@a.example/b/d'],
  ['\\\\other\\x', 'http://other/x'],
  [" \tHTTPS://EXAMPLE.com:443?a='é'#`\n", 'https://example.com/?a=%27%C3%A9%27#%60'],
  ['https://a@b:c@Bücher.example', 'https://a%40b:c@xn--bcher-kva.example/'],
  ['http://XN--A.xn--.example', 'http://xn--a.xn--.example/'],
  ['ws://0x7f.1:81', 'ws://127.0.0.1:81/'],
  ['ws://[0:0:1:0:0:0:1.2.3.4]', 'ws://[0:0:1::102:304]/'],
  ['file://localhost/C|/../x', 'file:///C:/x'],
  ['mailto:a b ?c', 'mailto:a b%20?c'],
  ['app:/..//x', 'app:/.//x'],
  ['app://Host\ud800', 'app://Host%EF%BF%BD'],
]) {
  assertEquals(expected, new URL(input, base).href);
}
for (const input of [
  'x',
  'http://',
  'http://a:65536',
  'http://a b',
  'http://xn--a.ü',
  'http://1.2.3.256',
  'http://[1::2::3]',
]) {
  assertEquals('ERR_INVALID_URL', assertThrows(() => new URL(input), TypeError).code);
  assertEquals([false, null], [URL.canParse(input), URL.parse(input)]);
}
assertEquals(['http://a.example', 'null'], [new URL(`blob:${base}`).origin, new URL('file:///').origin]);

const url = new URL(base);
Object.assign(url, { protocol: 'https', host: 'b.example:443/x', username: 'é', pathname: '?', hash: '' });
Object.assign(url, { protocol: 'app', port: 'x', hostname: 'c:1' }); // Each is ignored.
assertEquals('"https://%C3%A9:pw@b.example/%3F?q"', JSON.stringify(url));

// A URL and its parameters follow each other.
url.searchParams.append('a b', '1+1=2');
assertEquals('?q=&a+b=1%2B1%3D2', url.search);
url.search = 'z=1&y=%FF%zz&z=2';
assertEquals(
  [
    ['z', '1'],
    ['y', '\ufffd%zz'],
    ['z', '2'],
  ],
  [...url.searchParams],
);

const parameters = new URLSearchParams([
  ['b', 1],
  ['a', 2],
  ['b', 3],
  ['a', 4],
]);
parameters.sort();
parameters.delete('a', '4');
parameters.set('b', 5);
assertEquals(
  ['a=2&b=5', 2, null, ['5'], false],
  [`${parameters}`, parameters.size, parameters.get('c'), parameters.getAll('b'), parameters.has('a', '4')],
);
assertEquals(['x'], new URLSearchParams({ x: 1 }).keys().toArray());
assertThrows(() => new URLSearchParams([['a']]), TypeError);
assertThrows(() => parameters.append('a'), TypeError);
