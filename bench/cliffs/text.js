// Work on text and bytes that is slow if it is done a character at a time. Most are one call on a long input.

const lines = (size, word) => list(size, (index) => word + index).join('\n');
const ascii = (size) => lines(size, 'word ');
const mixed = (size) => lines(size, 'wörd— ');
const utf8 = (size) => new TextEncoder().encode(mixed(size));
const utf16 = (size) => Uint16Array.from(mixed(size), (character) => character.charCodeAt(0));

function oneCall(name, makeInput, convert) {
  cliff(name, 200_000, (size) => {
    const input = makeInput(size);
    return () => convert(input);
  });
}

oneCall('btoa', ascii, (text) => btoa(text));
oneCall(
  'atob',
  (size) => btoa(ascii(size)),
  (text) => atob(text),
);
oneCall('escape', mixed, escape);
oneCall('unescape', (size) => escape(mixed(size)), unescape);
oneCall('encode-uri', mixed, encodeURIComponent);
oneCall('decode-uri', (size) => encodeURIComponent(mixed(size)), decodeURIComponent);
oneCall('encode-utf-8', mixed, (text) => keep(new TextEncoder().encode(text)).length);
oneCall('decode-utf-8', utf8, (bytes) => new TextDecoder().decode(bytes));
oneCall('decode-utf-16', utf16, (units) => new TextDecoder('utf-16le').decode(units));
// Versions of Node disagree on the characters.
oneCall('decode-latin1', utf8, (bytes) => keep(new TextDecoder('latin1').decode(bytes)).length);

cliff('short-tokens', 200_000, (size) => () => {
  let length = 0;
  for (let i = 0; i < size; i++)
    length += keep(atob(btoa(`{"sub":"someone","scope":"read write","exp":${i}}`))).length;
  return length;
});

cliff('uuids', 100_000, (size) => () => {
  let length = 0;
  for (let i = 0; i < size; i++) length += keep(crypto.randomUUID()).length;
  return length;
});
