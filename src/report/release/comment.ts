import type { Readiness } from '../../release/types.ts';
import { cutMarkdown } from '../escape.ts';
import { type Block, bullets, section } from './blocks.ts';
import { apiLine, buildLines } from './lines.ts';
import { type Room, readinessBlocks } from './readiness-sections.ts';
import { coverageBlocks } from './release-sections.ts';
import { toMarkdown } from './to-markdown.ts';
import { acceptanceBlocks, verdictBlocks } from './verdict-sections.ts';

/** The comment must fit two screens. */
const ROOM: Room = { blockers: 3, backports: 3, changes: 6, methods: 3, commits: 2, hindsight: false };

export function readinessComment(readiness: Readiness, repositoryUrl: string | null): string {
  return cutMarkdown(toMarkdown(commentBlocks(readiness, repositoryUrl)));
}

/** Only what helps to decide whether to ship. The rankings are in the tag's check run. */
export function commentBlocks(readiness: Readiness, repositoryUrl: string | null, top?: number): Block[] {
  const { release, verdict } = readiness;
  const view = { release, repositoryUrl };
  // What the version number allows is no finding, but its users still meet it.
  const isNamed = verdict.findings.some(({ kind }) => kind === 'api' || kind === 'jdk');
  const upgrading = isNamed ? [] : [...buildLines({ ...release, dependencies: [] }), ...release.api.map(apiLine)];
  return [
    ...verdictBlocks(view, readiness),
    ...readinessBlocks(view, readiness, top ? { ...ROOM, changes: top, methods: top } : ROOM),
    ...section('Can stop users from upgrading', bullets(upgrading, 4)),
    ...section('About this verdict', [...acceptanceBlocks(verdict), ...coverageBlocks(release)]),
  ];
}
