// What patterns match. Each case runs on a Latin-1 and on a UTF-16 copy of its subject, which get separate code.
function check(regexp, subject, expected) {
  const wide = ('\u2603' + subject + ' '.repeat(13)).slice(1, -13);
  for (const text of [subject, wide]) assertEquals(expected, regexp.exec(text), String(regexp));
}

// Alternatives keep their order when their prefixes are shared.
check(/a|ab|abc/, 'abc', ['a']);
check(/(?:ab|cd|a|abc)$/, 'abc', ['abc']);
check(/(?:a|ab)(?:c|bcd)(d*)/, 'abcd', ['abcd', '']);

// Loops.
check(/<.+>/, 'x<a><b>y', ['<a><b>']);
check(/<.+?>/, 'x<a><b>y', ['<a>']);
check(/a{2,3}?a{2}/, 'aaaaa', ['aaaa']);
check(/a{20}b/, 'a'.repeat(19) + 'b' + 'a'.repeat(21) + 'b', ['a'.repeat(20) + 'b']);
check(/(?:(a)b?){2,3}c/, 'aabac', ['aabac', 'a']);
check(/(.)*b/, 'aabb', ['aabb', 'b']);
check(/\w+@/, 'one two three@', ['three@']);
check(/\d{2}$/, '12345', ['45']);

// Each iteration clears its groups, and an empty one does not count.
check(/(?:(a)|(b))*/, 'ab', ['ab', undefined, 'b']);
check(/(a*)*/, 'b', ['', undefined]);
check(/(a*)+/, 'b', ['', '']);
check(/(?:(a)x|ay)/, 'ay', ['ay', undefined]);

// Assertions.
check(/^b$/m, 'a\nb\nc', ['b']);
check(/^b$/, 'a\nb', null);
check(/\bis\b.|\Bat/, 'this is cat', ['is ']);
check(/(?=(a+))a*b\1/, 'baaabac', ['aba', 'a']);
check(/(?!(a))\w/, 'ab', ['b', undefined]);
check(/(?<=(\d+)(\d+))$/, '1053', ['', '1', '053']);
check(/(?<!\$)\b\d+/, '$10 20', ['20']);
check(/(?<=\1(\w))d/, 'abdccd', ['d', 'c']);

// Backreferences.
check(/(['"]).*?\1/, `say "it's"`, [`"it's"`, '"']);
check(/(é)\1/i, 'éÉ', ['éÉ', 'é']);
check(/\1(a\1)/, 'aa', ['a', 'a']);
check(/(?:(?<x>a)|(?<x>b))\k<x>/, 'abb', ['bb', undefined, 'b']);

// Case, and modifiers.
check(/k/i, '\u212a', null);
check(/k/iu, '\u212a', ['\u212a']);
check(/\u0178/i, 'ÿ', ['ÿ']);
check(/[^a]/i, 'A', null);
check(/a(?i:b(?-i:c))/, 'aBC aBc', ['aBc']);
check(/(?s:.)./, '\n\nx', ['\nx']);

// Code points.
check(/^.$/u, '😀', ['😀']);
check(/\ude00/u, '😀', null);
check(/\ude00/, '😀', ['\ude00']);
check(/^(.*)(.)$/u, 'a😀', ['a😀', 'a', '😀']);
check(/(?<=^\p{L}+)!/u, 'я𐐨!', ['!']);
check(/\p{sc=Greek}+/u, 'abγδ', ['γδ']);
check(/\P{Lu}/iu, 'A', ['A']);
check(/\P{Lu}/iv, 'A', null);
check(/[\p{L}--[a-c]]+/v, 'abdé1', ['dé']);
check(/[\w&&[^\d]]+/v, '1a_2', ['a_']);
check(/[a\q{abc|ab|}]/v, 'abd', ['ab']);
check(/\p{RGI_Emoji_Flag_Sequence}/v, 'x🇧🇪', ['🇧🇪']);

// Annex B.
check(/\8\12\c]{a}/, '8\n\\c]{a}', ['8\n\\c]{a}']);
check(/[\d-x]+\k/, '1-xk', ['1-xk']);
check(/(?=a)*a/, 'a', ['a']);
