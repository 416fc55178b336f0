import { Counter, Gauge, Histogram, Registry } from 'prom-client';

export interface Metrics {
  registry: Registry;
  deliveries: Histogram<'status'>;
  jobs: Histogram<'kind' | 'outcome'>;
  analyses: Histogram<'kind'>;
  unanalysed: Counter<'code'>;
  gitHubRequests: Counter<'status'>;
  queued: Gauge<'queue' | 'state'>;
  diskBytes: Gauge;
}

/** No label names a repository or a person, so the page gives nothing away. */
export function createMetrics(): Metrics {
  const registry = new Registry();
  const buckets = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, 600];
  function metric<Label extends string>(name: string, help: string, ...labelNames: Label[]) {
    return { name: `foreshock_${name}`, help, labelNames, buckets, registers: [registry] };
  }
  return {
    registry,
    deliveries: new Histogram(metric('delivery_seconds', 'Time to answer a webhook delivery.', 'status')),
    jobs: new Histogram(metric('job_seconds', 'Time of one attempt at a job.', 'kind', 'outcome')),
    analyses: new Histogram(metric('analysis_seconds', 'Time from a finished fetch to a finished report.', 'kind')),
    unanalysed: new Counter(metric('unanalysed_total', 'Checks and replies that say why there is no result.', 'code')),
    gitHubRequests: new Counter(metric('github_requests_total', 'Answers from the GitHub API.', 'status')),
    queued: new Gauge(metric('queued_jobs', 'Jobs in the database.', 'queue', 'state')),
    diskBytes: new Gauge(metric('disk_bytes', 'Size of the clones and indexes.')),
  };
}
