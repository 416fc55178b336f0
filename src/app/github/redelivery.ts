import type { Octokit } from './client.ts';
import { isRefusal } from './failures.ts';

/** The most to ask for in one round. The rest is left for the next. */
const MAX_REDELIVERIES = 200;

/**
 * Asks GitHub to send again what failed since `since`, as it never does so by itself. Its `status=failure` filter
 * may leave out timeouts, and would hide that a later attempt succeeded. Returns whether that was all.
 */
export async function redeliverMissed(app: Octokit, since: Date): Promise<boolean> {
  const delivered = new Set<string>();
  const failed = new Map<string, string>();
  for await (const { data } of app.paginate.iterator(app.rest.apps.listWebhookDeliveries, { per_page: 100 })) {
    const recent = data.filter((delivery) => new Date(delivery.delivered_at) >= since);
    for (const { guid, id, status_code: status } of recent) {
      if (status >= 200 && status < 300) delivered.add(guid);
      // Ids pass 2^53. Octokit reads them as bigint, and a string keeps every digit on the way back.
      else if (!failed.has(guid)) failed.set(guid, String(id));
    }
    if (recent.length < data.length) break;
  }
  const missed = [...failed].filter(([guid]) => !delivered.has(guid)).reverse();
  for (const [, id] of missed.slice(0, MAX_REDELIVERIES)) {
    await app.request(`POST /app/hook/deliveries/${id}/attempts`).catch((error) => {
      if (!isRefusal(error, 400, 404, 422)) throw error;
    });
  }
  return missed.length <= MAX_REDELIVERIES;
}
