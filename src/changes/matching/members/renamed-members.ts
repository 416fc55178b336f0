import { groupBy } from '../../../collections.ts';
import { propertyOf } from '../../../conventions/names.ts';
import { hasBody, is, membersNamed, parametersOf } from '../../../java/elements.ts';
import type { Element } from '../../../java/source-file.ts';
import { isNumber, isString } from '../../../java/tokens.ts';
import { link, unmatched } from '../link.ts';
import { type Mentions, mentionsIn } from '../mentions.ts';
import { bestFirst, type Candidate, candidates } from '../pairing.ts';
import type { Partners } from '../partners.ts';
import { contentOf, dice, nameSimilarity, union, withNames } from '../similarity.ts';
import type { Matching } from '../types.ts';
import { contentSimilarity, featuresOf, parameterSimilarity, sameType } from './member-similarity.ts';

/** The members that one class lost and gained. */
interface ChangedMembers {
  olds: Element[];
  news: Element[];
  mentions: Mentions;
  partners: Partners;
  /** Whether two of them stand after the same member and before the same member: 0, 0.5 or 1. */
  place(before: Element, after: Element): number;
}

/** In a class that loses and gains more members than this, bodies are compared without their helpers. */
const MOST_HELPERS = 150;

/** What each sign adds to the similarity of two methods' bodies, which is from 0 to 1. */
const METHOD_BONUS = { parameters: 0.13, sameType: 0.1, place: 0.15, sameName: 0.6, usesFollow: 0.42, name: 0.35 };
/** `sure` pairs overloads before any move is considered. `sameName` applies before its bonus. */
const MIN_METHOD_SCORE = { sure: 1.5, sameName: 0.25, renamed: 0.92, empty: 0.55, emptyWithoutParameters: 0.62 };
/** Among overloads, a name alone does not pair two methods that share this little. */
const UNRELATED = { body: 0.4, parameters: 1 / 3 };
/** Namesakes of which only one has a body are a pair if their parameters are this similar. */
const SIMILAR_PARAMETERS = 0.7;
/** The most that two bodies can score once their helpers are counted in. */
const WITH_HELPERS = 0.9;

/** The parts of the score of two fields. `moreUses` is approached as more uses follow the rename. */
const FIELD_BONUS = {
  usesFollow: 0.55,
  moreUses: 0.2,
  distinctiveValue: 0.6,
  value: 0.45,
  name: 0.4,
  sameType: 0.15,
  place: 0.08,
};
const MIN_FIELD_SCORE = 0.75;

type Round = [Element['kind'], (before: Element, after: Element, members: ChangedMembers) => number];

/** Pairs methods that keep their class, their name and most of their body, but not their parameters. */
export function matchChangedSignatures(matching: Matching): void {
  matchWithinClasses(matching, [['method', overloadScore]]);
}

/** Pairs the other members that stay in their class. Each round's pairs show more names that took another's place. */
export function matchRenamedMembers(matching: Matching): void {
  matchWithinClasses(matching, [
    ['method', methodScore],
    ['field', fieldScore],
    ['method', methodScore],
  ]);
}

function matchWithinClasses(matching: Matching, rounds: readonly Round[]): void {
  if (matching.removed.length === 0 || matching.added.length === 0) return;
  const mentions = mentionsIn(matching);
  const gained = groupBy(matching.added, ({ owner }) => owner);
  const classes = [...groupBy(matching.removed, ({ owner }) => owner)].flatMap(([owner, olds]): ChangedMembers[] => {
    const successor = owner && matching.partners.get(owner);
    const news = successor && gained.get(successor);
    return news
      ? [{ olds, news, mentions, partners: matching.partners, place: placesIn(matching, owner, successor) }]
      : [];
  });
  for (const [kind, scoreOf] of rounds) {
    for (const members of classes) {
      const [olds, news] = [members.olds, members.news].map((all) =>
        unmatched(matching, all).filter((each) => each.kind === kind),
      );
      const found = candidates(olds!, news!, featuresOf, (before, after) => scoreOf(before, after, members));
      // Of two equally good successors, the one at the same rank comes first, so that pairs do not cross.
      const ranks = new Map([olds!, news!].flatMap((all) => all.map((each, rank) => [each, rank] as const)));
      const shift = ({ before, after }: Candidate<Element>): number => Math.abs(ranks.get(before)! - ranks.get(after)!);
      for (const { before, after } of bestFirst(found.sort((a, b) => shift(a) - shift(b))))
        link(matching, before, after);
    }
  }
}

function placesIn({ partners }: Matching, before: Element, after: Element): ChangedMembers['place'] {
  const [previous, next] = [new Map<Element, Element | null>(), new Map<Element, Element | null>()];
  for (const owner of [before, after]) {
    for (const [neighbours, members] of [
      [previous, owner.members],
      [next, owner.members.toReversed()],
    ] as const) {
      let latest: Element | null = null;
      for (const member of members) {
        const partner = partners.get(member);
        if (partner) latest = owner === before ? member : partner;
        else neighbours.set(member, latest);
      }
    }
  }
  return (a, b) => (Number(previous.get(a) === previous.get(b)) + Number(next.get(a) === next.get(b))) / 2;
}

function overloadScore(before: Element, after: Element, members: ChangedMembers): number {
  const score = sameName(before, after) ? methodScore(before, after, members) : 0;
  return score >= MIN_METHOD_SCORE.sure ? score : 0;
}

function sameName(before: Element, after: Element): boolean {
  return before.name === after.name || before.header.form === 'constructor';
}

function isOverloaded({ owner, name }: Element): boolean {
  return membersNamed(owner!, name).filter(({ kind }) => kind === 'method').length > 1;
}

function methodScore(before: Element, after: Element, members: ChangedMembers): number {
  if (before.header.form !== after.header.form) return 0;
  const body = bodySimilarity(before, after, members);
  const parameters = parameterSimilarity(before, after);
  const type = Number(sameType(before, after));
  const place = members.place(before, after);
  const score = body + METHOD_BONUS.parameters * parameters + METHOD_BONUS.sameType * type + METHOD_BONUS.place * place;
  if (sameName(before, after)) {
    if (body < UNRELATED.body && parameters < UNRELATED.parameters && [before, after].some(isOverloaded)) return 0;
    const sameHeader = hasBody(before) !== hasBody(after) && parameters >= SIMILAR_PARAMETERS;
    return sameHeader || score >= MIN_METHOD_SCORE.sameName ? score + METHOD_BONUS.sameName : 0;
  }
  if (hasBody(before) !== hasBody(after)) return 0;
  const called = members.mentions.replaced(before, after, false) > 0 ? METHOD_BONUS.usesFollow : 0;
  const total = score + called + METHOD_BONUS.name * nameSimilarity(before.name, after.name);
  if (contentOf(before).total + contentOf(after).total > 0) return total >= MIN_METHOD_SCORE.renamed ? total : 0;
  return total >= (parametersOf(before).length > 0 ? MIN_METHOD_SCORE.empty : MIN_METHOD_SCORE.emptyWithoutParameters)
    ? total
    : 0;
}

/** Follows the class's other renames, and counts in what either method hands to a helper that only its own version has. */
function bodySimilarity(before: Element, after: Element, { olds, news, partners }: ChangedMembers): number {
  const [a, b] = [contentOf(before), contentOf(after)];
  const names = renamedIn(before, olds, partners);
  const plain = Math.max(contentSimilarity(before, after), names.size > 0 ? dice(withNames(a, names), b) : 0);
  if (plain > WITH_HELPERS || olds.length + news.length > MOST_HELPERS) return plain;
  const [inlined, extracted] = [helpersOf(before, olds), helpersOf(after, news)];
  if (inlined.length + extracted.length === 0) return plain;
  return Math.max(
    plain,
    WITH_HELPERS * dice(union([a, ...inlined.map(contentOf)]), union([b, ...extracted.map(contentOf)])),
  );
}

/** The new names of the members that a method mentions. */
function renamedIn(method: Element, olds: readonly Element[], partners: Partners): Map<string, string> {
  const { weights } = contentOf(method);
  const renamed = olds.length > MOST_HELPERS ? [] : olds.filter((old) => weights.has(old.name) && partners.has(old));
  return new Map(renamed.map((old) => [old.name, partners.get(old)!.name]));
}

function helpersOf(method: Element, others: readonly Element[]): Element[] {
  const { weights } = contentOf(method);
  return others.filter((other) => other !== method && other.kind === 'method' && weights.has(other.name));
}

function fieldScore(before: Element, after: Element, members: ChangedMembers): number {
  const { mentions, place } = members;
  if (before.header.form !== after.header.form) return 0;
  const used = mentions.replaced(before, after, true) || mentions.replaced(before, after, false) / 2;
  const initialiser = dice(contentOf(before), contentOf(after));
  const score =
    (used > 0 ? FIELD_BONUS.usesFollow + FIELD_BONUS.moreUses * (1 - 1 / (1 + used)) : 0) +
    (initialiser === 1 && hasDistinctiveValue(before)
      ? FIELD_BONUS.distinctiveValue
      : FIELD_BONUS.value * initialiser) +
    FIELD_BONUS.name * nameSimilarity(before.name, after.name) +
    FIELD_BONUS.sameType * Number(sameType(before, after)) +
    FIELD_BONUS.place * place(before, after);
  if (score >= MIN_FIELD_SCORE) return score;
  return replacesProperty(before, after, members) ? MIN_FIELD_SCORE : 0;
}

/** A property is renamed along with its accessors, so no use shows it. It is alone in its place, and keeps its type. */
function replacesProperty(before: Element, after: Element, { olds, news, place }: ChangedMembers): boolean {
  if (!sameType(before, after) || place(before, after) < 1 || olds.length + news.length > MOST_HELPERS) return false;
  const isAlone =
    olds.every((each) => each === before || each.kind !== 'field' || place(each, after) < 1) &&
    news.every((each) => each === after || each.kind !== 'field' || place(before, each) < 1);
  return isAlone && isProperty(before) && isProperty(after);
}

/** A field that only its accessors use. Without any, an annotation on its class stands for Lombok or a mapper. */
function isProperty(field: Element): boolean {
  if (!field.variable || is(field, 'static')) return false;
  const { members, header } = field.owner!;
  const users = members.filter((each) => each !== field && each.tokens.includes(field.name));
  return users.length > 0 ? users.every((user) => propertyOf(user) === field.name) : header.annotations.length > 0;
}

/** Whether its value holds a literal that few fields share, unlike `0`, `false` or a new list. */
function hasDistinctiveValue(field: Element): boolean {
  return [...contentOf(field).weights.keys()].some((word) => (isString(word) || isNumber(word)) && word.length > 2);
}
