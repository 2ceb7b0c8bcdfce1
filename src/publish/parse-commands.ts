import { type GitHub, listComments, withRetries } from './github.js';

/** A `/dystopic accept` or `/dystopic override` line in a pull request comment. */
export interface Command {
  verb: 'accept' | 'override';
  /** A digest or a commit, in lower case. */
  target: string;
  reason: string;
  by: string;
  /** Set if the command is malformed, or may not have been written by that person. */
  invalidBecause?: string;
}

/** The reason may follow on the next line. */
const COMMAND =
  /^ {0,3}\/dystopic[^\S\n]+(accept|override)\b[^\w\n]*(\w*)[`>.:,-]*(?=\s*(?!\s|\/dystopic)(.*)|)/gim;
/** A likely attempt at a command, which is refused with an explanation rather than ignored. */
const NEAR_MISS = /\bdystopic\s+(accept|approve|override)\b/i;

/** Commands inside these are examples or hidden text, and are ignored. */
const CODE_BLOCKS_AND_HTML_COMMENTS =
  /^ {0,3}(`{3,}|~{3,})[^]*?(?:^ {0,3}\1|(?![^]))|<!--[^]*?(?:-->|(?![^]))/gm;

/** A new comment's `updated_at` can be slightly later than its `created_at` without any edit. */
const EDIT_GRACE_MS = 2000;

/** The commands in a pull request's comments, newest first. */
export async function readCommands(github: GitHub, pullRequest: number): Promise<Command[]> {
  const comments = await withRetries(() => listComments(github, pullRequest));
  return comments.toReversed().flatMap((comment) => {
    const { user, body = '', created_at: created, updated_at: updated } = comment;
    if (!user) return [];
    const isBot =
      user.type === 'Bot' ||
      user.login.endsWith('[bot]') ||
      Boolean(comment.performed_via_github_app);
    // Anyone with write access, including a bot, can edit someone else's comment.
    const isEdited = Date.parse(updated) - Date.parse(created) > EDIT_GRACE_MS;
    const invalidBecause = isBot
      ? 'a bot or an app posted it'
      : isEdited
        ? 'it was edited, so post a new comment'
        : undefined;
    const given = [...body.replace(CODE_BLOCKS_AND_HTML_COMMENTS, '').matchAll(COMMAND)];
    const nearMiss = given.length === 0 && !isBot ? NEAR_MISS.exec(body) : null;
    return (nearMiss ? [nearMiss] : given).map(
      ([, word = '', target = '', reason = '']): Command => {
        const verb = /override/i.test(word) ? 'override' : 'accept';
        return {
          verb,
          target: target.toLowerCase(),
          reason: reason.trim(),
          by: user.login,
          invalidBecause: nearMiss
            ? `a line has to start with "/dystopic ${verb}", outside any quote or code block`
            : invalidBecause,
        };
      },
    );
  });
}
