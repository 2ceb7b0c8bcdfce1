import { Refusal } from '../../server/call.js';
import { answerDevice, findDevice } from '../../server/auth/devices.js';
import { Form } from '../components/forms.js';
import { Card, Heading } from '../components/layout.js';
import type { Screen, Visit } from '../screen.js';

async function waitingIn({ url, context }: Visit): Promise<{ code: string; name: string }> {
  const code = url.searchParams.get('code') ?? '';
  const name = await findDevice(context.db, code);
  if (name !== undefined) return { code, name };
  throw new Refusal(404, 'No login waits with this code. Run "dystopic auth login" again.');
}

export const deviceScreen: Screen = {
  path: '/device',
  async show(visit) {
    const { code, name } = await waitingIn(visit);
    const body = (
      <div class="stack narrow">
        <Heading title="Let the command line in?" />
        <Card
          title={name}
          lead={`It would get a key that can do all that you can, as ${visit.person.role}. Approve only if you have just run "dystopic auth login", and your terminal shows this code.`}
        >
          <code class="code">{code}</code>
          <div class="row">
            <Form name="approve" submit="Approve" />
            <Form name="deny" submit="Turn down" tone="minor" />
          </div>
        </Card>
      </div>
    );
    return { title: 'Let the command line in?', body };
  },
  forms: {
    async approve(visit) {
      await answerDevice(visit.context.db, (await waitingIn(visit)).code, visit.person.memberId);
      return { notice: 'Approved. Go back to your terminal.', to: '/agents' };
    },
    async deny(visit) {
      await answerDevice(visit.context.db, (await waitingIn(visit)).code);
      return { notice: 'Turned down. It gets no key.', to: '/agents' };
    },
  },
};
