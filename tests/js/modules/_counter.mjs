export let count = 0;
export var late; // eslint-disable-line no-var
export const limit = 3;
export function increment() {
  late = ++count;
}
export default class {}
export { limit as 'the limit', limit as '0' };
