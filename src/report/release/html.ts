import type { Ranked, Readiness, Release } from '../../release/types.ts';
import { day } from '../../words.ts';
import { contentPolicy } from '../content-policy.ts';
import { htmlText } from '../escape.ts';
import { effortCurveHtml, trendHtml } from './page/charts.ts';
import { STYLE } from './page/style.ts';
import { TABLE_SCRIPT, tableHtml } from './page/table.ts';
import { treemapHtml } from './page/treemap.ts';
import { readinessBlocks } from './readiness-sections.ts';
import { releaseBlocks } from './release-sections.ts';
import { toHtml } from './to-html.ts';
import { verdictBlocks } from './verdict-sections.ts';

/** A page has room for the whole list of API changes, short of a rewrite's. */
const MOST_UPGRADES = 100;

export interface PageOptions {
  /** Today's advice on the same release, which then leads the page. */
  readiness?: Readiness | null;
  /** How many changed methods to list above the table of all code. */
  top?: number;
}

/** One page that needs no other file. */
export function releaseHtml(release: Release, repositoryUrl: string | null, options: PageOptions = {}): string {
  const { readiness, top = 10 } = options;
  const verdict = readiness?.verdict ?? release.verdict;
  const view = { release, repositoryUrl };
  const rankings = releaseBlocks(view, top, MOST_UPGRADES, verdict);
  // What to test comes before the pictures.
  const second = Math.max(
    0,
    rankings.findIndex(({ type }, place) => place > 0 && type === 'heading'),
  );
  const shipped = <Entry extends Ranked>(entries: Entry[]): Entry[] => entries.filter(({ ships }) => ships);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${contentPolicy(TABLE_SCRIPT)}
<title>${htmlText(release.tag)}: release risk</title>
<style>${STYLE}</style>
</head>
<body>
<h1>Foreshock release report, as of ${day(release.time)}</h1>
${toHtml([...verdictBlocks(view, readiness), ...(readiness ? readinessBlocks(view, readiness) : [])])}
${toHtml(rankings.slice(0, second))}
<h2>Where the risk is</h2>
${treemapHtml(shipped(release.files))}
<div class="charts">${effortCurveHtml(shipped(release.methods))}${trendHtml(release.trend)}</div>
${toHtml(rankings.slice(second))}
${tableHtml(view)}
<script>${TABLE_SCRIPT}</script>
</body>
</html>
`;
}
