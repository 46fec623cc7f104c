import { unordered } from '../compare.js';

const channel = ['news', 'nap', 'sport', 'n*', ''];

export default {
  keys: ['k1'],
  mixIn: ['PING', 'GET', 'RESET'],
  weights: { PUBLISH: 5, SPUBLISH: 2, UNSUBSCRIBE: 3, PUNSUBSCRIBE: 3, SUNSUBSCRIBE: 3 },
  // No channel matches two of the patterns: the order in which their messages come is a hash table's.
  words: { channel, shardchannel: channel, pattern: ['n[ae]*', 's?ort', 'n\\*'] },
  // So is the order in which all subscriptions are dropped at once; a damaged pattern could match anything.
  accept: ([name, ...words]) =>
    !/^.?unsubscribe$/i.test(name) ? !/^psub/i.test(name) || !words.includes('*') : words.length > 0,
  compare: { 'PUBSUB CHANNELS': unordered(), 'PUBSUB SHARDCHANNELS': unordered() },
  skip: { 'PUBSUB HELP': 'its text is our own' },
};
