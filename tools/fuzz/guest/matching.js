// Puts a regular expression through its methods.
/* exported use, compile */

function showMatch(match) {
  return match && [[...match], match.index, match.groups, match.indices, match.indices?.groups];
}

function showLegacyProperties() {
  return [RegExp.$1, RegExp.$2, RegExp.lastMatch, RegExp.lastParen, RegExp.leftContext, RegExp.rightContext];
}

const regExpUses = {
  exec: (regExp, text) => [showMatch(regExp.exec(text)), regExp.lastIndex, showMatch(regExp.exec(text))],
  test: (regExp, text) => regExp.test(text) && showLegacyProperties(),
  match: (regExp, text) => text.match(regExp),
  matchAll: (regExp, text) => Array.from(text.matchAll(regExp), (match) => [match.index, ...match]),
  search: (regExp, text) => text.search(regExp),
  split: (regExp, text) => text.split(regExp),
  replace: (regExp, text) => text.replace(regExp, "<$&|$1|$2|$<a>|$01|$10|$$|$`|$'>"),
  replaceWithFunction: (regExp, text) => text.replace(regExp, (...parts) => (log(parts), '-')),
};

function use(name, regExp, text, lastIndex) {
  regExp.lastIndex = lastIndex;
  call(regExpUses[name], regExp, text);
  log(regExp.lastIndex);
}

function compile(pattern, flags) {
  try {
    return new RegExp(pattern, flags);
  } catch (error) {
    log(error);
    return /invalid/;
  }
}
