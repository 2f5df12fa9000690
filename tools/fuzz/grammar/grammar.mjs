// What programs are made of: families of templates (see template.mjs), for each kind of expression and for
// statements. awkward.mjs has more kinds.
//
//   m  certainly a number      i  a small index            o  an object with x and y    g  a function
//   n  probably a number       j  a small loop counter     r  an array                  v  a plain value of any type
//   z  a BigInt                k  another loop counter     t  a typed array             p  a property key
//   s  a string                b  a condition              h  a Map or a Set            x  anything
//
// Programs must end soon whatever their arguments are. So one side of every `+` is an m, which keeps strings
// from doubling, stores use an i, a loop over something that can grow uses up `fuel`, and callbacks run over
// arrays that have been cut `short`. They must also mean the same in every engine. So no message of an error
// becomes a value, no NaN is read as bits, and Math.fround hides the last bit of Math.sin.
import { list } from '../template.mjs';
import * as arrays from './arrays.mjs';
import { awkwardLiterals } from './awkward.mjs';
import * as buffers from './buffers.mjs';
import * as collections from './collections.mjs';
import * as control from './control.mjs';
import * as functions from './functions.mjs';
import * as iteration from './iteration.mjs';
import * as numbers from './numbers.mjs';
import * as objects from './objects.mjs';
import * as strings from './strings.mjs';

/**
 * @typedef {import('../template.mjs').Template} Template
 *
 * @typedef {object} Family
 * @property {Record<string, Template[]>} templates By kind, or for a `statement`.
 * @property {string} [parameters] The kinds of argument that it has most use for.
 * @property {boolean} [callsHelpers]
 *
 * @typedef {Record<string, Family>} Families
 * @typedef {Record<string, {code: Template, changes?: Template[]}>} Declarations
 */

const parts = [control, numbers, objects, arrays, buffers, strings, functions, iteration, collections];

/**
 * A program draws on `core` and a few other families, so that each of those meets itself often.
 * @type {Families}
 */
export const families = Object.assign({}, ...parts.map((part) => part.families));

/**
 * What a program declares if it mentions it, and what it may do to that between calls.
 * @type {Declarations}
 */
export const declarations = Object.assign({}, ...parts.map((part) => part.declarations));

/** Expressions that every family can use. @type {Record<string, Template[]>} */
export const literals = {
  m: list(`0;; 1;; 1;; 2;; 3;; 4;; 5;; 7;; 8;; 10;; 16;; 31;; 32;; 255;; 1000;; 65535;; (-1);; (-1);; (-2);; (-8);;
    «0.5|1.5|(-0.5)|(-0)|0.1|NaN|Infinity|1e10»;; «0x3fffffff|0x40000000|(-0x40000000)|46341»;;
    «0x7fffffff|(-0x80000000)|0x80000000|0xffffffff»`),
  i: list('0;; 0;; 1;; 1;; 2;; 3;; 4'),
  s: list(`'';; 'a';; 'x';; 'y';; 'abc';; '12';; 'h\\u20acllo'`),
  o: list('({ x: 1, y: 2 });; @shared;; @shared'),
  r: list('[1, 2, 3];; [0.5, 2];; [];; @table;; @table'),
  t: list('@typed'),
  g: list('@helper;; @helper;; @small'),
  z: list(`0n;; 1n;; 2n;; 3n;; (-1n);; 255n;; 0xffffffffn;; 6364136223846793005n;;
    «0x7fffffffffffffffn|(-0x8000000000000000n)|0xffffffffffffffffn|0x10000000000000000n»`),
  h: list(
    `new Set([1, 2, $v, 4]);; new Set([0.5, $m, 2]);; new Map([[1, $v], [2, 3], [$v, 4]]);; @set;; @map`,
  ),
  v: list(`$m;; $m;; $i;; $s;; «undefined|null|true|NaN|-0»;; «1n|Symbol.iterator|({})|[1]»`),
  p: list(`'x';; 'y';; '«z|w|name»';; 0;; «1|2|5»;; «'1'|'-0'|1.5|-1|4294967295|Symbol.split»`),
  ...awkwardLiterals,
};
