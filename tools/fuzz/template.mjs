// The notation that programs are described in. A template is JavaScript with these marks:
//
//   $k     an expression of kind k          #k     a variable of kind k that can be assigned
//   ^k     declares a constant of kind k    ~k     declares a variable of kind k
//   ^^     the name declared last           @name  a declaration, which the program then opens with
//   «a|b»  one of the choices               BLOCK  statements; also LOOP and FUNCTION for such bodies
//
// grammar/grammar.mjs lists the kinds.

/**
 * @typedef {string | {mark: string, followsArrow: boolean} | {choices: Piece[][]}} Piece
 * @typedef {object} Template
 * @property {Piece[]} pieces
 * @property {boolean} isDeclaration Whether the names that it declares outlast it.
 * @property {boolean} hasBody
 * @property {boolean} hasLoop
 * @property {boolean} hasFunction If so, `yield` and `await` cannot stand in it.
 */

const token = /(\^\^|[$#^~][a-z]\b|@\w+|BLOCK|LOOP|FUNCTION|«|»|\|(?:\n *)?)/;

/**
 * @param {string} text
 * @returns {Template}
 */
export function template(text) {
  /** @type {Piece[][][]} The choices that are open, outermost first. */
  const open = [[[]]];
  let followsArrow = false;
  text.split(token).forEach((part, index) => {
    const choices = open[open.length - 1];
    const pieces = choices[choices.length - 1];
    followsArrow ||= part.includes('=>');
    if (index % 2 === 0 || (part[0] === '|' && open.length === 1)) {
      if (part !== '') pieces.push(part.replace(/\n {3,}/g, ' '));
    } else if (part === '«') {
      open.push([[]]);
      pieces.push({ choices: open[open.length - 1] });
    } else if (part === '»') {
      open.pop();
    } else if (part[0] === '|') {
      choices.push([]);
    } else {
      pieces.push({ mark: part, followsArrow });
    }
  });
  if (open.length !== 1) throw new Error(`The choices do not nest in ${text}`);
  return {
    pieces: open[0][0],
    isDeclaration: /^(let|const) /.test(text),
    hasBody: /BLOCK|LOOP|FUNCTION/.test(text),
    hasLoop: text.includes('LOOP'),
    hasFunction: /=>|function|class|\S\([\w, ]*\) \{/.test(text),
  };
}

/**
 * Templates that `;;` separates. Each is put in the frame, in place of its `…`.
 * @param {string} text
 */
export function list(text, frame = '…') {
  return text
    .trim()
    .split(/;;\s+/)
    .map((part) => template(frame.replace('…', () => part)));
}

/**
 * Makes a template's choices, and replaces its marks.
 * @param {Piece[]} pieces
 * @param {import('./random.mjs').Random} random
 * @param {(mark: string, followsArrow: boolean) => string} replace
 * @returns {string}
 */
export function fill(pieces, random, replace) {
  let text = '';
  for (const piece of pieces) {
    if (typeof piece === 'string') text += piece;
    else if ('choices' in piece) text += fill(random.pick(piece.choices), random, replace);
    else text += replace(piece.mark, piece.followsArrow);
  }
  return text;
}
