import { matchClasses } from './classes/classes.ts';
import { findExtractions } from './extractions/extractions.ts';
import { unmatched } from './link.ts';
import { matchAbstractMethods } from './members/abstract-methods.ts';
import { matchLikelyMoves, matchSureMoves } from './members/moved-members.ts';
import { matchChangedSignatures, matchRenamedMembers } from './members/renamed-members.ts';
import { Partners } from './partners.ts';
import { findMoves } from './statements/moves.ts';
import type { FilePair, Matching } from './types.ts';

/** From the surest to the least sure. Each pass works on what the earlier ones left. */
const PASSES = [
  matchClasses,
  matchChangedSignatures,
  matchSureMoves,
  matchRenamedMembers,
  matchLikelyMoves,
  matchAbstractMethods,
  findExtractions,
  findMoves,
];

/** Which old class, member, statement and variable became which new one. It reads nothing but the given files. */
export function match(files: FilePair[]): Matching {
  const matching: Matching = {
    files,
    pairs: [],
    removed: [],
    added: [],
    extractions: [],
    moves: [],
    partners: new Partners(),
  };
  for (const pass of PASSES) {
    pass(matching);
    matching.removed = unmatched(matching, matching.removed);
    matching.added = unmatched(matching, matching.added);
  }
  return matching;
}
