declare module 'saxen' {
  export class Parser {
    on(event: 'text', listener: (value: string, decode: (value: string) => string) => void): this;
    on(
      event: 'openTag',
      listener: (
        name: string,
        attributes: () => Record<string, string> | false,
        decode: (value: string) => string,
      ) => void,
    ): this;
    on(event: 'cdata', listener: (value: string) => void): this;
    on(event: 'closeTag' | 'error', listener: () => void): this;
    /** Returns the error, if the text is malformed. */
    parse(xml: string): Error | null;
  }
}
