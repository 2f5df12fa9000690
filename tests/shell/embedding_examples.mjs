// What the programs of examples/embedding print.
export const expectedOutputs = {
  hello: '3\n',
  plugins: `titles: done
typo: TypeError: document.apend is not a function (line 2)
spins: The script reached the time limit
hoards: The script reached the heap limit
Notes, ending in '2 lines'
`,
  requests: [119, 238, 357, 476].map((total) => `{"total":${total},"served":1}\n`).join(''),
  counter: '1\n2\n3\n30\nThe script reached the time limit\n',
};
