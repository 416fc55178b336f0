// The method returned a collection that could be changed, and now returns one that cannot.
import type { Node } from '../../java/tree.ts';
import { resultsOf } from './exits.ts';
import { sourceOf } from './spelling.ts';
import type { Difference, Flows, Step } from './types.ts';

const FACTORY = /^((Immutable)?(List|Set|Map)\.(of|copyOf|ofEntries)|Collections\.(unmodifiable|empty|singleton)\w*)$/;
const MODIFIABLE = /^(Array|Linked)List$|^(Linked)?Hash(Set|Map)$|^Tree(Set|Map)$/;

export function unmodifiable({ before, after }: Flows): Difference[] {
  const at = resultsOf(after).map(sourceOf).find(isUnmodifiable);
  const old = at ? resultsOf(before).map(sourceOf) : [];
  return at && old.length > 0 && old.every(isModifiable) ? [{ kind: 'unmodifiable', at }] : [];
}

function isUnmodifiable({ node }: Step): boolean {
  if (node.kind !== 'call') return false;
  if (node.receiver?.kind === 'name') return FACTORY.test(`${node.receiver.name}.${node.name}`);
  let source: Node | null = node.receiver;
  while (source?.kind === 'call' && source.name !== 'stream') source = source.receiver;
  return node.name === 'toList' && source?.kind === 'call';
}

function isModifiable({ node }: Step): boolean {
  if (node.kind === 'new') return MODIFIABLE.test(node.name);
  const collector = node.kind === 'call' && node.name === 'collect' ? node.arguments[0] : null;
  return collector?.kind === 'call' && /^to(List|Set|Map|Collection)$/.test(collector.name);
}
