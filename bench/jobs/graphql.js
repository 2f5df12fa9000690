import { buildSchema, graphql } from 'graphql';

const types = `
  type Customer { name: String!, email: String!, age: Int }
  type Item { name: String!, count: Int!, price: Float! }
  type Order { id: ID!, title: String!, status: String, customer: Customer!, tags: [String!]!, items: [Item!]! }
  type Query { orders(from: Int!, count: Int = 20): [Order!]! }`;

export function makeInput(random, size) {
  const query = () => `
    query Page($from: Int!) { ${random.word()}: orders(from: $from) { id title ...Details } }
    fragment Details on Order { ${random.pick(['status', 'tags'])} customer { name age } items { name count price } }`;
  return { orders: random.list(200, (id) => random.order(id)), queries: random.list(size, query) };
}

export async function run({ orders, queries }) {
  const schema = buildSchema(types);
  const resolve = async (order) => ({
    ...order,
    customer: async () => order.customer,
    items: async () => order.items,
  });
  const rootValue = { orders: ({ from, count }) => orders.slice(from, from + count).map(resolve) };
  const answers = [];
  for (const [index, source] of queries.entries()) {
    answers.push(
      JSON.stringify(await graphql({ schema, source, rootValue, variableValues: { from: index % 180 } })),
    );
  }
  return answers;
}
