// Keeps Vitest from finding the settings of kvlab's own tests further up, and Jest's file here.
export default { test: { include: ['vitest.test.js'] } };
