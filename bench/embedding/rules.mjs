// A generated library of business rules, and orders for it to judge.

const librarySize = 200_000;
const tenants = 8;
const countries = ['DE', 'FR', 'US', 'JP', 'BR', 'IN', 'GB', 'CA'];
const categories = ['books', 'garden', 'tools', 'toys', 'food', 'music', 'sport'];

/** @param {number} seed */
function randomSource(seed) {
  /** @param {number} bound */
  const below = (bound) => ((seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) >>> 8) % bound;
  /** @param {string[]} choices */
  const pick = (choices) => choices[below(choices.length)];
  return { below, pick };
}

/**
 * @param {number} number
 * @param {ReturnType<typeof randomSource>} random
 */
function makeRule(number, { below, pick }) {
  const conditions = [
    `order.items.some((item) => item.category === '${pick(categories)}' && item.count > ${below(6)})`,
    `order.items.reduce((sum, item) => sum + item.cents * item.count, 0) > ${below(400_000)}`,
    `['${pick(countries)}', '${pick(countries)}'].includes(order.customer.address.country)`,
    `/^[a-${pick(['f', 'm', 't'])}]\\w*@/.test(order.customer.email)`,
    `order.customer.years >= ${below(10)} || order.coupons.length > ${below(3)}`,
    `order.items.filter((item) => item.sku.startsWith('${pick(['A', 'B', 'C'])}')).length > ${below(8)}`,
  ];
  const actions = [
    `verdict.discount += Math.round(order.items[${below(10)}].cents * ${below(30) / 100});`,
    `verdict.notes.push(\`rule ${number} applies to \${order.customer.name}\`);`,
    `verdict.risk = Math.max(verdict.risk, ${below(100)} - order.customer.years);`,
    `verdict.flags['${pick(['review', 'gift', 'express', 'bulk'])}'] = ${number};`,
  ];
  return `
rules[${number % tenants}].push({
  name: 'rule-${number}',
  priority: ${below(5)},
  when(order) {
    return (${pick(conditions)}) &&
      (${pick(conditions)});
  },
  apply(order, verdict) {
    ${pick(actions)}
  },
});`;
}

/** Each request runs the rules of one tenant in eight. */
export function makeLibrary() {
  const random = randomSource(1);
  let source = `const rules = Array.from({ length: ${tenants} }, () => []);
async function rulesOf(tenant) {
  return rules[tenant].toSorted((a, b) => b.priority - a.priority);
}
async function handle(order) {
  const verdict = { order: order.id, discount: 0, risk: 0, notes: [], flags: {} };
  for (const rule of await rulesOf(order.tenant)) if (rule.when(order)) rule.apply(order, verdict);
  return verdict;
}`;
  for (let number = 0; source.length < librarySize; number++) source += makeRule(number, random);
  return source;
}

/**
 * JSON texts of 2 KB each.
 * @param {number} seed
 * @param {number} count
 */
export function makeOrders(seed, count) {
  const { below, pick } = randomSource(seed);
  return Array.from({ length: count }, (_, index) => {
    const name = pick(['ada', 'bo', 'kim', 'noor', 'sam', 'yuki']) + below(1000);
    return JSON.stringify({
      id: below(1e6),
      tenant: index % tenants,
      customer: {
        name,
        email: `${name}@example.com`,
        years: below(12),
        address: { country: pick(countries) },
      },
      coupons: Array.from({ length: below(4) }, () => `SAVE${below(50)}`),
      items: Array.from({ length: 22 }, () => ({
        sku: pick(['A', 'B', 'C', 'D']) + below(1e7),
        title: `${pick(['red', 'large', 'light'])} ${pick(['box', 'kit', 'set'])}`,
        category: pick(categories),
        count: 1 + below(6),
        cents: 100 + below(5000),
      })),
    });
  });
}
