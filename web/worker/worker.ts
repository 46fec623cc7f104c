import { expose, proxy } from 'comlink';
import { LabHost } from './lab-host.js';
import { loadBindings } from './load.js';

expose(async () => proxy(new LabHost(await loadBindings())));
