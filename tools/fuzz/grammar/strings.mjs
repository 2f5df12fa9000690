// Strings in each of their forms, and the methods that take patterns.
import { list, template } from '../template.mjs';
import { meddled } from './awkward.mjs';

const pattern = '/«a|(b)(x)?|(?<first>\\w)\\w|\\s*|(?:)|o.»/«|g|g|y|gu|gi|d»';
const piece = "'«|a|\\u20ac|1234567|abcdefghijklmnop|abcdefghijklmnopqrstuvwx\\xe9»'";
const replacement = "'«$&$&|[$1$2]|$<first>|$`|$$»'";

/** @type {import('./grammar.mjs').Families} */
export const families = {
  strings: {
    parameters: 's',
    templates: {
      n: list(
        '$s.length;; $s.charCodeAt($i);; $s.charCodeAt($n);; $s.indexOf($s);; $s.codePointAt($i);; $o[$s]',
      ),
      b: list('($s «===|==|!==|<|>=» $s);; $s'),
      s: list(`($s + $m);; ($s + '«a|bc|\\u20ac»');; ('«|x»' + $s);; \`\${$s}-\${$m}\`;; $s.charAt(«$i|$n»);; ($s[$i] ?? '');;
      String.fromCharCode($n);; $s.«slice|substring»($i);; ($b ? $s : $s);; (typeof $x);; String($m)`),
      x: list('$s;; $s[$n]'),
      statement: list(
        `let ~s = $s;;; #s = $s;;; #s += $m;;; for (const ^s of $s) { if (fuel-- < 0) break; LOOP }`,
      ),
    },
  },
  // Equal strings that are stored differently: interned, joined, sliced, or in two bytes without need.
  comparisons: {
    parameters: 's',
    templates: {
      s: list(`('a' + '«|b|bc»'.repeat($i & 1));; ($s + $s).slice(«0|1», «3|30»);; ('\\u20ac' + $s).slice(1);; (@sentence + $i);; @sentence.slice(«0|4», «3|19|99»);;
      '«ab|abd|abC|ab\\xe9|ab\\u0100|ab\\0|the quick brown fox»';; ($b ? $s : $s);; String($i);; $s[$i]`),
      b: list(
        '($s «===|!==|==|<|<=|>|>=» $s);; ($s «===|<|>=» $s);; ($s «==|<» $n);; $s?.«startsWith|endsWith|includes»($s«||, $i»)',
      ),
      x: list('$b;; $s'),
      statement: list(`let ~s = $s;;; log($b);;;
      switch («$s|$s|$v») { case 'a': #m += 1; break; case 'ab': #m += 2; case 'abc': BLOCK break; case '': case '1': #m += 3; break; «|default: #m--;|case $s: #m += 4;|case 1: #m += 5;»
      case 'x': case 'y': case 'h\\u20acllo': #m += 6; break; case 'the quick brown fox': case 'a': #m += 7; }`),
    },
  },
  // Short results are copied and long ones linked. No later step may change an earlier one.
  joining: {
    parameters: 's',
    templates: {
      s: list(
        `($s + ${piece} + «$m|$i|${piece}»);; (${piece} + $s + ${piece});; \`\${$s}\${${piece}}\${$m}\`;; (@sentence + ${piece})`,
      ),
      n: list('$s.«charCodeAt($i * 9)|at(-1)|length|slice(-3)»'),
      x: list('$s'),
      statement:
        list(`let ~s = $s;;; #s += ${piece};;; log($s);;; { const stem = $s + ${piece}, one = stem + ${piece}; log([stem + ${piece}, one, stem]); };;
      { let text = @sentence; for (let ~j = 0; ^^ < 5; ^^++) { text += ${piece}; if ($b) #s = text; LOOP } log(text); }`),
    },
  },
  stringMethods: {
    parameters: 's',
    templates: {
      s: list(`$s.«toUpperCase|toLowerCase|trim|trimStart|trimEnd|toWellFormed|normalize»();; $s.pad«Start|End»(«5|20», $s);; $s.repeat($i).slice(-30);;
      $s.concat($s, $n).slice(0, 40);; @sentence;; '« a\\t|\\xdf\\xff|\\u03a3a\\u03a3|\\ud83d\\ude00|a\\ud83d|e\\u0301|%41%e2%82%ac|a,b,,c»'`),
      statement: [
        ...list('let ~s = $s;'),
        ...meddled(
          '«$s|$s|@sentence|new String($s)»',
          `it.«at|charAt|charCodeAt|codePointAt|repeat»($a);; it.«slice|substring|substr»($a, $a);;
        it.«indexOf|lastIndexOf|includes|startsWith|endsWith|split»($w«|, $a»);; it.pad«Start|End»($a, $w);; it.«replace|replaceAll»($w, «$w|${replacement}|$c»);;
        it.«isWellFormed()|normalize('«NFD|NFKC»')|anchor($w)|concat($y, $y)»;; [...it];; String.raw({ raw: it }, $y, $y).slice(0, 60);; \`\${$y}\${it}\${$y}\`;;
        «encodeURI|encodeURIComponent|decodeURI|decodeURIComponent|escape|unescape|parseFloat|Number|RegExp.escape»(it);; parseInt(it, $a);;
        String.from«CharCode|CodePoint»($a, «$n|0x1f600»);; ($m).«toFixed|toPrecision|toExponential»($a);; Math.«max|min|imul»($a, $a, $a);;
        new Date(«0|NaN»).setUTC«Hours|FullYear|Month»($a, $a);; Date.UTC($a, $a, $a)`,
        ),
      ],
    },
  },
  // The protocol between strings and patterns. The subject `regexps` covers matching itself.
  patterns: {
    parameters: 's',
    templates: {
      b: list(`${pattern}.test($s);; @sticky.test($s)`),
      n: list(
        `@sticky.lastIndex;; (@sticky.lastIndex = $i);; @sticky.exec($s)?.index;; $s.search(${pattern})`,
      ),
      statement: meddled(
        `«${pattern}|${pattern}|@sticky|new (class extends RegExp { «|exec(text) { log(this.lastIndex); return super.exec(text); }» })(${pattern})»`,
        `it.«exec|test»($w);; «$s|@sentence».«match|search»(it);; [...$s.matchAll(it)];; «$s|@sentence».split(it«|, $a»);;
      «$s|@sentence».«replace|replaceAll»(it, «$w|${replacement}|$c|$c»);; it[Symbol.«replace|split|match|search»]($w, $y);;
      (it.lastIndex = $a, it.exec($s));; Array.from($s.matchAll(it), $c);; new RegExp(it«|, sly('«g|y|i»', it, $d)»);; [it.flags, it.source]`,
      ),
    },
  },
};

/** @type {import('./grammar.mjs').Declarations} */
export const declarations = {
  sentence: {
    code: template(
      `const sentence = 'the quick brown fox' + ' jumps «over|\\u20ac|abc» a lazy dog'.slice(«0|1»);`,
    ),
  },
  sticky: {
    code: template(`const sticky = /«[a-c]|(\\w)(b)?|(?:)»/«y|g|gy»;`),
    changes: list(
      `sticky.compile('«l|.»', 'g');;; sticky.exec = () => null;;; Object.freeze(sticky);;; sticky.lastIndex = «1.5|-1|'1'»;`,
    ),
  },
};
