const SECRET_KEY =
  /pass|pwd|\bpw\b|secret|token|key|credential|auth|private|salt|cert|dsn|sign|jaas|pin\b|seed|licen[cs]e|webhook|cookie|bearer|hash|hmac|cipher|session.?id/i;
/** Settings about a secret, which hold none. */
const ABOUT_SECRET =
  /(enabled?|timeout|ttl|length|size|type|algorithm|version|serializer|strategy|validity|expir\w+|seconds|duration|period|attempts)$/i;
const SECRET_FILE = /secret|credential|password|(^|\/)\.env/i;
/** Words, numbers, classes, paths, versions and plain addresses. No `=`, `?`, `;` or user before a host. */
const PLAIN = /^[\w .,:/*+#<>^~|()-]*$/;
const LONGEST = 100;
const RANDOM = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{16,}|[\da-f]{8}-[\da-f]{4}-|\b(?=\w{0,40}\d\w{0,40}\d)[\w-]{32,}/i;

/** `user:password`, which a port or a version after the colon is not. */
const LOGIN = /(^|[ ,])[\w.-]+:(?!\/|\d+\.\d|\d{2,5}\b)[^: ,]+($|[ ,])/;

/** A report reaches more people than the file, and outlives a rewritten commit, so only what is plainly harmless is shown. */
export function canShow(path: string, key: string, value: string): boolean {
  if (/^(true|false|\$\{[\w.-]+(:(true|false)?)?\})$/.test(value)) return true;
  if (value.length > LONGEST || SECRET_FILE.test(path) || /^(data|stringData)\./.test(key)) return false;
  // A package's name may hold any word, and its value is a version.
  const isVersion = /version|dependencies\./i.test(key) && /^[\^~v]?\d+\.\d/.test(value);
  if (SECRET_KEY.test(key) && !ABOUT_SECRET.test(key) && !isVersion) return false;
  const isLogin = LOGIN.test(value) && !/image|FROM/.test(key);
  return PLAIN.test(value) && !RANDOM.test(value) && !isLogin && !mayHoldArgument(value);
}

/** A command line or a list, in which any word can be the secret that the one before it announces. */
export function mayHoldArgument(value: string): boolean {
  return /[ ,]/.test(value) && /(^|[ ,])--?[a-z]|pass|pwd|secret|token|bearer|basic|credential/i.test(value);
}

/** A stray line of a key file, or an item's name, can make a secret into a key. */
export function maskKey(key: string): string {
  return key.replace(/[a-z\d+/]{32,}/gi, (run) => (/\d\D+\d/.test(run) ? '…' : run));
}
