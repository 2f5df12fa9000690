(globalThis.order ??= []).push('slow starts');
await 0;
order.push('slow ends');
