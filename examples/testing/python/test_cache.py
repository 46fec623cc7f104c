# python examples/testing/python/test_cache.py
# Needs redis-py, and kvlab on PATH. KVLAB gives any language the lab's clock and its faults.
import os
import shlex
import subprocess
import unittest

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry


def price_of(cache, product):
    try:
        cached = cache.get(f"price:{product}")
    except redis.RedisError:
        cached = None
    return "from the database" if cached is None else cached


class CacheTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        command = shlex.split(os.environ.get("KVLAB", "kvlab"))
        server = subprocess.Popen([*command, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True)
        cls.addClassCleanup(server.communicate)
        cls.addClassCleanup(server.terminate)
        cls.url = server.stdout.readline().split()[-1]
        # A connection that sends only KVLAB stays open through every failure that it causes.
        cls.control = redis.Redis.from_url(cls.url, single_connection_client=True)

    def lab(self, directive):
        self.control.execute_command("KVLAB", directive)

    def setUp(self):
        self.lab(":reset")
        self.cache = redis.Redis.from_url(self.url, decode_responses=True, socket_timeout=1, retry=Retry(NoBackoff(), 0))
        self.addCleanup(self.cache.close)
        self.cache.set("price:7", "2490", ex=300)

    def test_a_price_expires(self):
        self.assertEqual(price_of(self.cache, 7), "2490")
        self.lab(":advance 5m1s")
        self.assertEqual(price_of(self.cache, 7), "from the database")

    def test_a_silent_cache_is_a_miss(self):
        self.lab(":fault command GET silent")
        self.assertEqual(price_of(self.cache, 7), "from the database")

    def test_a_cache_that_is_down_is_a_miss(self):
        self.lab(":fault down")
        self.assertEqual(price_of(self.cache, 7), "from the database")
        self.lab(":fault off")
        self.assertEqual(price_of(self.cache, 7), "2490")


if __name__ == "__main__":
    unittest.main()
