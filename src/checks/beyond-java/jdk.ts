import { jdkChanges } from '../../builds/requirements.ts';
import type { Build } from '../../builds/types.ts';
import { settle } from '../../java/pending.ts';
import { notable } from '../facts.ts';
import { placeName, some } from '../phrases.ts';
import type { CheckInput, FactFinding, Location } from '../types.ts';
import { type Locate, moduleNames } from './dependency-facts.ts';
import { isLive } from './files.ts';

const IMAGE = /^FROM .*(?:jdk|jre|temurin|corretto|java)[a-z]*[:-]?(\d{1,2})\b/;

export async function jdkFacts(input: CheckInput, before: Build, after: Build, locate: Locate): Promise<FactFinding[]> {
  const facts: FactFinding[] = [];
  for (const { before: old, after: now, modules } of jdkChanges(before, after)) {
    const all = after.modules.filter(({ ships, kind }) => ships && kind !== 'parent');
    const isAll = all.every(({ folder }) => modules.some((each) => each.folder === folder));
    const subject = isAll ? 'The build' : moduleNames(modules);
    const verb = isAll || modules.length === 1 ? 'targets' : 'target';
    const images = isAll ? await settle(() => imagesBelow(input, now)) : [];
    const lost = now > old ? `, and no longer runs on Java ${old}` : '';
    const stale = images.length > 0 ? ` An older Java is still the base of ${some(images.map(placeName), 3)}.` : '';
    facts.push(
      notable(`${subject} now ${verb} Java ${now} instead of ${old}${lost}.${stale}`, [locate(`${now}`), ...images]),
    );
  }
  return facts;
}

function imagesBelow({ model }: CheckInput, release: number): Location[] {
  if (model.surroundings.resourcePaths('Dockerfile').length === 0) return [];
  return model.surroundings
    .resources('FROM')
    .filter(({ path }) => path.includes('Dockerfile') && isLive(path))
    .flatMap(({ path, text }) =>
      text.split('\n').flatMap((line, at) => (Number(IMAGE.exec(line)?.[1]) < release ? { path, line: at + 1 } : [])),
    );
}
