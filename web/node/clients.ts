/** The exports of `kvlab/node`. All that is here stays for good. */
export { ioredisConnector, type IoredisConnector } from './ioredis-connector.js';
export { listen, type LabServer, type ListenOptions } from './listen.js';
