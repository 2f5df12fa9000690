// TextEncoder and TextDecoder (the WHATWG Encoding standard), and atob and btoa (HTML).
//
// The classes are written in JavaScript, around the two conversions that the API does anyway: from a string
// to UTF-8 and back. Each is compiled when a script first names it.
#include "host.h"

namespace i6::shell {
namespace {

constexpr std::string_view encoder_source = R"js((toUtf8) => class TextEncoder {
  get encoding() { return 'utf-8'; }
  get [Symbol.toStringTag]() { return 'TextEncoder'; }

  encode(input = '') { return toUtf8(`${input}`); }

  encodeInto(source, destination) {
    if (!(destination instanceof Uint8Array)) throw new TypeError('The destination must be a Uint8Array');
    source = `${source}`;
    let read = 0;
    let written = 0;
    while (read < source.length) {
      const point = source.codePointAt(read);
      const size = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
      if (written + size > destination.length) break;
      written += size;
      read += size === 4 ? 2 : 1;
    }
    destination.set(toUtf8(source.slice(0, read)));
    return { read, written };
  }
})js";

constexpr std::string_view decoder_source = R"js((fromUtf8) => {
  const invalid = (encoding) => new TypeError(`The encoded data was not valid for encoding ${encoding}`);

  function fromUnits(count, unitAt) {
    let text = '';
    for (let start = 0; start < count; start += 4096) {
      text += String.fromCharCode(...Array.from({ length: Math.min(4096, count - start) }, (_, i) => unitAt(start + i)));
    }
    return text;
  }

  const utf8 = {
    name: 'utf-8',
    labels: 'utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8',
    // The bytes at the end that begin a character, and could be followed by the rest of it.
    unfinished(bytes) {
      let count = 1;
      while (count < 3 && (bytes.at(-count) & 0xc0) === 0x80) count++;
      const lead = bytes.at(-count);
      const size = lead >= 0xf5 ? 0 : lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc2 ? 2 : 0;
      return count < size && fromUtf8(bytes.subarray(-count)).length === 1 ? count : 0;
    },
    decode(bytes, fatal) {
      const text = fromUtf8(bytes);
      if (fatal && text.includes('\ufffd')) {
        const encoded = new TextEncoder().encode(text);
        if (encoded.length !== bytes.length || encoded.some((byte, i) => byte !== bytes[i])) throw invalid(this.name);
      }
      return text;
    },
  };

  const utf16 = (name, labels, high) => ({
    name,
    labels,
    unfinished(bytes) {
      const odd = bytes.length % 2;
      return (bytes[bytes.length - odd - 2 + high] & 0xfc) === 0xd8 ? odd + 2 : odd;
    },
    decode(bytes, fatal) {
      const unfinished = this.unfinished(bytes);
      const text = fromUnits((bytes.length - unfinished) / 2, (i) => (bytes[2 * i + high] << 8) | bytes[2 * i + 1 - high]);
      if (fatal && (unfinished > 0 || !text.isWellFormed())) throw invalid(name);
      return text.toWellFormed() + (unfinished > 0 ? '\ufffd' : '');
    },
  });

  const from0x80 = '\u20ac\x81\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152\x8d\u017d\x8f' +
                   '\x90\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153\x9d\u017e\u0178';
  const windows1252 = {
    name: 'windows-1252',
    labels: 'windows-1252 cp1252 x-cp1252 latin1 l1 ascii us-ascii iso-8859-1 iso8859-1 iso88591 iso_8859-1',
    unfinished: () => 0,
    decode: (bytes) => fromUnits(bytes.length, (i) => from0x80.charCodeAt(bytes[i] - 0x80) || bytes[i]),
  };

  const encodings = [utf8, utf16('utf-16le', 'utf-16le utf-16 ucs-2 unicode', 1), utf16('utf-16be', 'utf-16be', 0), windows1252];

  function bytesOf(input) {
    if (ArrayBuffer.isView(input)) return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
    if (input instanceof ArrayBuffer || input instanceof SharedArrayBuffer) return new Uint8Array(input);
    throw new TypeError('The input must be an ArrayBuffer or a view on one');
  }

  return class TextDecoder {
    #encoding;
    #fatal;
    #ignoreBOM;
    #pending = [];
    #atStart = true;

    constructor(label = 'utf-8', options = undefined) {
      const wanted = `${label}`.trim().toLowerCase();
      this.#encoding = encodings.find(({ labels }) => labels.split(' ').includes(wanted));
      if (!this.#encoding) throw new RangeError(`The "${label}" encoding is not supported`);
      this.#fatal = Boolean(options?.fatal);
      this.#ignoreBOM = Boolean(options?.ignoreBOM);
    }

    get encoding() { return this.#encoding.name; }
    get fatal() { return this.#fatal; }
    get ignoreBOM() { return this.#ignoreBOM; }
    get [Symbol.toStringTag]() { return 'TextDecoder'; }

    decode(input = new Uint8Array(), options = undefined) {
      let bytes = bytesOf(input);
      if (this.#pending.length > 0) {
        const joined = new Uint8Array(this.#pending.length + bytes.length);
        joined.set(this.#pending);
        joined.set(bytes, this.#pending.length);
        bytes = joined;
      }
      const stream = Boolean(options?.stream);
      const end = bytes.length - (stream ? this.#encoding.unfinished(bytes) : 0);
      const dropsMark = this.#atStart && !this.#ignoreBOM;
      this.#pending = bytes.slice(end);
      this.#atStart = !stream || (this.#atStart && end === 0);
      const text = this.#encoding.decode(bytes.subarray(0, end), this.#fatal);
      return dropsMark && text.startsWith('\ufeff') ? text.slice(1) : text;
    }
  };
})js";

constexpr std::string_view base64_source = R"js((name) => {
  const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

  // Splits a run of `from`-bit numbers into `to`-bit ones, and returns the bits that are left over, at the top
  // of one more.
  function regroup(count, numberAt, from, to, emit) {
    let bits = 0;
    let held = 0;
    for (let i = 0; i < count; i++) {
      bits = ((bits << from) | numberAt(i)) & 0xffff;
      for (held += from; held >= to; held -= to) emit((bits >> (held - to)) & ((1 << to) - 1));
    }
    return (bits << (to - held)) & ((1 << to) - 1);
  }

  function invalid(message) {
    return Object.assign(new Error(message), { name: 'InvalidCharacterError', code: 5 });
  }

  return {
    btoa(data) {
      if (arguments.length === 0) throw new TypeError('btoa needs an argument');
      const bytes = `${data}`;
      if (/[^\0-\xff]/.test(bytes)) throw invalid('Invalid character');
      let text = '';
      const rest = regroup(bytes.length, (i) => bytes.charCodeAt(i), 8, 6, (digit) => (text += alphabet[digit]));
      return bytes.length % 3 === 0 ? text : text + alphabet[rest] + '='.repeat(3 - (bytes.length % 3));
    },
    atob(data) {
      if (arguments.length === 0) throw new TypeError('atob needs an argument');
      let text = `${data}`.replace(/[\t\n\f\r ]/g, '');
      if (text.length % 4 === 0) text = text.replace(/==?$/, '');
      if (/[^A-Za-z0-9+/]/.test(text)) throw invalid('Invalid character');
      if (text.length % 4 === 1) throw invalid('The string to be decoded is not correctly encoded.');
      let bytes = '';
      regroup(text.length, (i) => alphabet.indexOf(text[i]), 6, 8, (byte) => (bytes += String.fromCharCode(byte)));
      return bytes;
    },
  }[name];
})js";

Result<Value> to_utf8(const Call& call) {
  const std::string text = I6_TRY(call[0].to_string());
  return call.isolate.make_bytes({reinterpret_cast<const uint8_t*>(text.data()), text.size()});
}

Result<Value> from_utf8(const Call& call) {
  const std::span<uint8_t> bytes = I6_TRY(call[0].bytes());
  return call.isolate.make_string({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

// The global's value is what the function in `source` returns for `argument`.
template <typename Argument>
Result<void> define_in_script(Isolate& js, const char* name, std::string_view source, Argument argument) {
  return js.set_lazily(name, [&js, source, argument]() -> Result<Value> {
    const Value arguments[] = {I6_TRY(js.make(argument))};
    return I6_TRY(js.eval(source, "<shell>")).call(arguments);
  });
}

}  // namespace

Result<void> define_text_codecs(Isolate& js) {
  I6_TRY(define_in_script(js, "TextEncoder", encoder_source, to_utf8));
  I6_TRY(define_in_script(js, "TextDecoder", decoder_source, from_utf8));
  I6_TRY(define_in_script(js, "atob", base64_source, "atob"));
  return define_in_script(js, "btoa", base64_source, "btoa");
}

}  // namespace i6::shell
