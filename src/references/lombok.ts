export function usesLombok(imports: readonly string[]): boolean {
  return imports.some((name) => name === 'lombok' || name.startsWith('lombok.'));
}

/** The methods that Lombok may make for a field, apart from those with the field's own name. */
export function accessorsOf(field: string): string[] {
  const property = field.replace(/^is(?=[A-Z])/, '');
  const names = [field, property].map((name) => name[0]!.toUpperCase() + name.slice(1));
  const accessors = names.flatMap((name) => ['get', 'is', 'set', 'with'].map((prefix) => prefix + name));
  return [...new Set(accessors)].filter((name) => name !== field);
}
