# Publishes dist/site. In the repository's settings, set Pages → Source to "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - name: Keep the compilers between runs
        uses: actions/cache@v4
        with:
          path: ~/.cache/kvlab
          key: compilers-${{ runner.os }}-${{ hashFiles('scripts/lib/toolchain.js', 'scripts/lib/lua.js') }}
      - run: npm run build
        # A login shell finds micromamba.
        shell: bash -el {0}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
