// Confirmed regressions from the histories in mining/repositories.csv, as CSV. It needs git, and no index.
// Usage: tsx bench/bugs/mine.ts > mined.csv
import { stringify } from 'csv-stringify/sync';
import { minedRegressions } from './mining/corpus.ts';

const columns = ['repository', 'cause', 'fix', 'source'];
process.stdout.write(stringify(await minedRegressions(), { header: true, columns }));
