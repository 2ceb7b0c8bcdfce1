#!/usr/bin/env node
process.argv.splice(2, 0, 'odyssey');
await import('../dist/cli/index.js');
