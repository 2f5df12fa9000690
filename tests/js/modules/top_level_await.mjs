import './_after_slow.mjs';
import './_quick.mjs';

assertEquals(['slow starts', 'quick', 'slow ends', 'after slow'], order);
