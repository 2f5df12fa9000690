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

// A URL that looks serialized takes a short cut, which a space in front of it prevents.
const parts = 'href origin protocol username password host hostname port pathname search hash'.split(' ');
const partsOf = (address) => address && parts.map((part) => address[part]);
for (const origin of ['https://a.example', 'http://a-1', 'http://1.2', 'http://a.0x1', 'http://a.', 'http://', 'http://A', 'http://a:80']) {
  for (const rest of ['', '/', '/a.b/c%41', '/a/./b', '/a/%2E%2e/b', '/a\\b', '/é', '/?', '/a?b=c?#d#', "/?'", '/#`', '/a\tb', '/a ']) {
    const general = URL.parse(` ${origin}${rest}`);
    assertEquals(partsOf(general), partsOf(URL.parse(origin + rest)));
    assertEquals(general !== null, URL.canParse(origin + rest));
    assertEquals(URL.parse('x?', ` ${origin}${rest}`)?.href, URL.parse('x?', origin + rest)?.href);
  }
}
assertEquals(
  ['ws://u:p@[::1]:8/a?b#c', 'ws://[::1]:8', 'ws:', 'u', 'p', '[::1]:8', '[::1]', '8', '/a', '?b', '#c'],
  partsOf(new URL('ws://u:p@[0::1]:08/a?b#c')),
);
assertEquals(['app:/.//x', 'null', 'app:', '', '', '', '', '', '//x', '', ''], partsOf(new URL('app:/.//x')));

for (const [before, setter, value, after] of [
  ['app:/.//x', 'host', 'h:1', 'app://h:1//x'],
  ['app:/x', 'pathname', '//y', 'app:/.//y'],
  ['http://a:443/', 'protocol', 'HTTPS:b', 'https://a/'],
  ['http://a:1/', 'host', 'b:65536', 'http://b:1/'],
  ['http://a/', 'hostname', 'b c', 'http://a/'],
  ['http://a:1/', 'port', '', 'http://a/'],
  ['http://u:p@a/', 'password', '', 'http://u@a/'],
  ['http://a/?b#c', 'search', '', 'http://a/#c'],
  ['http://a/', 'hash', '#', 'http://a/#'],
  ['file://h/a', 'host', 'localhost', 'file:///a'],
  ['mailto:a', 'pathname', 'b', 'mailto:a'],
]) {
  assertEquals(after, Object.assign(new URL(before), { [setter]: value }).href);
}

// Changes to the parameters show in whatever is read or set next.
const followed = new URL('http://a/?x#end');
followed.searchParams.append('y', '1');
assertEquals('#end', followed.hash);
followed.pathname = 'b';
assertEquals('http://a/b?x=&y=1#end', `${followed}`);
followed.searchParams.delete('x');
followed.searchParams.delete('y');
assertEquals(['', 'http://a/b#end', '#end'], [followed.search, followed.toJSON(), followed.hash]);
followed.searchParams.append('lost', '');
followed.href = 'http://c/??z';
assertEquals(['http://c/??z', [['?z', '']]], [followed.href, [...followed.searchParams]]);

assertEquals([['a b', 'c'], ['', 'd=e'], ['f', 'é%'], ['g', '']], [...new URLSearchParams('?a+b=c&&=d=e&f=%C3%A9%&g')]);
assertEquals('%EF%BF%BD=2&*-._=%7E+', `${new URLSearchParams({ '\ud800': 1, '*-._': '~ ', '\udc00': 2 })}`);
const shrinking = new URLSearchParams('a=1&b=2&a=3&c=4&a=5');
const seen = [];
for (const [name] of shrinking) shrinking.delete('a', void seen.push(name));
assertEquals([['a', 'c'], 'b=2&c=4'], [seen, `${shrinking}`]);
