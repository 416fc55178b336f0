const PASSED_ON =
  /^(PATH|SYSTEMROOT|TZ|TMPDIR|NODE_(OPTIONS|EXTRA_CA_CERTS|USE_ENV_PROXY)|(HTTPS?|NO)_PROXY|GIT_SSL_CAINFO|SSL_CERT_(FILE|DIR))$/i;

/** For git and the analysts, which read other people's data and have no use for the App's key or database. */
export function childEnvironment(): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name)));
}
