// Runs only once the process that it is named for has been killed.
import { sweep } from './sweep.js';

sweep(String(process.argv[2]));
