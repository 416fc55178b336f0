import { nameOf } from '../../changes/review-lines.ts';
import type { Evidence } from '../../history/evidence/evidence.ts';
import { highest, meanOf } from '../../totals.ts';
import { baseName, count, percent, quoted } from '../../words.ts';
import type { Reason } from '../types.ts';
import { riskiestPlace } from './places.ts';
import type { LineRisk } from './reasons.ts';

const RECENT_COMMITS = 500;
const FEWEST_TO_COMPARE = 30;

/** When nothing else stands out, it is the amount of new and edited code that raised the level. */
export function amount({ review, lineage }: Evidence, risk: LineRisk): Reason {
  const { added, deleted, elements, files } = review;
  const where = `in ${count(files.length, 'file')}`;
  const riskiest = highest(added, risk);
  if (!riskiest) {
    const message = `It removes ${count(deleted.length, 'line')} of code ${where}.`;
    return { kind: 'amount', message, nextStep: 'Check that nothing relies on what they did.', place: null };
  }
  const recent = (lineage?.past.commits ?? []).slice(-RECENT_COMMITS).filter(({ commit }) => commit.reviewAdded > 0);
  const smaller = meanOf(recent, ({ commit }) => commit.reviewAdded < added.length);
  const telling = recent.length >= FEWEST_TO_COMPARE && smaller > 0.5 && smaller < 0.995;
  const comparison = telling ? `, more than ${percent(smaller)} of the recent commits here` : '';
  const element = elements.find(({ index }) => index === riskiest.element);
  return {
    kind: 'amount',
    message: `It adds or edits ${count(added.length, 'line')} of code ${where}${comparison}.`,
    nextStep: `Start with ${quoted(element ? nameOf(element) : baseName(riskiest.path))}, which has the riskiest line.`,
    place: riskiestPlace([riskiest], risk),
  };
}
