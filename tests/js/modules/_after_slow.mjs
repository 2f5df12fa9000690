import './_slow.mjs';

order.push('after slow');
