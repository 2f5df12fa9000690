// Turns a seed into a regular expression, and texts to match it with. Each term is made together with a way to
// sample what it matches, since a text of random characters would seldom get far into the pattern.
import * as efforts from './backtracking.mjs';
import { notInNode } from './engines.mjs';
import { Random } from './random.mjs';

/** @typedef {{source: string, sample: () => string, effort: efforts.Effort}} Term */

// A program keeps to one, so that terms compete for the same characters.
const alphabets = [
  'ab',
  'abc',
  'abAB',
  'ab1 _',
  'abc-.\n',
  'abcdefgh01 ',
  'aéÉÿŸµμß',
  'sSſkK\u212a',
  'aσςΣ€\u2028',
  'a😀😁𐐀𐐨',
  'a😀\ude00\ud83d',
].map((text) => [...text]);
const classEscapes = ['\\d', '\\D', '\\w', '\\W', '\\s', '\\S'];
const properties = ['L', 'Lu', 'Ll', 'ASCII', 'Script=Greek', 'Nd', 'Emoji', 'Any'];
// Annex B gives most of these a meaning, and the flags u and v reject them.
const oddities =
  String.raw`{ } ] a{,2} a{1 \c \ca \k \8 \07 \0 \x6 \x61 \u006 \u0061 \u{61} \- \p \_ (?=a)* [\b] [\d-a]
  [\c1] [] [^] (?:) () a** (?<a a{2,1} [b-a] \/ /`.split(/\s+/);
/**
 * Each with its least and most turns, and the least and the most times to repeat a sample.
 * @type {[string, number, number, number, number][]}
 */
const quantifiers = [
  ['*', 0, Infinity, 0, 3],
  ['*', 0, Infinity, 0, 3],
  ['+', 1, Infinity, 1, 3],
  ['+', 1, Infinity, 1, 3],
  ['?', 0, 1, 0, 1],
  ['?', 0, 1, 0, 1],
  ['{0}', 0, 0, 0, 0],
  ['{2}', 2, 2, 2, 2],
  ['{0,2}', 0, 2, 0, 3],
  ['{1,3}', 1, 3, 1, 4],
  ['{2,}', 2, Infinity, 1, 4],
  ['{5}', 5, 5, 5, 5],
];
const uses = ['exec', 'exec', 'exec', 'test', 'match', 'search', 'split', 'replace', 'replaceWithFunction'];

class Generator extends Random {
  alphabet = this.pick(alphabets);
  unicodeFlag = this.pick(['', '', '', 'u', 'v']);
  flags =
    [...'dgimsy'].filter((flag) => this.chance('gi'.includes(flag) ? 35 : 15)).join('') + this.unicodeFlag;
  /** @type {string[]} What each group has sampled last. */
  captures = [];
  /** @type {string[]} */
  names = [];
  /** @type {string[]} Their contents. */
  capturingLookbehinds = [];
  // Each quantifier multiplies the time that a failure can take.
  quantifiersLeft = 4;
  hasNestedQuantifiers = false;

  character = () => this.pick(this.alphabet);

  /** @param {number} most */
  noise(most) {
    return this.times(this.below(most + 1), this.character).join('');
  }

  /** @param {string} character */
  escape(character) {
    if (character === '-') return '\\x2d';
    return character === '.' ? '\\.' : character;
  }

  /** @returns {string} */
  classEscape() {
    const hasProperty = this.unicodeFlag !== '' && this.chance(40);
    return hasProperty ? `\\${this.pick('ppP')}{${this.pick(properties)}}` : this.pick(classEscapes);
  }

  /** @returns {string} */
  characterClass(depth = 0) {
    const single = () => this.escape(this.character());
    const range = () =>
      this.pick(['a-c', 'a-z', 'A-Z', '0-9', '\\0-a', 'b-\\xff', '\\x80-\\uffff', 'b-\\u0100']);
    const member = () => this.pick([single, single, single, range, () => this.classEscape()])();
    const operand = () =>
      this.chance(25) ? `\\q{${single()}${single()}|${single()}}` : this.characterClass(depth + 1);
    const isSet = this.unicodeFlag === 'v' && depth < 2 && this.chance(35);
    const members = isSet
      ? operand() + this.pick(['', '--', '&&']) + operand()
      : this.times(1 + this.below(3), member).join('');
    return `[${this.chance(members.includes('\\q') ? 2 : 30) ? '^' : ''}${members}]`;
  }

  /**
   * @param {number} depth
   * @returns {Term}
   */
  group(depth) {
    const opening = this.pick([
      '(',
      '(',
      '(',
      '(?<',
      '(?:',
      '(?:',
      `(?${this.pick(['i', '-i', 's', 'm-s'])}:`,
    ]);
    if (opening.endsWith(':')) {
      const inner = this.disjunction(depth);
      return { ...inner, source: `${opening}${inner.source})` };
    }
    const index = this.captures.push('') - 1;
    // Now and then a name is used twice, which different alternatives may do.
    const name = opening === '(' ? '' : 'abcdefghij'[this.chance(15) ? 0 : this.names.length % 10];
    if (name !== '') this.names.push(name);
    const { source, sample, effort } = this.disjunction(depth);
    return {
      source: `${opening}${name && `${name}>`}${source})`,
      sample: () => (this.captures[index] = sample().slice(0, 6)),
      effort,
    };
  }

  /**
   * @param {number} depth
   * @returns {Term}
   */
  lookaround(depth) {
    const groupsBefore = this.captures.length;
    const { source, effort } = this.disjunction(depth);
    const kind = this.pick(['=', '!', '<=', '<!']);
    if (kind === '<=' && this.captures.length > groupsBefore) this.capturingLookbehinds.push(source);
    return { source: `(?${kind}${source})`, sample: () => '', effort: efforts.lookaround(effort) };
  }

  /**
   * @param {number} depth
   * @returns {Term}
   */
  atom(depth) {
    const roll = this.below(100);
    if (roll < 30 && depth > 0) return this.group(depth - 1);
    if (roll < 37 && this.captures.length > 0) {
      const index = this.below(this.captures.length);
      const isNamed = this.names.length > 0 && this.chance(50);
      return {
        source: isNamed ? `\\k<${this.pick(this.names)}>` : `\\${index + 1}`,
        sample: () => this.captures[index],
        effort: efforts.backreference,
      };
    }
    if (roll < 72) {
      const character = this.character();
      return { source: this.escape(character), sample: () => character, effort: efforts.character };
    }
    const source = roll < 86 ? this.characterClass() : roll < 94 ? this.classEscape() : '.';
    return {
      source: roll === 99 ? this.pick(oddities) : source,
      sample: this.character,
      effort: efforts.character,
    };
  }

  /**
   * @param {number} depth
   * @returns {Term}
   */
  term(depth) {
    const roll = this.below(100);
    if (roll < 8)
      return { source: this.pick(['^', '$', '\\b', '\\B']), sample: () => '', effort: efforts.assertion };
    if (roll < 16 && depth > 0) return this.lookaround(depth - 1);
    if (roll < 26) {
      const word = this.times(2 + this.below(5), this.character);
      return {
        source: word.map(this.escape).join(''),
        sample: () => word.join(''),
        effort: efforts.sequence(word.map(() => efforts.character)),
      };
    }
    const isRepeated = this.chance(45) && this.quantifiersLeft-- > 0;
    const before = this.quantifiersLeft;
    const atom = this.atom(depth);
    if (!isRepeated) return atom;
    const hasChoices = this.quantifiersLeft !== before || atom.source.includes('|');
    this.hasNestedQuantifiers ||= hasChoices;
    // Even an empty text gives each of five turns all of its choices.
    const [quantifier, leastTurns, mostTurns, least, most] = this.pick(
      hasChoices ? quantifiers.slice(0, -1) : quantifiers,
    );
    return {
      source: atom.source + quantifier + (this.chance(25) ? '?' : ''),
      sample: () => this.times(least + this.below(most - least + 1), atom.sample).join(''),
      effort: efforts.repetition(atom.effort, leastTurns, mostTurns),
    };
  }

  /**
   * @param {number} depth
   * @returns {Term}
   */
  disjunction(depth) {
    const alternatives = this.times(this.pick([1, 1, 1, 2, 2, 3]), () =>
      this.times(this.chance(5) ? 0 : 1 + this.below(1 + depth), () => this.term(depth)),
    );
    return {
      source: alternatives.map((terms) => terms.map(({ source }) => source).join('')).join('|'),
      sample: () =>
        this.pick(alternatives)
          .map(({ sample }) => sample())
          .join(''),
      effort: efforts.choice(
        alternatives.map((terms) => efforts.sequence(terms.map(({ effort }) => effort))),
      ),
    };
  }

  /** @param {Term} pattern */
  text({ sample, effort }) {
    const parts = this.times(1 + this.below(2), () => this.noise(2) + sample());
    const characters = [...parts.join('')];
    if (this.chance(40)) characters.splice(this.below(characters.length), 1, this.noise(2));
    const text = characters.join('').slice(0, this.hasNestedQuantifiers ? 9 : efforts.longestText);
    // In upper case it can be longer.
    const body = () =>
      (this.chance(10) ? text.toUpperCase() : text).slice(0, efforts.affordableLength(effort));
    // The search for a start takes sixteen characters at a time, and UTF-16 has code of its own.
    const margin = () => (this.chance(this.hasNestedQuantifiers ? 0 : 20) ? '~'.repeat(this.below(36)) : '');
    return margin() + body() + (this.chance(15) ? '€' : margin());
  }
}

/**
 * Whether V8 is known to depart from the specification for such a pattern.
 * @param {string} source
 * @param {Generator} generator
 */
function departsInV8(source, { flags, unicodeFlag, alphabet, capturingLookbehinds }) {
  // It mixes up the flags inside and outside a modifier.
  if (/\(\?-?i/.test(source)) return true;
  // Under the flag v, it does not fold the case of these.
  if (flags.includes('i') && unicodeFlag === 'v' && /\\q|\{ASCII\}/.test(source)) return true;
  // It misses `s` in /ſ|s|ſ/i, as if it sorted alternatives by another folding than it matches by.
  if (flags.includes('i') && unicodeFlag === '' && /[ſ\u212a]/.test(source) && source.includes('|'))
    return true;
  // It sorts three or more alternatives by their first character even where they are matched from their last.
  if (capturingLookbehinds.some((inner) => inner.split('|').length > 2)) return true;
  // It tries to match between the halves of a surrogate pair, where an assertion can succeed.
  return unicodeFlag !== '' && alphabet.includes('😀') && /\\B|\(\?<?!/.test(source);
}

/**
 * @param {number} seed
 * @returns {string[]} The program's statements.
 */
export function generateRegExp(seed) {
  const generator = new Generator(seed);
  const pattern = generator.disjunction(2 + generator.below(2));
  const names = generator.flags.includes('g') ? [...uses, 'matchAll'] : uses;
  const use = () => {
    const text = JSON.stringify(generator.text(pattern));
    return `use('${generator.pick(names)}', regExp, ${text}, ${generator.pick([0, 0, 0, 1, 2, 5])});`;
  };
  return [
    ...(departsInV8(pattern.source, generator) ? [notInNode] : []),
    `const regExp = compile(${JSON.stringify(pattern.source)}, '${generator.flags}');`,
    ...generator.times(8, use),
  ];
}
