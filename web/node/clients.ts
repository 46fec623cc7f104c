export { explore, type ExploredTest, type ExploreTestOptions, type RaceError } from './explore/explore.js';
/** The public exports of `kvlab/node`, which must stay compatible. */
export { ioredisConnector, type IoredisConnector } from './ioredis-connector.js';
export { listen, type LabServer, type ListenOptions } from './listen.js';
