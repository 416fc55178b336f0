declare module 'saxen' {
  export class Parser {
    on(event: 'text', listener: (value: string, decode: (value: string) => string) => void): this;
    on(event: 'openTag' | 'closeTag' | 'cdata', listener: (nameOrValue: string) => void): this;
    on(event: 'error', listener: () => void): this;
    /** Returns the error, if the text is malformed. */
    parse(xml: string): Error | null;
  }
}
