import { UNKNOWN } from '../types.ts';
import type { Statement } from './script.ts';
import type { Values } from './values.ts';

export interface Plugin {
  id: string;
  version: string | undefined;
  /** False after `apply false`. */
  applied: boolean;
  /** Applied only if a condition holds. */
  conditional: boolean;
}

const REQUEST =
  /^(?:(id|kotlin) ?\(? ?["']([\w.-]+)["'](?: ?\))?|alias ?\(?([\w.]+)\)?|`?([a-z][\w-]*)`?$)(?:[ .]version ?\(?("[^"]*"|'[^']*'|[\w.]+))?/;
const APPLICATION = /^(?:apply ?\(? ?plugin ?[:=] ?|(?:\w+\.)?(?:plugins|pluginManager)\.apply ?\(?)["']([\w.-]+)["']/;

export function pluginsOf(statements: readonly Statement[], values: Values): Plugin[] {
  return statements.flatMap(({ text, blocks }): Plugin | [] => {
    const conditional = blocks.some((head) => /^(if|else|when|configure)\b|\.with(Id|Type|Plugin)/.test(head));
    const applied = APPLICATION.exec(text)?.[1];
    if (applied) return { id: applied, version: undefined, applied: true, conditional };
    const request = blocks.at(-1) === 'plugins' && REQUEST.exec(text);
    if (!request) return [];
    const [, form, literal, alias, core, stated] = request;
    const [aliased, listed] = alias ? (values.texts(alias)[0]?.split(':') ?? []) : [];
    const id =
      form === 'kotlin'
        ? `org.jetbrains.kotlin.${literal}`
        : (literal ?? aliased ?? core ?? alias?.replace(/^\w+\.plugins\./, ''));
    if (!id) return [];
    const version = stated ? (values.text(stated) ?? UNKNOWN) : listed && (values.expand(listed) ?? UNKNOWN);
    return { id, version, applied: !/apply ?\(? ?false/.test(text) && blocks[0] !== 'pluginManagement', conditional };
  });
}
