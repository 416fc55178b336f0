import type { Aspect, FileKind } from '../../changes/types.ts';
import type { ElementTouch, FileTouch, Touches } from '../types.ts';
import type { Table } from './table.ts';

/** Stored by position, so add to the end. The records make the compiler check that none is left out. */
const FILE_KINDS = codes<FileKind>({
  production: 0,
  test: 0,
  generated: 0,
  source: 0,
  documentation: 0,
  build: 0,
  other: 0,
});
const KINDS = codes<ElementTouch['kind']>({ class: 0, method: 0, field: 0 });
const STATUSES = codes<FileTouch['status']>({ added: 0, deleted: 0, modified: 0, renamed: 0 });
const ASPECTS = codes<Aspect>({
  body: 0,
  comment: 0,
  documentation: 0,
  name: 0,
  parameters: 0,
  type: 0,
  exceptions: 0,
  modifiers: 0,
  annotations: 0,
  move: 0,
  container: 0,
});
const ASPECTS_BY_BITS = new Map<number, readonly Aspect[]>();

function codes<Name extends string>(names: Record<Name, 0>): Name[] {
  return Object.keys(names) as Name[];
}

/** One flat list of numbers, because readers load the touches of every commit. */
export function packTouches({ files, elements }: Touches, table: Table): number[] {
  const numbers = [files.length];
  for (const file of files) {
    numbers.push(file.id, table.internPath(file.path), FILE_KINDS.indexOf(file.kind), STATUSES.indexOf(file.status));
    numbers.push(file.added, file.deleted, file.reviewAdded, file.reviewDeleted);
  }
  const places = new Map(files.map((file, place) => [file, place]));
  for (const element of elements) {
    const aspects = element.aspects.reduce((bits, aspect) => bits | (1 << ASPECTS.indexOf(aspect)), 0);
    numbers.push(element.id, KINDS.indexOf(element.kind), STATUSES.indexOf(element.status), places.get(element.file)!);
    numbers.push(element.owner, element.source, aspects, Number(element.behaviour));
    numbers.push(
      element.reviewAdded,
      element.reviewDeleted,
      element.conditions,
      element.elseAdded,
      element.elseDeleted,
    );
  }
  return numbers;
}

export function unpackTouches(numbers: number[], table: Table): Touches {
  let at = 1;
  function id(): number {
    return numbers[at++]!;
  }
  // The list holds doubles, and a double in an object takes an allocation of its own.
  function small(): number {
    return numbers[at++]! | 0;
  }
  const touches: Touches = { files: [], elements: [] };
  while (touches.files.length < numbers[0]!) {
    touches.files.push({
      id: id(),
      path: table.paths[small()]!,
      kind: FILE_KINDS[small()]!,
      status: STATUSES[small()]!,
      added: small(),
      deleted: small(),
      reviewAdded: small(),
      reviewDeleted: small(),
    });
  }
  while (at < numbers.length) {
    touches.elements.push({
      id: id(),
      kind: KINDS[small()]!,
      status: STATUSES[small()] as ElementTouch['status'],
      file: touches.files[small()]!,
      owner: id(),
      source: id(),
      aspects: aspectsOf(small()),
      behaviour: small() === 1,
      reviewAdded: small(),
      reviewDeleted: small(),
      conditions: small(),
      elseAdded: small(),
      elseDeleted: small(),
    });
  }
  return touches;
}

function aspectsOf(bits: number): readonly Aspect[] {
  let aspects = ASPECTS_BY_BITS.get(bits);
  if (!aspects) {
    aspects = ASPECTS.filter((_, bit) => bits & (1 << bit));
    ASPECTS_BY_BITS.set(bits, aspects);
  }
  return aspects;
}
