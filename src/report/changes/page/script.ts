/** Marks, keys and the reader's place. Without it, the page still shows everything and its links work. */
export const SCRIPT = `
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const files = all('.file');
const entries = new Map(all('.list li a').map((link) => [document.getElementById(link.hash.slice(1)), link]));
const boxOf = (file) => file.querySelector('input');
const isUnread = (file) => boxOf(file)?.checked === false;

// A browser may refuse storage to a file or a sandbox. The marks then last as long as the tab.
function stored(use) {
  try { return use(localStorage); } catch { return null; }
}

function setOpen(file, open) {
  file.classList.toggle('closed', !open);
  file.querySelector('.toggle').setAttribute('aria-expanded', open);
}

// The part of a file that is above the window goes when it closes, and would pull unread files up with it.
function toggle(file, open) {
  const isAbove = file.getBoundingClientRect().top < 0;
  setOpen(file, open);
  if (isAbove) file.scrollIntoView();
}

function showProgress(article) {
  const due = all('.due', article);
  for (const file of due) entries.get(file).classList.toggle('read', !isUnread(file));
  const left = due.filter(isUnread).length;
  article.querySelector('[role=status]').textContent =
    due.length === 0 ? '' : left === 0 ? 'All read.' : due.length - left + ' of ' + due.length + ' read';
  article.querySelector('.next').hidden = left === 0;
}

function go(file) {
  if (!file) return;
  if (isUnread(file)) setOpen(file, true);
  file.scrollIntoView();
  file.querySelector('.toggle').focus({ preventScroll: true });
  showPlace();
}

// The file that has the focus, if it is in view, or else the one at the top of the window.
function current() {
  const focused = document.activeElement.closest('.file');
  const { top, bottom } = focused?.getBoundingClientRect() ?? {};
  if (top < innerHeight && bottom > 0) return focused;
  return files.findLast((file) => file.getBoundingClientRect().top < 20);
}

function nextUnread(among) {
  return [...among.slice(among.indexOf(current()) + 1), ...among].find(isUnread);
}

function showPlace() {
  const [old, entry] = [document.querySelector('[aria-current]'), entries.get(current())];
  if (old === entry) return;
  old?.removeAttribute('aria-current');
  if (!entry) return;
  entry.setAttribute('aria-current', 'true');
  const list = entry.closest('.entries');
  const offset = entry.getBoundingClientRect().top - list.getBoundingClientRect().top;
  if (offset < 0 || offset > list.clientHeight - 30) list.scrollTop += offset - list.clientHeight / 2;
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  const file = target?.closest('.file');
  if (!file) return;
  setOpen(file, true);
  target.closest('details')?.setAttribute('open', '');
  return target;
}

document.documentElement.classList.add('live');
for (const file of files) {
  file.querySelector('.toggle').onclick = () => toggle(file, file.classList.contains('closed'));
  const box = boxOf(file);
  if (!box) continue;
  const key = 'foreshock-read-' + box.dataset.key;
  box.checked = Boolean(stored((storage) => storage.getItem(key)));
  setOpen(file, !box.checked);
  box.onchange = () => {
    stored((storage) => (box.checked ? storage.setItem(key, '1') : storage.removeItem(key)));
    toggle(file, !box.checked);
    showProgress(file.closest('article'));
  };
}
for (const article of all('article')) {
  article.querySelector('.next').onclick = () => go(nextUnread(all('.file', article)));
  showProgress(article);
}

const KEYS = new Map([
  ['j', (file) => go(files[files.indexOf(file) + 1])],
  ['k', (file) => go(files[files.indexOf(file) - 1])],
  ['n', () => go(nextUnread(files))],
  ['r', (file) => file && boxOf(file)?.click()],
]);
addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
  if (!ctrlKey && !metaKey && !altKey) KEYS.get(key)?.(current());
});
addEventListener('click', ({ target }) => reveal(target.closest('a')?.hash ?? ''));
addEventListener('hashchange', () => reveal(location.hash)?.scrollIntoView({ block: 'nearest' }));
addEventListener('scroll', showPlace, { passive: true });
// Going backwards, the focus can land under a file's header, where the browser takes it to be in view.
addEventListener('focusin', ({ target }) => {
  const header = target.closest('.body')?.previousElementSibling;
  if (header && target.matches(':focus-visible') && target.getBoundingClientRect().top < header.getBoundingClientRect().bottom)
    target.scrollIntoView();
});
addEventListener('beforeprint', () => all('.warnings details').forEach((list) => (list.open = true)));
reveal(location.hash)?.scrollIntoView();
`;
