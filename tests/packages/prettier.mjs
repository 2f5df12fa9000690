import { format } from 'prettier';
import * as babel from 'prettier/plugins/babel';
import * as estree from 'prettier/plugins/estree';
import * as postcss from 'prettier/plugins/postcss';
const plugins = [babel, estree, postcss];
console.log(
  await format('const f=async(a,{b})=>{for(const x of a){await b(x,`${x}`)}}', { parser: 'babel', plugins }),
);
console.log(
  await format('a{color:RED;margin:0 0 0 0}@media(min-width:1px){b{top:0}}', { parser: 'css', plugins }),
);
