import { baseName } from '../../words.ts';
import { FIRST_VERSION } from './sample-code.ts';
import type { Step } from './write-history.ts';

type Edit = [fileName: string, from: string | RegExp, to: string];
type Chapter = [message: string, edits: Edit[], tag?: string];

// Features bring bugs, and fixes follow. The last change calls itself a tidy-up, and only most of it is.
// biome-ignore format: one edit a line reads best
const STORY: Chapter[] = [
  ['Give members a tenth off', [['Prices.java', '        return due;', '        if (member) {\n            due -= due / 100;\n        }\n        return due;']]],
  ['Charge for shipping small orders', [['Prices.java', '        return due;', '        if (due <= 5000) {\n            due += 490;\n        }\n        return due;']], 'v1.0.0'],
  ['Fix the wrong discount for members', [['Prices.java', 'due / 100', 'due / 10']]],
  ['Fix bug: a purchase could be paid twice', [
    ['Checkout.java', '        purchase.settle', '        if (purchase.isPaid()) {\n            throw new IllegalStateException("already paid");\n        }\n        purchase.settle'],
  ], 'v1.0.1'],
  ['Fix off-by-one error in the limit for free shipping', [
    ['Prices.java', 'due <= 5000', 'due < 5000'],
    ['PricesTest.java', '    }\n}', '    }\n\n    @Test\n    void shipsForFreeAtTheLimit() {\n        assertEquals(5000, Prices.total(5000, false));\n    }\n}'],
  ], 'v1.1.0'],
  ['Allow refunds', [
    ['Checkout.java', '    @Transactional\n', `    @Transactional
    public Purchase refund(long id, long cents) {
        Purchase purchase = find(id);
        if (!purchase.isPaid() || cents > purchase.getCents()) {
            throw new IllegalArgumentException("nothing to refund");
        }
        purchase.settle(purchase.getCents() - cents);
        return purchases.save(purchase);
    }

    @Transactional
`],
  ]],
  ['Move to Java 21 and Flyway 10', [['pom.xml', '>17<', '>21<'], ['pom.xml', '9.22.3', '10.15.0']], 'v1.1.1'],
  ['Tidy up names', [
    ['Prices.java', /\bc\b/g, 'cents'],
    ['Prices.java', /\bdue\b/g, 'amount'],
    ['Checkout.java', /purchases(?=\.[fs])/g, 'this.purchases'],
    ['Purchase.java', 'surname', 'familyName'],
    ['Purchase.java', 'getSurname', 'getFamilyName'],
    ['Checkout.java', `    @Transactional
    public Purchase pay(long id, boolean member) {
`, `    public Purchase pay(long id, boolean member) {
        return charge(id, member);
    }

    @Transactional
    public Purchase charge(long id, boolean member) {
`],
  ]],
];

/** The history of the repository that `foreshock demo` makes up when it is given none. */
export function sampleHistory(): Step[] {
  const sources = { ...FIRST_VERSION };
  const steps: Step[] = [{ author: 'Demo', message: 'Open the shop', files: FIRST_VERSION }];
  for (const [message, edits, tag] of STORY) {
    const files: Record<string, string> = {};
    for (const [fileName, from, to] of edits) {
      const path = Object.keys(sources).find((each) => baseName(each) === fileName)!;
      sources[path] = sources[path]!.replaceAll(from, to);
      files[path] = sources[path];
    }
    steps.push({ author: 'Demo', message, tag, files });
  }
  return steps;
}
