// Cleans up after a main process that was killed. `Janitor` in janitor.ts runs it.
import { sweep } from './sweep.js';

sweep(String(process.argv[2]));
