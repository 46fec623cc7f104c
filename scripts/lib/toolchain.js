import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { cacheFolder, condaInstaller, condaPrefix, installMicromamba } from './conda.js';
import { SetupError, run, step, which } from './shell.js';

const EMSCRIPTEN = '4.0.9';
const BUILD_TOOLS = ['cmake=4.4.4', 'ninja=1.13.2'];
const COMPILERS = [
  `emscripten=${EMSCRIPTEN}`,
  ...BUILD_TOOLS,
  'catch2=3.16.0',
  'clang-tools=21.1.8',
  'fast_float=8.1.0',
  'fmt=12.2.0',
  'xxhash=0.8.3',
];

/**
 * @typedef {object} Toolchain
 * @property {NodeJS.ProcessEnv} env finds the compilers, CMake and Ninja
 * @property {string} [prefix] holds the C++ libraries; without it CMake downloads them
 */

/** @param {string[]} folders */
const pathWith = (...folders) => [...folders, process.env.PATH].join(delimiter);

/**
 * For tools that have a fallback, since conda-forge lacks some on some platforms, such as Emscripten for
 * Linux on Arm.
 * @type {typeof condaPrefix}
 */
const condaPrefixIfAny = (name, title, packages) =>
  condaPrefix(name, title, packages).catch((error) => {
    if (!(error instanceof SetupError)) throw error;
    console.error(`conda-forge did not supply ${packages.join(' ')}. Trying another way.`);
    return undefined;
  });

const otherWay = () => (condaInstaller() ? '' : `\n${installMicromamba}`);

/** @type {Promise<string | undefined> | undefined} */
let compilers;

async function condaToolchain() {
  compilers ??= condaPrefixIfAny('compilers', 'Emscripten, Clang, CMake and Catch2 (2 GB)', COMPILERS);
  const prefix = await compilers;
  return prefix ? { prefix, env: { ...process.env, PATH: pathWith(join(prefix, 'bin')) } } : undefined;
}

function hasOwnEmscripten() {
  const emcc = which('emcc');
  if (!emcc || !which('cmake') || !which('ninja')) return false;
  return Number.parseInt(execFileSync(emcc, ['-dumpversion'], { encoding: 'utf8' })) >= 4;
}

const sdk = join(cacheFolder, `emsdk-${EMSCRIPTEN}`);
const sdkStamp = join(sdk, '.complete');

async function emsdkToolchain() {
  const hasTools = which('cmake') && which('ninja');
  const tools = hasTools ? undefined : await condaPrefixIfAny('cmake', 'CMake and Ninja', BUILD_TOOLS);
  const missing = ['git', 'python3', ...(tools ? [] : ['cmake', 'ninja'])].filter((name) => !which(name));
  if (missing.length > 0) {
    throw new SetupError(
      `Building the engine needs Emscripten ${EMSCRIPTEN}. ` +
        `Install ${missing.join(', ')}, and the official emsdk is used.${otherWay()}`,
    );
  }
  if (!existsSync(sdkStamp)) {
    await step(`Installing the emsdk into ${sdk}`, async () => {
      const source = 'https://github.com/emscripten-core/emsdk.git';
      if (!existsSync(sdk)) await run('git', ['clone', '--depth=1', `--branch=${EMSCRIPTEN}`, source, sdk]);
      await run(join(sdk, 'emsdk'), ['install', EMSCRIPTEN]);
      await run(join(sdk, 'emsdk'), ['activate', EMSCRIPTEN]);
    }).catch((/** @type {Error} */ error) => {
      throw new SetupError(
        `${error.message}\nThe emsdk could not be fetched. Emscripten 4, CMake and Ninja on PATH would do.${otherWay()}`,
      );
    });
    writeFileSync(sdkStamp, '');
  }
  const folders = [join(sdk, 'upstream/emscripten'), ...(tools ? [join(tools, 'bin')] : [])];
  return { env: { ...process.env, PATH: pathWith(...folders) } };
}

/** @returns {Promise<Toolchain>} */
export async function wasmToolchain() {
  if (hasOwnEmscripten()) return { env: process.env };
  const conda = existsSync(sdkStamp) ? undefined : await condaToolchain();
  // conda-forge's Emscripten comes with a Binaryen too old for its own flags.
  const binaryen = conda && (await condaPrefixIfAny('binaryen', 'Binaryen', ['binaryen=121']));
  return binaryen ? { ...conda, env: { ...conda.env, EM_BINARYEN_ROOT: binaryen } } : emsdkToolchain();
}

/** @returns {Promise<Toolchain>} Clang with its sanitizers, clang-tidy and clang-format */
export async function nativeToolchain() {
  const conda = await condaToolchain();
  if (conda) return conda;
  const missing = ['clang++', 'clang-tidy', 'clang-format', 'cmake', 'ninja'].filter((name) => !which(name));
  if (missing.length > 0) {
    throw new SetupError(
      `The native tests need Clang 21, CMake and Ninja; not found: ${missing.join(', ')}.${otherWay()}`,
    );
  }
  return { env: process.env };
}

/** @returns {Promise<string>} the folder that holds redis-server and redis-cli 8.8.0 */
export async function referenceFolder() {
  const prefix = await condaPrefix('redis', 'Redis 8.8.0, the reference for tests', ['redis-server=8.8.0']);
  if (prefix) return join(prefix, 'bin');
  const own = which('redis-server');
  if (own && execFileSync(own, ['--version'], { encoding: 'utf8' }).includes('v=8.8.0 ')) return dirname(own);
  throw new SetupError(`The tests compare with Redis 8.8.0, which is not on PATH. ${installMicromamba}`);
}

/** The other servers that a lab can answer as, by the name that `as` takes. */
const OTHER_SERVERS = {
  'redis-7.0': { folder: 'redis7', title: 'Redis 7.0.12', program: 'redis-server', version: '7.0.12' },
  'redis-7.2': { folder: 'redis72', title: 'Redis 7.2.11', program: 'redis-server', version: '7.2.11' },
  'redis-7.4': { folder: 'redis74', title: 'Redis 7.4.7', program: 'redis-server', version: '7.4.7' },
  'valkey-9.1': { folder: 'valkey', title: 'Valkey 9.1.0', program: 'valkey-server', version: '9.1.0' },
};

export const otherServerNames = /** @type {(keyof typeof OTHER_SERVERS)[]} */ (Object.keys(OTHER_SERVERS));

/**
 * @param {keyof typeof OTHER_SERVERS} name
 * @returns {Promise<string>} the path of its program
 */
export async function otherServer(name) {
  const { folder, title, program, version } = OTHER_SERVERS[name];
  const prefix = await condaPrefix(folder, `${title}, a reference for tests`, [`${program}=${version}`]);
  if (!prefix) throw new SetupError(`The tests compare with ${title}. ${installMicromamba}`);
  return join(prefix, 'bin', program);
}

/** @returns {Promise<string>} the path of a Python that has redis-py */
export async function pythonWithRedis() {
  const prefix = await condaPrefix('python', 'Python and redis-py, for an example', [
    'python=3.12',
    'redis-py=6.4.0',
  ]);
  if (!prefix) throw new SetupError(`One example is tested in Python. ${installMicromamba}`);
  return join(prefix, 'bin', 'python');
}
