// The web's globals for text and bytes. An item is one short text, or one word of a long text.
const sentences = (size, joint) => words(size).map((word) => [word, 'is', 'short', word].join(joint));
const texts = {
  ascii: (size) => prose(size),
  latin1: (size) => words(size).join(' été '),
  mixed: (size) => words(size).join(' wörd— '),
  cjk: (size) =>
    list(size, (index) => `日本語の文章${String.fromCharCode(0x4e00 + (scramble(index) % 9000))}`).join('。'),
};
const lastOf = (sequence) => [sequence.length, sequence.at(-1)];

feature('btoa', (size) => {
  const text = prose(size);
  return () => lastOf(keep(btoa(text)));
});

feature('atob', (size) => {
  const text = btoa(prose(size));
  return () => lastOf(keep(atob(text)));
});

feature('btoa-short', (size) => {
  const items = sentences(size, ' ');
  return () => sum(items, (item) => keep(btoa(item)).length);
});

feature('atob-short', (size) => {
  const items = sentences(size, ' ').map((item) => btoa(item));
  return () => sum(items, (item) => keep(atob(item)).length);
});

for (const [kind, makeText] of Object.entries(texts)) {
  feature(`encode-${kind}`, (size) => {
    const text = makeText(size);
    const encoder = new TextEncoder();
    return () => lastOf(keep(encoder.encode(text)));
  });

  feature(`decode-${kind}`, (size) => {
    const bytes = new TextEncoder().encode(makeText(size));
    const decoder = new TextDecoder();
    return () => lastOf(keep(decoder.decode(bytes)));
  });
}

feature('encode-short', (size) => {
  const items = sentences(size, ' ');
  const encoder = new TextEncoder();
  return () => sum(items, (item) => keep(encoder.encode(item)).length);
});

feature('encode-into', (size) => {
  const items = sentences(size, ' ');
  const encoder = new TextEncoder();
  const target = new Uint8Array(100);
  return () => sum(items, (item) => keep(encoder.encodeInto(item, target)).written);
});

feature('decode-short', (size) => {
  const items = sentences(size, ' ').map((item) => new TextEncoder().encode(item));
  const decoder = new TextDecoder();
  return () => sum(items, (item) => keep(decoder.decode(item)).length);
});

feature('new-decoder', (size) => {
  const items = sentences(size, ' ').map((item) => new TextEncoder().encode(item));
  return () => sum(items, (item) => keep(new TextDecoder('utf-8', { fatal: true }).decode(item)).length);
});

feature('decode-stream', (size) => {
  const bytes = new TextEncoder().encode(texts.mixed(size));
  const chunks = list(Math.ceil(bytes.length / 1000), (index) =>
    bytes.slice(index * 1000, index * 1000 + 1000),
  );
  const decoder = new TextDecoder();
  return () => sum(chunks, (chunk) => keep(decoder.decode(chunk, { stream: true })).length);
});

for (const [label, isLittleEndian] of [
  ['utf-16le', true],
  ['utf-16be', false],
]) {
  feature(`decode-${label}`, (size) => {
    const text = texts.mixed(size);
    const view = new DataView(new ArrayBuffer(text.length * 2));
    for (let i = 0; i < text.length; i++) view.setUint16(i * 2, text.charCodeAt(i), isLittleEndian);
    const decoder = new TextDecoder(label);
    return () => lastOf(keep(decoder.decode(view)));
  });
}

feature('decode-windows-1252', (size) => {
  const bytes = Uint8Array.from(words(size).join(' \x93\xe9t\xe9\x94 '), (character) =>
    character.charCodeAt(0),
  );
  const decoder = new TextDecoder('windows-1252');
  return () => lastOf(keep(decoder.decode(bytes)));
});
