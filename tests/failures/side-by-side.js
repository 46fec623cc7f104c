// The same commands to real nodes and to a lab's, with what must differ between them given one name.
import { createLab } from 'kvlab';
import { listen } from 'kvlab/node';
import { connectToReference } from '../support/clients.js';
import { plain } from '../support/resp.js';

/** One side: its nodes by name, each with a `port`. A line is `node[/client]: words`, with `$port.n2` and `$id.n2`. */
export class Side {
  #clients = new Map();

  constructor(nodes) {
    this.nodes = nodes;
  }

  static async ofLab(options) {
    const lab = await createLab({ clock: 'system', ...options });
    const { nodes } = await listen(lab);
    const ports = Object.entries(nodes).map(([name, url]) => [name, { port: Number(new URL(url).port) }]);
    return Object.assign(new Side(Object.fromEntries(ports)), { lab });
  }

  async learnIds() {
    for (const [name, node] of Object.entries(this.nodes))
      node.id = plain(await (await this.client(name)).call('CLUSTER', 'MYID'));
  }

  async client(name) {
    if (!this.#clients.has(name))
      this.#clients.set(name, await connectToReference(this.nodes[name.split('/')[0]]));
    return this.#clients.get(name);
  }

  /** A reply as JSON, in which ports and ids are the names of their nodes. */
  named(reply) {
    return Object.entries(this.nodes).reduce(
      (text, [name, { port, id = '\0' }]) =>
        text.replaceAll(id, `<${name}>`).replace(new RegExp(`\\b${port}\\b`, 'g'), `<${name}>`),
      JSON.stringify(plain(reply), (_, value) => (typeof value === 'bigint' ? Number(value) : value)),
    );
  }

  async ask(line) {
    const [, name, rest] = /^(\S+): (.*)$/.exec(line);
    const words = Array.from(rest.matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) =>
      (quoted ?? word)
        .replaceAll('\\n', '\n')
        .replace(/\$(port|id)\.([\w-]+)/g, (_, field, node) => this.nodes[node][field]),
    );
    return this.named(await (await this.client(name)).call(...words));
  }

  async run(script) {
    const transcript = [];
    for (const line of script.trim().split(/\n\s*/)) transcript.push(`${line} → ${await this.ask(line)}`);
    return transcript;
  }

  close() {
    for (const client of this.#clients.values()) client.close();
    this.lab?.close();
  }
}
