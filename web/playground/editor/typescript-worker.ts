/** TypeScript's service for Monaco, which sees a program's default export as a `Program`. */
// @ts-expect-error Monaco has no types for its workers.
import { TypeScriptWorker } from 'monaco-editor/languages/features/typescript/ts.worker';

interface Service {
  _getScriptText: (this: Service, fileName: string) => string | undefined;
}

const service = (TypeScriptWorker as { prototype: Service }).prototype;
const textOf = service._getScriptText;

// Nothing can give an export a type from outside, but an assignment can. It is as long, so every position stays true.
service._getScriptText = function (fileName) {
  return textOf.call(this, fileName)?.replace(/^export default /m, ';$program.run= ');
};
