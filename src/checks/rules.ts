// Every check. Kinds of warnings, titles of annotations and SARIF's rules all derive from this list.

export { configuration } from './beyond-java/configuration.ts';
export { dependencies } from './beyond-java/dependencies.ts';
export { migrations } from './beyond-java/migrations.ts';
export { otherFiles } from './beyond-java/other-files.ts';
export { apiBreak } from './rules/api-break.ts';
export { behaviour } from './rules/behaviour.ts';
export { bypassedProxy } from './rules/bypassed-proxy.ts';
export { contract } from './rules/contract.ts';
export { forgottenField } from './rules/forgotten-field.ts';
export { hiddenEdit } from './rules/hidden-edit.ts';
export { lostAdvice } from './rules/lost-advice.ts';
export { missingCoChange } from './rules/missing-co-change.ts';
export { missingGuard } from './rules/missing-guard.ts';
export { neverRan } from './rules/never-ran.ts';
export { notInjected } from './rules/not-injected.ts';
export { regressionTest } from './rules/regression-test.ts';
export { switchedOff } from './rules/switched-off.ts';
export { tests } from './rules/tests.ts';
export { uncheckedNull } from './rules/unchecked-null.ts';
export { undoneFix } from './rules/undone-fix.ts';
export { unfixedCopy } from './rules/unfixed-copy.ts';
