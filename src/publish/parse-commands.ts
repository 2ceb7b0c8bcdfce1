import { type GitHub, listComments, withRetries } from './github.js';

/** A line of a comment that steers the gate. */
export interface Command {
  verb: 'accept' | 'override';
  /** A digest or a commit, in lower case. */
  target: string;
  reason: string;
  by: string;
  /** Why the comment cannot be taken for that person's own word. */
  doubt?: string;
}

/** The reason may follow on the next line. */
const COMMAND =
  /^ {0,3}\/dystopic[^\S\n]+(accept|override)\b[^\w\n]*(\w*)[`>.:,-]*(?=\s*(?!\s|\/dystopic)(.*)|)/gim;
const NEAR_MISS = /\bdystopic\s+(accept|approve|override)\b/i;

/** A command that is shown, or hidden, is not given. */
const NOT_SAID = /^ {0,3}(`{3,}|~{3,})[^]*?(?:^ {0,3}\1|(?![^]))|<!--[^]*?(?:-->|(?![^]))/gm;

/** GitHub can stamp a new comment as updated a moment after it was created. */
const EDIT_GRACE_MS = 2000;

/** Newest first. */
export async function readCommands(github: GitHub, pullRequest: number): Promise<Command[]> {
  const comments = await withRetries(() => listComments(github, pullRequest));
  return comments.toReversed().flatMap((comment) => {
    const { user, body = '', created_at: created, updated_at: updated } = comment;
    if (!user) return [];
    const isBot =
      user.type === 'Bot' ||
      user.login.endsWith('[bot]') ||
      Boolean(comment.performed_via_github_app);
    // Anyone with write access, a bot included, can edit another's comment.
    const isEdited = Date.parse(updated) - Date.parse(created) > EDIT_GRACE_MS;
    const doubt = isBot
      ? 'a bot or an app posted it'
      : isEdited
        ? 'it was edited, so post a new one'
        : undefined;
    const given = [...body.replace(NOT_SAID, '').matchAll(COMMAND)];
    const nearMiss = given.length === 0 && !isBot ? NEAR_MISS.exec(body) : null;
    return (nearMiss ? [nearMiss] : given).map(
      ([, word = '', target = '', reason = '']): Command => {
        const verb = /override/i.test(word) ? 'override' : 'accept';
        return {
          verb,
          target: target.toLowerCase(),
          reason: reason.trim(),
          by: user.login,
          doubt: nearMiss
            ? `a line has to start with "/dystopic ${verb}", outside any quotation or code`
            : doubt,
        };
      },
    );
  });
}
