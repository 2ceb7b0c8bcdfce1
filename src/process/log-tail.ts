import { LIMITS } from '../schema/limits.js';

/**
 * Keeps the end of a process's output. Reading the pipes also stops a chatty process from blocking.
 */
export class LogTail {
  private chunks: Buffer[] = [];
  private size = 0;

  add(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size <= 2 * LIMITS.logBytes) return;
    // One byte more than is shown, so that text() can tell that something was dropped.
    const kept = Buffer.concat(this.chunks).subarray(-LIMITS.logBytes - 1);
    this.chunks = [kept];
    this.size = kept.length;
  }

  text(): string {
    const text = Buffer.concat(this.chunks).subarray(-LIMITS.logBytes).toString();
    // The cut may have split a secret, which masking would then miss.
    return (this.size > LIMITS.logBytes ? text.replace(/^\S*/, '…') : text).trim();
  }
}
