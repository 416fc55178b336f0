import type { ChangeModel } from '../../changes/model.ts';
import type { Program } from '../../java/program.ts';
import type { Element } from '../../java/source-file.ts';
import { explicitKey, hasAnnotation, propertiesOf } from './properties.ts';
import { becomes, code, compareNames, isAnnotated, sentence } from './public-names.ts';
import type { ClassChange, ContractChange, PublicName } from './types.ts';

/** Spring Data stores a document's fields under their names, and no schema refuses another. */
export function documentKeys(model: ChangeModel, change: ClassChange): ContractChange[] {
  const { renamed } = compareNames(model, change, keysOf);
  if (!renamed[0]) return [];
  return [
    {
      key: `document:${renamed[0].from.name}`,
      element: renamed[0].to.element,
      message: sentence(
        `in ${code(change.after!.name)}, ${becomes('stored key', renamed)}, so documents stored earlier load without that value`,
      ),
      nextStep: 'Migrate the documents, or keep the key with `@Field`.',
    },
  ];
}

function keysOf(program: Program, declared: Element): PublicName[] | null {
  const usesSpringData = declared.file.imports.some(({ name }) => name.startsWith('org.springframework.data.'));
  if (!usesSpringData || !isAnnotated(declared, 'Document')) return null;
  const keys: PublicName[] = [];
  for (const property of propertiesOf(declared)) {
    if (!property.stored || property.name === 'id' || hasAnnotation(property, 'Id', 'MongoId', 'Transient')) continue;
    const given = explicitKey(program, property, 'Field');
    if (given === null) return null;
    keys.push({ name: given || (property.element.variable?.name ?? property.name), element: property.element });
  }
  return keys;
}
