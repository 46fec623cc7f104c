import { readFileSync } from 'node:fs';
import { expect, sharedTest as test } from './fixtures.js';

test('the replica’s lag, the plots and the cluster follow the lab', async ({ playground }) => {
  const keys = playground.region('Keys');
  await playground.run(':replica lag 200ms\nSET a 1\nSET b 2');
  await expect(keys).toContainText('Replica (a teaching model): lag 200 ms · 2 writes behind');
  await playground.button('+1 s').click();
  await expect(keys).toContainText('caught up');

  await playground.run('GET a\nGET b\nGET b\nGET c');
  await playground.button('Plots').click();
  const plots = playground.region('Plots');
  await expect(plots).toContainText(/Hits 3\s*Misses 1/);
  await plots.getByText('As a table').last().click();
  await expect(plots.getByRole('row').last()).toHaveText(/6\s*75%\s*75%/);

  await expect(playground.button('Cluster')).toHaveCount(0);
  await playground.run(':reset\n:cluster 3\n:repeat 30 SET user:$i x\n:repeat 2000 SADD "<b>all" member:$i');
  const slot = Number(/\d+/.exec(await playground.run('CLUSTER KEYSLOT "<b>all"'))[0]);
  await playground.button('Cluster').click();
  const cluster = playground.region('Cluster');
  await expect(cluster).toContainText(/A teaching model.*One key, <b>all, is 9\d% of all bytes/s);
  const node = cluster.getByRole('group', { name: `n${slot <= 5460 ? 1 : slot <= 10_922 ? 2 : 3}` });
  await expect(node.getByRole('listitem').first()).toContainText(`<b>all slot ${slot}`);
  await playground.button('Picture').click();
});

test('a dump is downloaded, dropped on the page, and refused when it is cut', async ({
  page,
  playground,
}) => {
  await playground.run('HSET cart apple 3\nSET otp 4711 EX 30');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    playground.button('Download dump.rdb').click(),
  ]);
  const bytes = [...readFileSync(await download.path())];
  const drop = async (content) => {
    const dataTransfer = await page.evaluateHandle((content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(content)], 'моя копия'));
      return transfer;
    }, content);
    await page.locator('.view-lines').dispatchEvent('drop', { dataTransfer });
  };
  const [rows, banner] = [playground.region('Keys').getByRole('row'), page.locator('kv-banners')];
  await playground.run('FLUSHALL\nSET mine 1\n:advance 1m');

  await drop(bytes.slice(0, -15));
  await expect(banner).toContainText(
    /моя копия was not loaded, and the lab is as it was: it is cut short. At byte \d+/,
  );
  await expect(rows).toHaveText([/mine/]);
  await drop(bytes);
  await expect(banner).toContainText('2 keys loaded');
  await expect(rows).toHaveText([/cart.*listpack/s, /otp/]);
  await playground.button('Earlier').click();
  await expect(rows).toHaveText([/mine/]);
  await expect(banner).toBeEmpty();
});

test('every client is told of an outage, and a lane shows the reply that ended a wait', async ({
  playground,
}) => {
  await playground.run(
    ':replica lag 200ms\n:client ann\nSET a 1\nWAIT 1 500\nSET "<b>\\x1b[2J" 2 NX\n:failover',
  );
  const terminal = playground.region('Terminal');
  await expect(terminal.getByRole('tab', { name: 'main' })).toHaveAttribute('aria-selected', 'true');
  await expect(terminal).toContainText('1) SET "<b>\\x1b[2J" 2');

  await playground.button('Clients').click();
  const lane = playground.region('Clients').getByRole('row', { name: 'ann' });
  await expect(lane).toContainText(/WAIT 1 500\s*\(integer\) 1\s*n1 SET "<b>\\x1b\[2J" 2 NX\s*OK/);
  await expect(lane.locator('b')).toHaveCount(0);
  await playground.button('Picture').click();
});

test('Nodes, Keys and the lanes know about nodes, also after a step back', async ({ playground }) => {
  await playground.run(
    ':nodes 2\n:replica n2 lag 1s\n:node n2\nSET only:here 1\n:partition n1\n:fault key x error NO',
  );
  await playground.button('Nodes').click();
  const nodes = playground.region('Nodes');
  await expect(nodes).toContainText(/1 write on the way.*SET only:here 1/s);
  await expect(nodes.getByRole('group')).toHaveCount(3);
  await playground.expectAccessible('#inspector');

  const keys = playground.region('Keys');
  await expect(keys).toContainText('only:here');
  await keys.getByRole('combobox').selectOption('n1');
  await expect(keys).not.toContainText('only:here');

  await playground.run(':failover n2');
  await expect(nodes.getByRole('group', { name: 'n2-replica' })).toHaveCount(0);
  await playground.page.locator('kv-app').evaluate(({ session }) => session.seek({ moment: 4, offsetMs: 0 }));
  await expect(nodes.getByRole('group', { name: 'n2-replica' })).toBeVisible();
  await playground.button('Clients').click();
  await expect(playground.region('Clients')).toContainText(/n2\s+SET only:here/);
  await playground.button('Picture').click();
});
