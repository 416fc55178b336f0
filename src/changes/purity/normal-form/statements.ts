import { addTo } from '../../../collections.ts';
import { bodyOf } from '../../../java/body.ts';
import type { Local } from '../../../java/locals.ts';
import type { Statement } from '../../../java/statements.ts';
import type { Site } from '../../matching/types.ts';
import {
  definition,
  type Frame,
  isBareReturn,
  made,
  type Node,
  type NormalForm,
  slotOf,
  type Term,
} from './normal-form.ts';
import { termsOf } from './terms.ts';

/** A member's statements as nodes, before any rewrite. */
export function lower(frame: Frame): NormalForm {
  const { element } = frame;
  const { statements, locals } = bodyOf(element);
  const idle: Site[] = [];
  const declarations = new Map<Statement, Local[]>();
  for (const local of locals) {
    if (local.role !== 'variable' || local.statement.kind !== 'simple') continue;
    addTo(declarations, local.statement, local);
  }

  function bodiesOf(statement: Statement): Map<number, Node & { end: number }> | undefined {
    if (!statement.children.some(isBody)) return undefined;
    return new Map(
      statement.children.filter(isBody).map((body) => {
        const node = { kind: body.kind, terms: [], children: nodesOf(body), sites: [{ element, statement: body }] };
        return [body.start - 1, { ...node, end: body.end }];
      }),
    );
  }

  function ownTerms(statement: Statement, from: number): Term[] {
    const bodies = bodiesOf(statement);
    const branch = statement.braces[0] ?? statement.children.find((child) => !isBody(child))?.start ?? statement.end;
    const terms = termsOf(frame, { start: from, end: branch }, bodies);
    if (statement.kind !== 'do') return terms;
    return [...terms, ...termsOf(frame, { start: statement.own[1] ?? statement.end, end: statement.end }, bodies)];
  }

  function nodesOf(parent: Statement): Node[] {
    const nodes: Node[] = [];
    for (const statement of parent.children) {
      if (isBody(statement)) continue;
      const { kind, text } = statement;
      const sites = [{ element, statement }];
      const declared = declarations.get(statement);
      if (declared) {
        // A declaration does nothing but assign. Its type is checked once its variable has a partner.
        const bodies = bodiesOf(statement);
        for (const local of declared) {
          const slot = slotOf(frame, local);
          if (local.initialiser) nodes.push(definition(slot, termsOf(frame, local.initialiser, bodies), [...sites]));
        }
        if (!declared.some(({ initialiser }) => initialiser)) idle.push(...sites);
      } else if (kind === 'block' || text === ';' || (text === 'super ( ) ;' && statement === statements[1])) {
        idle.push(...sites);
        for (const node of nodesOf(statement)) nodes.push(node);
      } else {
        const node = { kind, terms: ownTerms(statement, statement.start), children: nodesOf(statement), sites };
        (kind === 'else' || kind === 'catch' || kind === 'finally' ? nodes.at(-1)!.children : nodes).push(node);
      }
    }
    return nodes;
  }

  const head = statements[0]!;
  const terms = element.kind === 'field' ? ownTerms(head, element.header.end) : [made('')];
  const root: Node = { kind: 'member', terms, children: nodesOf(head), sites: [] };
  if (isBareReturn(root.children.at(-1))) idle.push(...root.children.pop()!.sites);
  if (element.kind === 'field') root.sites.push({ element, statement: head });
  return { root, idle, frames: [frame] };
}

function isBody({ kind }: Statement): boolean {
  return kind === 'lambda' || kind === 'class' || kind === 'cases';
}
