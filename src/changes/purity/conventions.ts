import type { Element } from '../../java/source-file.ts';
import { words } from '../../java/tokens.ts';

/** Found by name, by the JVM, by serialisation or by JUnit 3. */
const CONVENTIONAL = words(`main premain finalize readObject readObjectNoData writeObject readResolve writeReplace
  serialVersionUID serialPersistentFields suite setUp tearDown`);

const WRITES_ACCESSORS = words('Data Value Getter Setter');

/** Whether the member's name alone gives it a job, or makes it replace an accessor that would be generated. */
export function isConventional({ name, kind, owner }: Element): boolean {
  if (CONVENTIONAL.has(name)) return true;
  if (kind !== 'method' || !owner) return false;
  if (owner.header.form === 'record') return owner.header.variables.some((component) => component.name === name);
  return /^(get|set|is)[A-Z]/.test(name) && hasGeneratedAccessors(owner);
}

/** Whether Lombok writes getters or setters for the class. */
export function hasGeneratedAccessors(owner: Element): boolean {
  return [owner, ...owner.members].some(({ header }) =>
    header.annotations.some(({ name }) => WRITES_ACCESSORS.has(name)),
  );
}
