import { quoted } from '../words.ts';
import { DEFAULT_CONFIG } from './defaults.ts';
import type { ConfigFile } from './file.ts';
import { FINDING_KINDS } from './finding-kinds.ts';
import { ConfigError, MAX_CHARACTERS, parseConfig } from './parse.ts';
import { type Config, configSchema } from './schema.ts';

const MAX_MISTAKES = 5;
/** Outside comments: the option anywhere, or any key like it, such as `fail_above` or `fail-on`. */
const ASKS_FOR_GATE = /^[ \t"']*fail|^[^#\r\n]*failAbove/im;
const ASKS_FOR_RELEASE_GATE = /^[^#\r\n]*release[-_ ]?fail/im;

export interface Configured {
  config: Config;
  /** Notes for the check. */
  mistakes: string[];
}

/**
 * A mistake in the file must cost nobody their check, and must not switch off a gate, so the options without one are
 * kept. `where` names a repository other than the one checked.
 */
export function salvageConfig(file: ConfigFile | null, where = ''): Configured {
  if (!file) return { config: DEFAULT_CONFIG, mistakes: [] };
  const parsed = tryParse(file.text);
  if (!(parsed instanceof ConfigError)) return { config: parsed, mistakes: [] };
  const mistakes = parsed.mistakes
    .slice(0, MAX_MISTAKES)
    .map(({ line, message }) => `Mistake in ${quoted(file.path)}${where}, line ${line}: ${quoted(message)}.`);
  const config = soundOptions(file.text);
  if (config.releaseFailOn === DEFAULT_CONFIG.releaseFailOn && ASKS_FOR_RELEASE_GATE.test(file.text)) {
    config.releaseFailOn = [...FINDING_KINDS];
    mistakes.push('`releaseFailOn` cannot be read, so every kind of finding counts until that is corrected.');
  }
  if (config.failAbove !== undefined || !ASKS_FOR_GATE.test(file.text)) {
    return { config, mistakes: [...mistakes, 'An option with a mistake has its default until that is corrected.'] };
  }
  // Zero stops every change that gets an estimate, and lets through the one that mends the file.
  const closed = '`failAbove` cannot be read, so it counts as 0 until that is corrected.';
  return { config: { ...config, failAbove: 0 }, mistakes: [...mistakes, closed] };
}

/** Each top-level option is read by itself, which also gets past a syntax error in another. */
function soundOptions(text: string): Config {
  const blocks = text.length > MAX_CHARACTERS ? [] : text.split(/^(?=["']?\w)/m);
  const config = { ...DEFAULT_CONFIG };
  for (const name of configSchema.keyof().options) {
    const [block, repeat] = blocks.filter((each) => /\w+/.exec(each)?.[0] === name && /^["']?\w/.test(each));
    const alone = block && !repeat ? tryParse(block) : null;
    if (alone && !(alone instanceof ConfigError)) Object.assign(config, { [name]: alone[name] });
  }
  return config;
}

function tryParse(text: string): Config | ConfigError {
  try {
    return parseConfig(text);
  } catch (error) {
    if (error instanceof ConfigError) return error;
    throw error;
  }
}
