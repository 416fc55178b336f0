import { findLocals, type Local } from './locals.ts';
import type { Element, SourceFile } from './source-file.ts';
import { type Statement, splitStatements } from './statements.ts';
import type { Member } from './tree/nodes.ts';

/** The inside of a declaration. Versions and copies of a file share it, so it says nothing of where it stands. */
export interface Body {
  /** In source order. The first is the header, or for a field the whole declaration. */
  statements: Statement[];
  /** The bodies of its anonymous and local classes, among the statements. */
  classes: Statement[];
  locals: Local[];
  /** For each token, the local variable that it declares or uses. */
  localAt: (Local | undefined)[];
  /** Filled on first use, by `treeOf`. */
  tree: Member | null;
}

export function bodyOf({ chunk: { declaration } }: Element): Body {
  if (!declaration.body) {
    const statements = splitStatements(declaration.tokens, declaration.broken ? null : declaration.header);
    const readable = declaration.broken ? [] : statements;
    const { locals, localAt } = findLocals(declaration.tokens, readable);
    const classes = statements.filter(({ kind }) => kind === 'class');
    declaration.body = { statements, classes, locals, localAt, tree: null };
  }
  return declaration.body;
}

/** A body takes several times the memory of its tokens, and most are not needed again for long. */
export function dropBodies({ chunks }: SourceFile): void {
  for (const { declaration } of chunks) declaration.body = null;
}

export function headOf(element: Element): Statement {
  return bodyOf(element).statements[0]!;
}
