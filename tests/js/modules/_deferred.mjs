import './_slow.mjs';

order.push('deferred runs');
export let count = 0;
export const increment = () => ++count;
export const then = 'hidden';
