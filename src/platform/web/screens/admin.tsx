import { differences, showPath, showValue } from '../../../schema/json/json.js';
import { clip, count } from '../../../text/phrases.js';
import { Confirm, Field, Form, RowButton } from '../components/forms.js';
import { Card, Columns, Heading } from '../components/layout.js';
import type { Screen } from '../screen.js';
import { pageIn, Pager, Table, Time } from '../components/tables.js';

const MAX_CHANGES = 20;
const LONGEST_VALUE = 400;

const credentials: Screen = {
  path: '/credentials',
  async show({ perform, may, url }) {
    const page = await perform('listCredentials', { query: pageIn(url) });
    const creation = may('setCredential') && (
      <Card title="Store a credential" lead="It replaces one of the same name.">
        <Form name="credential" submit="Store it">
          <Field name="name" label="Name" hint="Such as OPENAI_API_KEY." required />
          <Field name="value" label="Value" type="password" autocomplete="off" required />
        </Form>
      </Card>
    );
    const body = (
      <>
        <Heading
          title="Credentials"
          lead="Secrets for agents, models and clones. They are encrypted, and never shown."
        />
        <Columns aside={creation}>
          <Table
            rows={page.items}
            empty="No credentials are stored. An agent receives the credentials that its settings list."
            columns={{
              Name: ({ name }) => <span class="strong">{name}</span>,
              Set: ({ updated_at: at }) => <Time at={at} />,
              _Actions:
                may('deleteCredential') &&
                (({ id }) => (
                  <div class="row end">
                    <Confirm label="Delete…">
                      <RowButton form="delete" id={id} submit="Delete it for good" tone="danger" />
                    </Confirm>
                  </div>
                )),
            }}
          />
          <Pager url={url} of={page} />
        </Columns>
      </>
    );
    return { title: 'Credentials', body };
  },
  forms: {
    async credential({ perform }, values) {
      await perform('setCredential', {
        body: { name: values.text('name'), value: values.text('value') },
      });
      return { notice: 'The credential is stored.' };
    },
    async delete({ perform }, values) {
      await perform('deleteCredential', { credential_id: values.id });
      return { notice: 'The credential is deleted.' };
    },
  },
};

function Changes({ before, after }: { before: unknown; after: unknown }) {
  const changes = differences(before ?? {}, after ?? {});
  const show = (value: unknown) => clip(showValue(value), LONGEST_VALUE);
  return (
    <details>
      <summary>{count(changes.length, 'change')}</summary>
      {changes.slice(0, MAX_CHANGES).map((change) => (
        <p class="value">
          {change.path.length > 0 && <span class="quiet">{showPath(change.path)}: </span>}
          {change.before !== undefined && <del>{show(change.before)}</del>}{' '}
          {change.after !== undefined && <ins>{show(change.after)}</ins>}
        </p>
      ))}
      {changes.length > MAX_CHANGES && <p class="quiet">"dystopic audit --json" has them all.</p>}
    </details>
  );
}

const audit: Screen = {
  path: '/audit',
  async show({ perform, url }) {
    const page = await perform('listAudit', { query: pageIn(url) });
    const body = (
      <>
        <Heading title="Audit log" lead="Every change, newest first." />
        <div class="audit">
          <Table
            rows={page.items}
            empty=""
            columns={{
              When: ({ at }) => <Time at={at} />,
              Who: ({ actor }) => actor,
              What: ({ action, object }) => (
                <>
                  <span class="strong">{object}</span> · {action}
                </>
              ),
              'Before and after': (entry) => <Changes {...entry} />,
            }}
          />
        </div>
        <Pager url={url} of={page} />
      </>
    );
    return { title: 'Audit log', body };
  },
};

export const adminScreens = [credentials, audit];
