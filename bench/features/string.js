feature('append', (size) => {
  const items = words(size);
  return () => {
    let text = '';
    for (const item of items) text += item + ',';
    return keep(text).charCodeAt(size);
  };
});

feature('template', (size) => {
  const items = records(size);
  return () => items.map(({ id, name }) => `<li id="${id}">${name}</li>`);
});

feature('charCodeAt', (size) => {
  const text = prose(size);
  return () => {
    let hash = 0;
    for (let i = 0; i < text.length; i++) hash = (hash * 31 + text.charCodeAt(i)) | 0;
    return hash;
  };
});

feature('iterate', (size) => {
  const text = prose(size);
  return () => {
    let count = 0;
    for (const character of text) if (character === '_') count++;
    return count;
  };
});

feature('codePointAt', (size) => {
  const items = words(size);
  return () => sum(items, (item) => item.codePointAt(1) + keep(String.fromCodePoint(item.length)).length);
});

feature('indexOf', (size) => {
  const text = prose(size);
  return () => {
    let count = 0;
    for (let at = 0; (at = text.indexOf(' w', at) + 1); ) count++;
    return count;
  };
});

feature('includes', (size) => {
  const items = words(size);
  return () => sum(items, (item) => item.includes('a') + item.startsWith('w1') + item.endsWith('0'));
});

feature('slice', (size) => {
  const items = words(size);
  return () => items.map((item) => item.slice(1, -1).substring(1));
});

feature('split', (size) => {
  const text = prose(size);
  return () => text.split(' ');
});

feature('case', (size) => {
  const items = words(size);
  return () => items.map((item) => item.toUpperCase().toLowerCase());
});

feature('trim-pad', (size) => {
  const items = words(size);
  return () => items.map((item) => item.padStart(14).trim());
});

feature('replaceAll', (size) => {
  const text = prose(size);
  return () => text.replaceAll('_', '--');
});

feature('compare', (size) => {
  const items = words(size);
  const copies = words(size);
  return () => sum(items, (item, i) => (item === copies[i]) + (item < copies[size - 1 - i]));
});

feature('switch', (size) => {
  const items = list(size, (i) => 'if else for while other'.split(' ')[i % 5]);
  return () =>
    sum(items, (item) => {
      switch (item) {
        case 'if':
          return 1;
        case 'else':
          return 2;
        case 'for':
          return 3;
        case 'while':
          return 4;
        default:
          return 0;
      }
    });
});

feature('uri', (size) => {
  const text = prose(size);
  return () => decodeURIComponent(encodeURIComponent(text));
});
