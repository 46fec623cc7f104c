/** The folder guest/ as one script, which scripts/lib/guest.js builds and package.json names '#guest'. */
declare const source: string;
export default source;
