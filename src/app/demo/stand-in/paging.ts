import type { Context } from 'hono';

const DEFAULT_SIZE = 30;
const MAX_SIZE = 100;

/** One page of a list, with GitHub's `Link` header if there are more. */
export function page<Item>(context: Context, items: Item[], parameter = 'page'): Item[] {
  const size = Math.min(Number(context.req.query('per_page') ?? DEFAULT_SIZE), MAX_SIZE);
  const number = Number(context.req.query(parameter) ?? 1);
  if (number * size < items.length) {
    const next = new URL(context.req.url);
    next.searchParams.set(parameter, String(number + 1));
    context.header('link', `<${next}>; rel="next"`);
  }
  return items.slice((number - 1) * size, number * size);
}
