import { expect, sharedTest as test } from './fixtures.js';

test('it shows the complexity and what N was, and directives leave it be', async ({ playground }) => {
  await playground.run('HSET cart apple 3 pear 1 plum 7\nHGETALL cart\n:advance 1s\n:client other');
  const pane = playground.region('Last command');
  await expect(pane).toContainText('HGETALL cart');
  await expect(pane).toContainText('O(N)');
  await expect(pane).toContainText('N = 3 fields in the hash');
  await expect(pane).toContainText(/Work\s*[1-9]/);
});

test('an unknown command does not inherit the complexity of the one before', async ({ playground }) => {
  await playground.run('SET a 1\nFROB a');
  await expect(playground.region('Last command')).toContainText("ERR unknown command 'FROB'");
  await expect(playground.region('Last command')).not.toContainText('O(1)');
});

test('a reset empties it, but keeps what a script ran after its :reset', async ({ playground }) => {
  const pane = playground.region('Last command');
  await playground.run('SET before 1\n:reset\nSET after 1');
  await expect(playground.region('Keys').locator('.touched')).toContainText('after');
  await expect(pane).toContainText('SET after 1');
  await playground.button('Reset').click();
  await expect(pane).toContainText('Run a command');
});
