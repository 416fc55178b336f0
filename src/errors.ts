/** A problem that the user can put right. Front ends print the message and the advice, never a stack trace. */
export class UserError extends Error {
  /** Stable and kebab-case, such as `unknown-revision`, so that callers never compare messages. */
  readonly code: string;
  /** What to do next, as one sentence. */
  readonly advice: string;

  constructor(code: string, message: string, advice: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'UserError';
    this.code = code;
    this.advice = advice;
  }
}
