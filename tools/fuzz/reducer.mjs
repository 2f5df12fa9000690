// Makes a failing program smaller, a statement at a time.

/**
 * The index of the line that ends the statement that starts at a line. Blocks are told by their indentation.
 * @param {string[]} lines
 * @param {number} start
 */
function endOfStatement(lines, start) {
  const indentation = lines[start].search(/\S/);
  let end = start;
  while (end + 1 < lines.length && (lines[end].endsWith('{') || lines[end].search(/\S/) > indentation)) end++;
  return end;
}

/**
 * @param {string} source
 * @param {(source: string) => boolean} stillFails
 */
export function reduce(source, stillFails) {
  let lines = source.trimEnd().split('\n');
  // Going backwards removes the uses of a name before its declaration.
  for (let start = lines.length - 2; start > 0; start--) {
    if (lines[start].trimStart().startsWith('}')) continue;
    const rest = [...lines.slice(0, start), ...lines.slice(endOfStatement(lines, start) + 1)];
    if (stillFails(rest.join('\n'))) lines = rest;
  }
  return lines.join('\n') + '\n';
}
