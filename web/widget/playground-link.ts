import { siteFolder } from './engine/files.js';

const OPENABLE = ['https:', 'http:', 'file:'];
/** Of a link that was guessed: unknown until a reader has tried it. */
let guessHolds: boolean | undefined;

const declared = (): string | undefined =>
  document.querySelector<HTMLMetaElement>('meta[name="kvlab-playground"]')?.content.trim();

/** The page that `<meta name="kvlab-playground">` names, or else the one beside the widget's folder. */
export function playgroundAddress(): URL | null {
  const named = declared();
  if (!named)
    return siteFolder && new URL(siteFolder.protocol === 'file:' ? 'kvlab.html' : 'index.html', siteFolder);
  if (named === 'none' || !URL.canParse(named, document.baseURI)) return null;
  const address = new URL(named, document.baseURI);
  return OPENABLE.includes(address.protocol) ? address : null;
}

/**
 * An author may have copied the widget's folder alone, and then the guess leads to a page of their own. That is
 * found out at the first click, which costs the other readers no request.
 */
export async function followLink(event: MouseEvent, onMissing: () => void): Promise<void> {
  if (declared() || guessHolds || !siteFolder || siteFolder.protocol === 'file:') return;
  const { href } = event.currentTarget as HTMLAnchorElement;
  event.preventDefault();
  const response = await fetch(new URL('kvlab.html', siteFolder), { method: 'HEAD' }).catch(() => null);
  guessHolds = response?.ok ?? true;
  if (guessHolds) open(href, '_blank', 'noopener');
  else onMissing();
}
