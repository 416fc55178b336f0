import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { packagePath } from '../package-path.ts';

export interface Manifest {
  name: string;
  description: string;
  public: boolean;
  default_permissions: Record<string, 'read' | 'write'>;
  default_events: string[];
}

export function readManifest(): Manifest {
  return parse(readFileSync(packagePath('app.yml'), 'utf8'));
}
