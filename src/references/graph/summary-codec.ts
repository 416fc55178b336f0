import type { ElementSummary, FileSummary } from './summary.ts';

type Stored = [key: string, packageName: string, imports: number[], elements: Row[]];
type Row = [
  name: number,
  signature: string,
  form: number,
  owner: number,
  line: number,
  arity: number,
  visibility: number,
  isStatic: number,
  isAbstract: number,
  terms: string,
  ...lists: (number[] | 0)[],
];

/** As JSON with each word spelled once, which is half the size and parses several times as fast. */
export function encode(summaries: ReadonlyMap<string, FileSummary>): string {
  const ids = new Map<string, number>();
  const id = (word: string): number => ids.get(word) ?? ids.set(word, ids.size).size - 1;
  const files = [...summaries].map(([key, { packageName, imports, elements }]): Stored => {
    const rows = elements.map((each): Row => {
      const { annotations, types, names, variables, creates, labels, paths } = each;
      return [
        id(each.name),
        each.signature,
        id(each.form),
        each.owner,
        each.line,
        each.arity,
        id(each.visibility),
        Number(each.isStatic),
        Number(each.isAbstract),
        each.terms,
        ...[annotations, types, names, variables, creates, labels, paths].map((list) =>
          list.length > 0 ? list.map(id) : 0,
        ),
      ];
    });
    return [key, packageName, imports.map(id), rows];
  });
  return JSON.stringify([[...ids.keys()], files]);
}

export function decode(json: string): Map<string, FileSummary> {
  const [words, files]: [string[], Stored[]] = JSON.parse(json);
  const none: string[] = [];
  // In place, since copies of a large tree's lists would keep the garbage collector busy.
  function spell(list: (number | string)[] | 0 = 0): string[] {
    if (!list) return none;
    for (let at = 0; at < list.length; at++) list[at] = words[list[at] as number]!;
    return list as string[];
  }
  const summaryOf = (row: Row): ElementSummary => ({
    name: words[row[0]]!,
    signature: row[1],
    form: words[row[2]] as ElementSummary['form'],
    owner: row[3],
    line: row[4],
    arity: row[5],
    visibility: words[row[6]] as ElementSummary['visibility'],
    isStatic: row[7] === 1,
    isAbstract: row[8] === 1,
    annotations: spell(row[10]),
    types: spell(row[11]),
    names: spell(row[12]),
    variables: spell(row[13]),
    creates: spell(row[14]),
    labels: spell(row[15]),
    paths: spell(row[16]),
    terms: row[9],
  });
  return new Map(
    files.map(([key, packageName, imports, rows]) => [
      key,
      { packageName, imports: spell(imports), elements: rows.map(summaryOf) },
    ]),
  );
}
