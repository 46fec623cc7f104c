import { isIP } from 'node:net';
import { UsageError } from '../usage-error.js';

const SCHEME_PORT = 6379;

export interface Address {
  host: string;
  port: number;
  db: number;
  /** The name that its certificate must bear; null without TLS. */
  tlsName: string | null;
  username: string;
  password: string;
}

/** As messages name it: never with a user or a password. */
export const nameOf = ({ host, port }: Pick<Address, 'host' | 'port'>): string =>
  `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;

/** The text is never repeated in the message, since any part of a faulty one may be its password. */
function refuse(cause: string): never {
  throw new UsageError(
    `--url ${cause}. Its form is [user:password@]host[:port][/db] after redis://, or rediss:// for TLS`,
  );
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return refuse('has a % that is not written as %25');
  }
}

export function parseAddress(text: string): Address {
  if (!URL.canParse(text)) refuse('is not an address; in a password, write / ? # as %2F %3F %23');
  const url = new URL(text);
  if (url.protocol !== 'redis:' && url.protocol !== 'rediss:') refuse('has another scheme');
  if (url.hostname === '') refuse('names no host');
  if (url.port === '0') refuse('has the port 0');
  if (!/^(\/\d{0,9})?$/.test(url.pathname + url.search + url.hash)) {
    refuse("has more than a database's number after its host");
  }
  const host = url.hostname.replace(/^\[|\]$/g, '').toLowerCase();
  return {
    host,
    port: url.port === '' ? SCHEME_PORT : Number(url.port),
    db: Number(url.pathname.slice(1)),
    tlsName: url.protocol === 'rediss:' ? host : null,
    username: decoded(url.username),
    password: decoded(url.password) || (process.env.KVLAB_PASSWORD ?? ''),
  };
}
