import { cases } from './cases.ts';

cases('code that sees its own name or place', {
  pure: {
    'a plain lambda in a renamed method': 'class A { Runnable «task→job»() { return () -> { }; } }',
    'a renamed class whose superclass writes its text':
      'class B { public String toString() { return "b"; } } class «A→C» extends B { public String toString() { return super.toString(); } }',
  },
  impure: {
    'a serialisable lambda in a renamed method':
      'class A { Runnable «task→job»() { return (Runnable & java.io.Serializable) () -> { }; } }',
    'a lambda of a serialisable interface':
      'interface Task extends java.io.Serializable { void run(); } class A { Task «task→job»() { return () -> { }; } }',
    "a renamed class that uses Object's text": 'class «A→B» { public String toString() { return super.toString(); } }',
    'an extracted method that reads the stack':
      'class A { Object f() { «→return g(); } private Object g() { »return new Throwable().getStackTrace()[0]; } }',
    'a copy that is inlined past a mapper':
      'class A { private int n; int f(lib.Mapper json) { «int old = n; →»json.update(this); return «old→n»; } }',
  },
});
