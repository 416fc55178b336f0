import { is, lineOf, parametersOf, supertypeNames, type Visibility, visibilityOf } from '../../java/elements.ts';
import type { Form } from '../../java/header.ts';
import { namesVariable } from '../../java/locals.ts';
import { isCreated } from '../../java/names.ts';
import type { Element, SourceFile } from '../../java/source-file.ts';
import { isCapitalised, isName, isString } from '../../java/tokens.ts';
import { termsOf } from './terms.ts';

/** Raise it when the same bytes would give another summary, or a summary is stored differently. */
export const SUMMARY_VERSION = 4;

/** What a class, method or field declares and names. Nothing in it is resolved, so it depends on its file alone. */
export interface ElementSummary {
  name: string;
  signature: string;
  form: Form;
  /** The place of its class among the file's elements; -1 at the top level. */
  owner: number;
  line: number;
  arity: number;
  visibility: Visibility;
  isStatic: boolean;
  isAbstract: boolean;
  annotations: string[];
  /** The simple names of a class's supertypes, or of the classes in a member's type and parameters. */
  types: string[];
  /** The names that can mean a class, a method or another object's field. */
  names: string[];
  /** The names that can mean only a variable or a field that is in scope. */
  variables: string[];
  /** The classes that it may create, itself or by handing their `Class` to a library. */
  creates: string[];
  /** The strings in its annotations. */
  labels: string[];
  /** The strings in its body that look like the path of a request or a file. */
  paths: string[];
  /** In a file of tests, the terms of its names, strings and comments. */
  terms: string[];
}

/** It is packed, and kept by blob. */
export interface FileSummary {
  packageName: string;
  /** Dotted names, without any `.*`. */
  imports: string[];
  /** Parallel to `SourceFile.elements`. */
  elements: ElementSummary[];
}

const PATH = /^"(?:https?:)?[\w./{}$:-]*[/.][\w./{}$:-]*(?:\?.*)?"$/;
const LONGEST_PATH = 200;
const TEST_LIBRARY = /junit|testng|jqwik/;

export function summarise(file: SourceFile): FileSummary {
  const imports = file.imports.map(({ name }) => name);
  const holdsTests =
    imports.some((name) => TEST_LIBRARY.test(name)) ||
    file.classes.some((each) => [each.name, ...supertypeNames(each)].some((name) => name.includes('Test')));
  return { packageName: file.packageName, imports, elements: file.elements.map((each) => summaryOf(each, holdsTests)) };
}

function summaryOf(element: Element, withTerms: boolean): ElementSummary {
  const { tokens, header, chunk, file } = element;
  const own = (element.variable ?? header).token;
  const [names, variables, created] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const [labels, paths]: [string[], string[]] = [[], []];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    if (isName(token)) {
      if (at !== own) (isCapitalised(token) || !namesVariable(tokens, at) ? names : variables).add(token);
      if (isCapitalised(token) && isCreated(tokens, at)) created.add(token);
    } else if (!isString(token) || token.length > LONGEST_PATH) continue;
    else if (at < own) labels.push(token.slice(1, -1));
    else if (PATH.test(token)) paths.push(token.slice(1, -1));
  }
  for (const { name } of parametersOf(element)) variables.delete(name);
  return {
    name: element.name,
    signature: element.signature,
    form: header.form,
    owner: element.owner?.index ?? -1,
    line: lineOf(element, own),
    arity: parametersOf(element).length,
    visibility: visibilityOf(element),
    isStatic: is(element, 'static'),
    isAbstract: is(element, 'abstract'),
    annotations: header.annotations.map(({ name }) => name),
    types: typesOf(element),
    names: [...names],
    variables: [...variables],
    creates: tokens.includes('class') || tokens.includes('::') ? [...names].filter(isCapitalised) : [...created],
    labels,
    paths,
    terms: withTerms ? [...termsOf(file.source.toString('latin1', chunk.start, chunk.end))] : [],
  };
}

function typesOf(element: Element): string[] {
  if (element.kind === 'class') return supertypeNames(element);
  const { tokens, header } = element;
  const ranges = [header.type, ...parametersOf(element).map(({ type }) => type)];
  return [...new Set(ranges.flatMap((range) => (range ? tokens.slice(range.start, range.end) : [])))].filter(
    isCapitalised,
  );
}

/**
 * Kotlin, Groovy and Scala are not parsed. Such a file counts as one class, named after the file, that uses every word
 * in it.
 */
export function summariseOtherLanguage(name: string, source: Buffer): FileSummary {
  const text = source.toString('latin1');
  const element: ElementSummary = {
    name,
    signature: name,
    form: 'class',
    owner: -1,
    line: 1,
    arity: 0,
    visibility: 'public',
    isStatic: true,
    isAbstract: text.includes(`abstract class ${name}`) || !text.includes(`class ${name}`),
    annotations: [...new Set(text.match(/(?<=@)\w+/g))],
    types: [],
    names: [...new Set(text.match(/[A-Za-z_]\w*/g))],
    variables: [],
    creates: [],
    labels: [],
    paths: [],
    terms: [...termsOf(text)],
  };
  return {
    packageName: /^package +([\w.]+)/m.exec(text)?.[1] ?? '',
    imports: text.match(/(?<=^import (?:static )?)\w+(?:\.\w+)+/gm) ?? [],
    elements: [element],
  };
}
