export type Language = 'en' | 'ru';

const listeners = new Set<() => void>();
let current: Language = 'en';

export const language = (): Language => current;

export function setLanguage(next: Language): void {
  current = next;
  for (const listener of listeners) listener();
}

/** Returns the function that unsubscribes. */
export function onLanguageChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Parts of a page that have a language of their own, as each widget has, by their shadow roots. */
const pinned = new WeakMap<Node, Language>();

export function pinLanguage(root: ShadowRoot, next: Language): void {
  const earlier = pinned.get(root);
  pinned.set(root, next);
  if (earlier && earlier !== next) for (const listener of listeners) listener();
}

/** Calls `work` with the language that holds at `node` as the current one. */
export function inLanguageOf(node: Node, work: () => void): void {
  const outer = current;
  current = pinned.get(node.getRootNode()) ?? outer;
  try {
    work();
  } finally {
    current = outer;
  }
}

/** A view's words in every language; the result gives those of the current one. */
export function messages<Words>(words: { en: Words; ru: NoInfer<Words> }): () => Words {
  return () => words[current];
}

export const formatCount = (count: number): string => count.toLocaleString(current);

/** `count` with its noun. English has the forms one and many; Russian also few. */
export function plural(count: number, forms: { one: string; few?: string; many: string }): string {
  const rule = new Intl.PluralRules(current).select(count);
  const noun = rule === 'one' ? forms.one : rule === 'few' ? (forms.few ?? forms.many) : forms.many;
  return `${formatCount(count)} ${noun}`;
}
