import { TestRepository } from '../support/repository.ts';

export const CART = 'src/main/java/shop/Cart.java';

const FIRST = `package shop;

public class Cart {
    private final int[] prices = new int[100];
    private int size;

    public synchronized void add(int price) {
        prices[size] = price;
        size++;
    }

    public int total() {
        int sum = 0;
        for (int i = 0; i < size; i++) {
            sum += prices[i];
        }
        return sum;
    }
}
`;

const DEAREST = `
    public int dearest() {
        int best = 0;
        for (int i = 0; i <= size; i++) {
            best = Math.max(best, prices[i]);
        }
        return best;
    }
}
`;

/** A feature with a bug, its fix, a rename and a README on main; on `topic`, a lock dropped and an edit. */
export function shop(options = {}) {
  const repo = new TestRepository(options);
  function edit(message: string, from: string | RegExp, to: string) {
    return repo.commit(message, { [CART]: repo.read(CART)!.replaceAll(from, to) });
  }
  const first = repo.commit('Add a cart', { [CART]: FIRST });
  const feature = edit('Find the dearest item', /^}\n/gm, DEAREST);
  repo.tag('v1.0');
  const fix = edit('Fix ArrayIndexOutOfBoundsException in a full cart', '<= size', '< size');
  const rename = edit('Rename best', 'best', 'highest');
  repo.tag('v1.1');
  const readme = repo.commit('Add a README', { 'README.md': '# Shop\n' });
  repo.branch('topic');
  const unlock = edit('Tidy up <b>@everyone</b>', 'synchronized ', '');
  const discount = edit('Give a discount', 'return sum;', 'return sum > 100 ? sum - 5 : sum;');
  repo.checkout('main');
  const later = repo.commit('Add a till', { 'src/main/java/shop/Till.java': 'package shop;\n\nclass Till {}\n' });
  return { repo, first, feature, fix, rename, readme, unlock, discount, later };
}
