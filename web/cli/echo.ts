import { Writable } from 'node:stream';

/** readline takes ESC and the other controls of ASCII for keys, but these for text. It gives them no width. */
const TYPED_CONTROLS = /[\x80-\x9f\p{Bidi_Control}]/gu;

/** The terminal as readline writes to it, so that the echo of pasted text cannot steer it. */
export class Echo extends Writable {
  constructor() {
    super({ decodeStrings: false });
    process.stdout.on('resize', () => this.emit('resize'));
  }

  get columns(): number {
    return process.stdout.columns;
  }

  override _write(text: string, _encoding: string, done: () => void): void {
    process.stdout.write(text.replace(TYPED_CONTROLS, ''));
    done();
  }
}
