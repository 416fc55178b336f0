import { describe, expect, test } from 'vitest';
import { Analyser } from '../../src/changes/analyser.ts';
import { keyOf } from '../../src/java/elements.ts';
import { settle } from '../../src/java/pending.ts';
import { overriddenBy, overridersOf } from '../../src/references/hierarchy.ts';
import { callersOf, usersOf } from '../../src/references/users.ts';
import { treesOf } from '../changes/support.ts';

const FILES = {
  'Shape.java': 'interface Shape { int area(); }',
  'Square.java': `class Square implements Shape {
    int side;
    Square() {}
    Square(int side) { this.side = side; }
    public int area() { return side * side; }
    int scale(int by) { return by; }
    int scale(String by) { return 0; }
  }`,
  'Tile.java': 'class Tile extends Square { Tile() { super(1); } public int area() { return super.area() + 1; } }',
  'Field.java': 'class Field { int side; int area() { return side; } }',
  'Bean.java': 'import lombok.Data; @Data class Bean { private int size; }',
  'Client.java': `class Client {
    int direct(Square square) { return square.area(); }
    int throughInterface(Shape shape) { return shape.area(); }
    int namesake(Field field) { return field.area() + field.side; }
    int unknown() { return Library.find().area(); }
    int otherArity() { return Library.find().area(1); }
    int foreign(java.awt.Polygon polygon) { return polygon.area(); }
    int local() { int area = 1, side = 2; return area + side; }
    Object reference() { java.util.function.ToIntFunction<Square> f = Square::area; return f; }
    Object anonymous() { return new Shape() { public int area() { return 0; } }; }
    int overload(Square square) { return square.scale("2"); }
    int accessor(Bean bean) { return bean.getSize(); }
    Object plain() { return new Square(); }
    int reads() { return new Square(2).side; }
  }`,
};

function ask(key, question) {
  const { objects, diff } = treesOf(FILES, FILES);
  return new Analyser(objects).withModel(diff, ({ after, surroundings }) =>
    settle(() => {
      const { elements } = surroundings.file(`${key.split('#')[0]}.java`);
      const answer = question(
        after,
        elements.find((each) => keyOf(each) === key),
      );
      return answer.map((each) => (each.user ? keyOf(each.user) + (each.resolved ? '' : '?') : keyOf(each))).sort();
    }),
  );
}

describe('references', () => {
  test('callers include calls through an interface, and mark those that only match by name', async () => {
    expect(await ask('Square#area()', callersOf)).toEqual([
      'Client#direct(Square)',
      'Client#reference()',
      'Client#throughInterface(Shape)',
      'Client#unknown()?',
      'Tile#area()',
    ]);
  });

  test('a call of the super method does not call the override', async () => {
    expect(await ask('Tile#area()', callersOf)).not.toContain('Tile#area()');
  });

  test('overloads are told apart', async () => {
    expect(await ask('Square#scale(String)', callersOf)).toEqual(['Client#overload(Square)']);
    expect(await ask('Square#scale(int)', callersOf)).toEqual([]);
  });

  test("a field's users leave out locals and other classes' fields", async () => {
    expect(await ask('Square#side', usersOf)).toEqual([
      'Client#reads()',
      'Square#Square(int)',
      'Square#area()',
      'Square#area()',
    ]);
  });

  test("a constructor's callers include subclasses, and leave out other overloads", async () => {
    expect(await ask('Square#Square(int)', callersOf)).toEqual(['Client#reads()', 'Tile#Tile()']);
  });

  test("a field's users include the callers of Lombok's accessors", async () => {
    expect(await ask('Bean#size', usersOf)).toEqual(['Client#accessor(Bean)']);
  });

  test('overriders and overridden methods', async () => {
    expect(await ask('Shape#area()', overridersOf)).toEqual(['Square#area()', 'Tile#area()']);
    expect(await ask('Tile#area()', overriddenBy)).toEqual(['Shape#area()', 'Square#area()']);
  });
});
