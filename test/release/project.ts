import { DEFAULT_CONFIG } from '../../src/config/defaults.ts';
import { openBugs } from '../../src/history/bugs/bugs.ts';
import { riskContext } from '../../src/risk/context.ts';
import { openTestHistory } from '../support/history.ts';

export async function contextOf(repo, { records = undefined, ...config } = {}) {
  const history = await openTestHistory(repo.directory);
  const bugs = openBugs(history, { records });
  return { history, bugs, risk: riskContext(history, bugs), config: { ...DEFAULT_CONFIG, ...config }, records };
}

export function method(name: string, limit: number, modifier = 'public') {
  return `  ${modifier} int ${name}(int value) {\n    if (value > ${limit}) {\n      throw new IllegalStateException("too large");\n    }\n    return value * 2;\n  }\n`;
}

export function source(name: string, ...members: string[]) {
  return { [`src/main/java/pool/${name}.java`]: `package pool;\n\npublic class ${name} {\n${members.join('\n')}}\n` };
}

export function bug(key: string, fields = {}) {
  const unknown = { url: null, severity: null, reported: null, resolved: null };
  return {
    key,
    title: '',
    bug: true,
    state: 'fixed',
    ...unknown,
    affectedVersions: [],
    fixVersions: [],
    closes: [],
    ...fields,
  };
}
