import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { luaArchive } from './lua.js';
import { root, run, step } from './shell.js';
import { nativeToolchain, wasmToolchain } from './toolchain.js';

/**
 * @param {string} folder
 * @param {import('./toolchain.js').Toolchain} toolchain
 * @param {string[]} command configures the build
 */
async function configure(folder, { env, prefix }, command) {
  const [program = '', ...args] = [
    ...command,
    '-GNinja',
    `-B${folder}`,
    `-DKVLAB_LIBRARIES=${prefix ?? ''}`,
    `-DKVLAB_LUA_ARCHIVE=${await luaArchive()}`,
  ];
  // CMake cannot change compilers in a configured folder.
  const stamp = join(root, folder, 'configured-with');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === args.join()) return;
  rmSync(join(root, folder), { recursive: true, force: true });
  await run(program, args, { env });
  writeFileSync(stamp, args.join());
}

/**
 * @param {string} folder
 * @param {import('./toolchain.js').Toolchain} toolchain
 */
function compile(folder, { env }) {
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL ?? String(availableParallelism());
  return run('cmake', ['--build', folder, '--parallel', jobs], { env });
}

/** Writes kvlab.wasm and its JavaScript glue. `flags` are for the compiler. */
export async function buildWasm({ folder = 'build/wasm', flags = '' } = {}) {
  const toolchain = await wasmToolchain();
  // A lightly optimised build is made sooner, for work on the engine itself.
  const type = process.env.KVLAB_QUICK ? 'Quick' : 'Release';
  await step('Compiling the engine to WebAssembly (a few minutes the first time)', async () => {
    await configure(folder, toolchain, [
      'emcmake',
      'cmake',
      `-DCMAKE_BUILD_TYPE=${type}`,
      `-DCMAKE_CXX_FLAGS=${flags}`,
    ]);
    await compile(folder, toolchain);
  });
}

/** Prepares build/native, whose list of compile commands clang-tidy reads. */
export async function configureNative() {
  const toolchain = await nativeToolchain();
  await configure('build/native', toolchain, ['cmake', '-DCMAKE_CXX_COMPILER=clang++']);
  return toolchain;
}

/** Writes the unit tests and the native script runner to build/native. */
export async function buildNative() {
  await step('Compiling the engine and its unit tests with sanitizers', async () =>
    compile('build/native', await configureNative()),
  );
}

/** An optimised build whose coverage guides libFuzzer. Gives its folder. */
export async function buildFuzzer() {
  const [folder, toolchain] = ['build/fuzz', await nativeToolchain()];
  const flags = ['-DCMAKE_CXX_COMPILER=clang++', '-DCMAKE_CXX_FLAGS=-O1 -fsanitize=fuzzer-no-link'];
  await step('Compiling the engine for libFuzzer', async () => {
    await configure(folder, toolchain, ['cmake', ...flags]);
    await run('cmake', ['--build', folder, '--target', 'fuzz_parser'], { env: toolchain.env });
  });
  return folder;
}
