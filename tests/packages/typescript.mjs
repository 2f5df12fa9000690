import ts from 'typescript';
const source = `enum Color { Red }\nclass Box<T> { constructor(readonly item?: T) {} }\nconst size: number = 'big';`;
console.log(ts.transpileModule(source, { compilerOptions: { target: ts.ScriptTarget.ES5 } }).outputText);
const file = ts.createSourceFile('a.ts', source, ts.ScriptTarget.Latest);
const host = {
  getSourceFile: () => file,
  getDefaultLibFileName: () => 'lib.d.ts',
  getCurrentDirectory: () => '/',
  getCanonicalFileName: (name) => name,
  useCaseSensitiveFileNames: () => true,
  readFile: () => source,
  fileExists: (name) => name === 'a.ts',
};
const program = ts.createProgram(['a.ts'], { noLib: true, types: [] }, host);
console.log(program.getSemanticDiagnostics(file).map(({ code, messageText }) => `${code}: ${messageText}`));
