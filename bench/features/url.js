const addresses = (size) =>
  words(size).map((word, id) => `https://www.example.com/shop/${word}/item.html?id=${id}&ref=home#top`);
const queries = (size) => words(size).map((word, id) => `id=${id}&name=${word}&text=two+words%21&page=2`);

feature('parse', (size) => {
  const items = addresses(size);
  return () => sum(items, (item) => keep(new URL(item)).href.length);
});

feature('parts', (size) => {
  const items = addresses(size);
  return () =>
    sum(items, (item) => {
      const { origin, hostname, pathname, search } = new URL(item);
      return keep(origin).length + keep(hostname).length + keep(pathname).length + keep(search).length;
    });
});

feature('relative', (size) => {
  const items = words(size).map((word) => `../images/${word} é.png`);
  return () => sum(items, (item) => keep(new URL(item, 'https://example.com/a/b/c.html').href).length);
});

feature('can-parse', (size) => {
  const items = addresses(size).map((item, index) => (index % 4 === 0 ? item.slice(8) : item));
  return () => sum(items, (item) => Number(URL.canParse(item)));
});

feature('set', (size) => {
  const items = words(size);
  const url = new URL('https://example.com/a?b#c');
  return () =>
    sum(items, (item) => {
      url.pathname = item;
      url.hash = item;
      return keep(url.href).length;
    });
});

feature('append', (size) => {
  const items = words(size);
  return () => {
    const url = new URL('https://example.com/');
    for (const item of items) url.searchParams.append(item, 'value');
    return url.href;
  };
});

feature('query-parse', (size) => {
  const items = queries(size);
  return () => sum(items, (item) => keep(new URLSearchParams(item)).get('text').length);
});

feature('query-build', (size) => {
  const items = records(size).map((record) => ({ ...record, text: 'two words!' }));
  return () => sum(items, (item) => keep(new URLSearchParams(item).toString()).length);
});

feature('query-edit', (size) => {
  const items = words(size);
  const parameters = new URLSearchParams('id=1&name=a&text=b&page=2');
  return () =>
    sum(items, (item) => {
      parameters.set('name', item);
      parameters.append('extra', item);
      parameters.delete('extra');
      return parameters.get('name').length;
    });
});

feature('query-iterate', (size) => {
  const parameters = new URLSearchParams(dictionary(size));
  return () => {
    let total = 0;
    for (const [name, value] of parameters) total += keep(name).length + keep(value).length;
    return total;
  };
});

feature('query-sort', (size) => {
  const text = new URLSearchParams(dictionary(size)).toString();
  return () => {
    const parameters = new URLSearchParams(text);
    parameters.sort();
    return parameters.toString();
  };
});
