import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PreflightError } from '../../schema/preflight.js';
import type { Db } from './tables.js';

export const SECRET_VARIABLE = 'DYSTOPIC_SECRET_KEY';

const SHORTEST_SECRET = 32;
const CIPHER = 'aes-256-gcm';
const FORMAT = 1;
const [IV_END, TAG_END] = [13, 29];

/** Encrypts secrets for storage in the database, with a key that is kept outside the database. */
export class Vault {
  private readonly key: Buffer;

  private constructor(secret: string) {
    this.key = Buffer.from(hkdfSync('sha256', secret, '', 'dystopic vault', 32));
  }

  /**
   * Checks that the secret key is the one that the database was set up with. For a new database,
   * generates a key unless one is `given`.
   */
  static async open(db: Db, dataDir: string, given: string | undefined): Promise<Vault> {
    const file = join(dataDir, 'secret.key');
    const stored = db.selectFrom('settings').select('value').where('name', '=', 'secret');
    if (given === undefined && !existsSync(file) && !(await stored.executeTakeFirst()))
      writeFileSync(file, `${randomBytes(32).toString('hex')}\n`, { mode: 0o600, flush: true });
    const secret = (given ?? (existsSync(file) ? readFileSync(file, 'utf8') : '')).trim();
    if (given !== undefined && secret.length < SHORTEST_SECRET)
      throw new PreflightError(
        'usage',
        `${SECRET_VARIABLE} must have at least ${SHORTEST_SECRET} characters. Make one with "openssl rand -hex 32".`,
      );

    const vault = new Vault(secret);
    const proof = vault.derive('proof');
    if (secret !== '')
      await db
        .insertInto('settings')
        .values({ name: 'secret', value: proof })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    if ((await stored.executeTakeFirst())?.value === proof) return vault;
    throw new PreflightError(
      'database_failed',
      `This database was set up with another secret key. Set ${SECRET_VARIABLE} to the key of the first server. Unless you chose that key yourself, it is in secret.key in that server's data folder.`,
    );
  }

  /** Derives a secret for another purpose, which does not reveal the vault's key. */
  derive(purpose: string): string {
    return createHmac('sha256', this.key).update(purpose).digest('hex');
  }

  seal(plain: string | Buffer): Buffer {
    const iv = randomBytes(IV_END - 1);
    const cipher = createCipheriv(CIPHER, this.key, iv);
    const body = Buffer.concat([cipher.update(plain), cipher.final()]);
    return Buffer.concat([Buffer.of(FORMAT), iv, cipher.getAuthTag(), body]);
  }

  unseal(sealed: Uint8Array): Buffer {
    const decipher = createDecipheriv(CIPHER, this.key, sealed.subarray(1, IV_END));
    decipher.setAuthTag(sealed.subarray(IV_END, TAG_END));
    return Buffer.concat([decipher.update(sealed.subarray(TAG_END)), decipher.final()]);
  }
}
