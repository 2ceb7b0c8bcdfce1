import { judgeBy, lastReply } from './models.js';

export const models = { judge: 'openai/judge-1' };

export const judged = (name, rest = {}) => ({
  name,
  user_instruction: name,
  expected_outcome: 'completion',
  ...rest,
});

export const likesEchoes = judgeBy((_, transcript) => lastReply(transcript).startsWith('echo'));
