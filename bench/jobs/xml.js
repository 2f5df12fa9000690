import { XMLBuilder, XMLParser, XMLValidator } from 'fast-xml-parser';

export function makeInput(random, size) {
  const withAttributes = ({ id, status, title, ...rest }) => ({
    '@_id': id,
    '@_status': status,
    title: `${title} & <more>`,
    ...rest,
  });
  return random.list(size, () => ({
    orders: { order: random.list(50, (id) => withAttributes(random.order(id))) },
  }));
}

export function run(documents) {
  const builder = new XMLBuilder({ ignoreAttributes: false, format: true });
  const parser = new XMLParser({ ignoreAttributes: false, parseAttributeValue: true });
  return documents.map((document) => {
    const text = builder.build(document);
    return [XMLValidator.validate(text), text.length, parser.parse(text).orders.order.at(-1)];
  });
}
