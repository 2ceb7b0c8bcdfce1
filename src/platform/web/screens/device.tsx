import { Refusal } from '../../server/call.js';
import { answerDevice, findDevice } from '../../server/auth/devices.js';
import { Form } from '../components/forms.js';
import { Card, Heading } from '../components/layout.js';
import type { Screen, PageRequest } from '../screen.js';

async function waitingIn({ url, context }: PageRequest): Promise<{ code: string; name: string }> {
  const code = url.searchParams.get('code') ?? '';
  const name = await findDevice(context.db, code);
  if (name !== undefined) return { code, name };
  throw new Refusal(404, 'No login is waiting with this code. Run "dystopic auth login" again.');
}

export const deviceScreen: Screen = {
  path: '/device',
  async show(request) {
    const { code, name } = await waitingIn(request);
    const body = (
      <div class="stack narrow">
        <Heading title="Approve this command-line login?" />
        <Card
          title={name}
          lead={`This machine will get an API key with your role, ${request.person.role}. Approve only if you have just run "dystopic auth login", and your terminal shows this code.`}
        >
          <code class="code">{code}</code>
          <div class="row">
            <Form name="approve" submit="Approve" />
            <Form name="deny" submit="Turn down" tone="minor" />
          </div>
        </Card>
      </div>
    );
    return { title: 'Approve this command-line login?', body };
  },
  forms: {
    async approve(request) {
      await answerDevice(
        request.context.db,
        (await waitingIn(request)).code,
        request.person.memberId,
      );
      return { notice: 'Approved. Go back to your terminal.', to: '/agents' };
    },
    async deny(request) {
      await answerDevice(request.context.db, (await waitingIn(request)).code);
      return { notice: 'Turned down. No key was issued.', to: '/agents' };
    },
  },
};
